"""Seeded inputs: lecture notes, points and pictures."""

import re
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image

FORMULAS_PER_PAGE = 31
VOCABULARY = """a an the its our of on to by at from and or but so if once while because we it they
    is are has can will keeps moves joins lowers splits finds picks gives stops starts shows center
    cluster point round cost mean median group run start scale column outlier spread border tie
    nearest farthest better worse tight wide equal first last every other same squared average
    assignment convergence silhouette initialization dendrogram measurement coordinates minimum"""
# Each # becomes a number and each @ a letter.
INLINE = (
    r"@_{#} \notin C_{#}",
    r"\lVert @_{#} - c_{#} \rVert_2",
    r"\delta(@, @) \ge #.#",
    r"# - \frac{# @}{#}",
    r"\sqrt{# @^2 - @_{#}^2}",
    r"\prod_{t=0}^{#} @_t^{#}",
    r"\hat{@} = [#, #]",
    r"C_{#} \subset \mathbb{Z}^{#}",
)
DISPLAY = (
    r"W_{#} = \sum_{r=1}^{#} \sum_{@_t \in C_r} \lVert @_t - c_r \rVert_2^2",
    r"c_{#} = # + \frac{\sum_{t=1}^{#} @_t}{|C_{#}|}",
    r"\delta(@, @) = \sqrt{\sum_{t=0}^{#} \left( # @_t + @_t \right)^2}",
    r"\Sigma_{@} = \begin{bmatrix} # & @ \\ # & # \end{bmatrix}",
    r"\begin{aligned} h(@) &= # - # @^3 \\ s(@) &= @ + # \end{aligned}",
    r"\int_{#}^{\infty} \frac{e^{-# t}}{\sqrt{t}} \, dt < # \pi",
)
HEADINGS = ("The idea", "One round", "By hand", "A program", "To try")
LISTING = '''```python
from math import dist

def assign(points, centers, limit={}):
    """Give each point the number of its nearest center."""
    labels = []
    for point in points[:limit]:
        apart = [dist(point, center) ** 2 for center in centers]
        labels.append(min(range(len(centers)), key=apart.__getitem__))
    return labels, len(set(labels)) == {}
```'''


def stem(number: int) -> str:
    return f"week-{number:04}" if number else "index"


def last_words(number: int) -> str:
    """Return what ends this note and is in no other."""
    return f"Here ends week {number:04}"


def fill(tex: str, random: Random) -> str:
    tex = re.sub("#", lambda _: str(random.randrange(2, 100)), tex)
    return re.sub("@", lambda _: random.choice("abmnxyz"), tex)


def note(number: int, count: int, seed: int) -> str:
    """Return 900 words with 6 headings, 25 + 6 formulas, a table, a listing and 3 links."""
    random = Random(f"{seed} {number}")
    words = VOCABULARY.split()

    # Sixty sentences, five to a paragraph and two paragraphs to a heading.
    drafts = [random.choices(words, k=random.randint(12, 18)) for _ in range(60)]
    inserts = [f"${fill(tex, random)}$" for tex in random.choices(INLINE, k=25)]
    inserts += [f"[another week]({stem((number + ahead) % count)}.md)" for ahead in (1, 2, 5)]
    for draft, insert in zip(random.sample(drafts, len(inserts)), inserts, strict=True):
        draft.insert(random.randint(1, 11), insert)
    sentences = [" ".join([draft[0].title(), *draft[1:]]) + "." for draft in drafts]
    paragraphs = (" ".join(sentences[at : at + 5]) for at in range(0, 60, 5))

    rows = "".join(fill(f"\n| {name} | # | # | #.# |", random) for name in "PQRST")
    closing = {
        3: ["| Name | Width | Height | Cost |\n|---|---|---|---|" + rows],
        4: [LISTING.format(random.randrange(1000), random.randrange(2, 10))],
        5: [last_words(number) + "."],
    }
    blocks = []
    for at, heading in enumerate([f"# Week {number}", *(f"## {name}" for name in HEADINGS)]):
        blocks += [heading, next(paragraphs), f"$$\n{fill(DISPLAY[at], random)}\n$$"]
        blocks += [next(paragraphs), *closing.get(at, [])]
    return "\n\n".join(blocks) + "\n"


def corpus(count: int, seed: int) -> dict[str, str]:
    return {f"{stem(number)}.md": note(number, count, seed) for number in range(count)}


def points(count: int, seed: int, columns: int = 2) -> str:
    """Return a CSV file of points from eight groups that overlap, so that a run takes a while."""
    random = np.random.default_rng(seed)
    middles = random.uniform(0, 100, (8, columns))
    rows = random.normal(middles[random.integers(8, size=count)], 12)
    lines = (",".join(f"{value:.4f}" for value in row) for row in rows)
    return "\n".join([",".join("xy"[:columns]), *lines]) + "\n"


def labeled_table(count: int, seed: int, columns: int = 2, gaps: bool = False) -> str:
    """Return a CSV file of points in four classes. With `gaps`, every tenth row lacks a cell."""
    random = np.random.default_rng(seed)
    classes = random.integers(4, size=count)
    rows = random.normal(random.uniform(0, 100, (4, columns))[classes], 8)
    lines = [",".join([*(f"x{at}" for at in range(columns)), "class"])]
    for at, (row, group) in enumerate(zip(rows, classes, strict=True)):
        cells = [f"{value:.3f}" for value in row]
        if gaps and at % 10 == 5:
            cells[0] = ""
        lines.append(",".join([*cells, "ABCD"[group]]))
    return "\n".join(lines) + "\n"


def picture(pixels: int, seed: int) -> Image.Image:
    """Return soft patches of color with grain, in the proportions of a photo."""
    random = np.random.default_rng(seed)
    width = round((pixels * 4 / 3) ** 0.5)
    patches = Image.fromarray(random.integers(16, 240, (9, 12, 3), dtype=np.uint8))
    smooth = np.asarray(patches.resize((width, pixels // width), Image.Resampling.BILINEAR))
    return Image.fromarray(smooth - 8 + random.integers(16, size=smooth.shape, dtype=np.uint8))


Files = dict[str, str | bytes | Image.Image]


def write(folder: Path, files: Files) -> Path:
    """Write `files` into the folder's content/, and return the folder."""
    content = folder / "content"
    content.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        if isinstance(data, str):
            (content / name).write_text(data, encoding="utf-8")
        elif isinstance(data, bytes):
            (content / name).write_bytes(data)
        else:
            data.save(content / name)
    return folder
