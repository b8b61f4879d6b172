"""Seeded inputs that are heavy in one way each: formulas, a table, or Manhattan regions."""

from random import Random

from inputs import DISPLAY, INLINE, VOCABULARY, Files, fill, points

LAST_WORDS = "Here the note ends"


def formulas(count: int, seed: int) -> Files:
    """Return one note of `count` different formulas, of which every fifth is displayed."""
    random, words = Random(seed), VOCABULARY.split()
    used: set[str] = set()

    def formula(kinds: tuple[str, ...]) -> str:
        while (tex := fill(random.choice(kinds), random)) in used:
            pass
        used.add(tex)
        return tex

    def sentence() -> str:
        return f"{' '.join(random.choices(words, k=6)).capitalize()} ${formula(INLINE)}$."

    blocks = ["# Formulas"]
    for at in range(count // 5):
        if at % 100 == 0:
            blocks.append(f"## Part {at // 100 + 1}")
        blocks += [" ".join(sentence() for _ in range(4)), f"$$\n{formula(DISPLAY)}\n$$"]
    return {"index.md": "\n\n".join([*blocks, LAST_WORDS]) + "\n"}


def equations(count: int, seed: int) -> Files:
    """Return one note of `count` displayed formulas, each with a label."""
    random = Random(seed)
    blocks = [
        f"$$\n{fill(random.choice(DISPLAY), random)} \\label{{e{at}}}\n$$" for at in range(count)
    ]
    return {"index.md": "\n\n".join(["# Equations", *blocks, LAST_WORDS]) + "\n"}


def long_table(rows: int, seed: int) -> Files:
    """Return one note with a table of four columns. Three rows in ten have markup in a cell."""
    random, words = Random(seed), VOCABULARY.split()
    lines = ["| Row | Name | Cost | Remark |", "|---|---|--:|---|"]
    for at in range(rows):
        name, a, b = random.choices(words, k=3)
        marked = [f"*{a}* or **{b}**", f"`{a}({at})`", f"${fill(random.choice(INLINE), random)}$"]
        remark = random.choice(marked) if random.random() < 0.3 else f"{a} {b}"
        lines.append(f"| {at + 1} | {name} | {random.uniform(0, 100):.2f} | {remark} |")
    return {"index.md": "\n\n".join(["# A table", "\n".join(lines), LAST_WORDS]) + "\n"}


def manhattan(count: int, seed: int) -> Files:
    """Return one note that parts `count` points into 16 clusters by the Manhattan distance."""
    fence = "```kmeans\ndata: points.csv\nk: 16\ndistance: manhattan\ncenter: median\n```"
    return {
        "index.md": f"# Regions\n\n{fence}\n\n{LAST_WORDS}\n",
        "points.csv": points(count, seed),
    }
