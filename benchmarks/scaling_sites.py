"""Seeded sites that use one feature `count` times."""

from random import Random

import inputs
from inputs import VOCABULARY, Files


def _sentences(count: int, seed: int) -> list[str]:
    random, words = Random(seed), VOCABULARY.split()
    return [" ".join(random.choices(words, k=12)).capitalize() for _ in range(count)]


def _notes(blocks: list[str], per_note: int) -> Files:
    """Return the blocks in order, `per_note` to a note."""
    groups = [blocks[at : at + per_note] for at in range(0, len(blocks), per_note)]
    return {
        f"{inputs.stem(at)}.md": "\n\n".join([f"# Week {at}", *group]) + "\n"
        for at, group in enumerate(groups)
    }


def theorems(count: int, seed: int) -> Files:
    """Each theorem has an equation, and refers to those that are half the site away."""
    blocks = []
    for at, words in enumerate(_sentences(count, seed)):
        far = (at + count // 2) % count
        blocks.append(
            f"> [!THEOREM] Bound {at} {{#thm-a{at}}}\n> {words}.\n\n"
            f"$$ x_{{{at}}} \\le {at} $$ {{#eq-a{at}}}\n\nSee @thm-a{far} and @eq-a{far}."
        )
    return _notes(blocks, 10)


def citations(count: int, seed: int) -> Files:
    sentences = _sentences(count, seed)
    works = (
        f"@article{{key{at},\n  author = {{{title.split()[1].title()}, Ada and Roe, Max}},\n"
        f"  title = {{{title}}},\n  journal = {{Notes}},\n  year = {{{1950 + at % 70}}}\n}}\n"
        for at, title in enumerate(sentences)
    )
    notes = _notes([f"{words} [@key{at}]." for at, words in enumerate(sentences)], 20)
    return notes | {"site.yml": "bibliography: refs.bib\n", "refs.bib": "\n".join(works)}


def vault(count: int, seed: int) -> Files:
    """Each note links to three others, and every fifth also to its own unwritten one."""
    blocks = []
    for at, words in enumerate(_sentences(count, seed)):
        names = [inputs.stem((at + ahead) % count) for ahead in (1, 2, 5)]
        if at % 5 == 0:
            names.append(f"idea-{at:04}")
        blocks.append(f"{words}: {', '.join(f'[[{name}]]' for name in names)}.")
    return _notes(blocks, 1)


def faulty(count: int, seed: int) -> Files:
    faults = (
        "[this](weak-{0:04}.md)",
        "[this](index.md#part-{0})",
        r"$\frak{{{0}}}{{$",
        "{{{{ run{0}.sse }}}}",
    )
    sentences = enumerate(_sentences(count, seed))
    return _notes([f"{words}: {faults[at % 4].format(at)}." for at, words in sentences], 1)


def comments(count: int, seed: int) -> Files:
    """One note with comments and solutions, beside a draft for every ten of them."""
    blocks = [
        f"{words}. %% Ask {at} %% <!-- Check {at} -->\n\n> [!SOLUTION]-\n> It is ${at}$."
        for at, words in enumerate(_sentences(count, seed))
    ]
    drafts = {f"draft-{at}.md": f"---\ndraft: true\n---\n\n# {at}\n" for at in range(count // 10)}
    return _notes(blocks, count) | drafts


def photos(count: int, seed: int) -> Files:
    files = {f"{at}.jpg": inputs.picture(120_000, seed + at) for at in range(count)}
    return _notes([f"![A photo]({name})" for name in files], count) | files


def previews(count: int, seed: int) -> Files:
    fences = [f"```kmeans\nshape: blobs\nk: 3\nseed: {seed + at}\n```" for at in range(count)]
    return _notes(fences, 1) | {"site.yml": "url: https://example.org/notes/\n"}


def practice(count: int, seed: int) -> Files:
    """The built-ins' practice stops at 12 points, so it is the fences that grow in number."""
    random, fences = Random(seed), []
    for _ in range(count):
        for kind, keys in (
            ("hierarchy", ""),
            ("dbscan", "eps: 4\nmin_points: 3"),
            ("mixture", "k: 2"),
        ):
            points = random.sample(range(40), 8)
            fences.append(f"```{kind}\npoints: {points}\npractice: true\n{keys}\n```")
    return _notes(fences, len(fences))


def questions(count: int, seed: int) -> Files:
    """Questions with marks, half of them open, on a problem that differs for each student."""
    kinds = ("answer: {{ own.sse }}", "lines: 3\n\nAny reason will do.")
    quizzes = [
        f"```quiz\n{words}?\n\nmarks: 2\n{kinds[at % 2]}\n```"
        for at, words in enumerate(_sentences(count, seed))
    ]
    return _notes(["```exercise\nid: own\n```", *quizzes], count + 1)
