"""Every other feature, at its usual size and at ten times that."""

from collections.abc import Callable
from pathlib import Path

import inputs
from contenders import STEPNOTES
from inputs import Files
from measure import Options, Verdict, cold, race, site_size, table

Maker = Callable[[int, int], Files]  # from a size and a seed


def _fence(keys: str, kind: str = "kmeans") -> str:
    return f"```{kind}\nid: it\n{keys}\n```\n\n"


def _points(keys: str, kind: str = "kmeans", columns: int = 2, prose: str = "") -> Maker:
    note = _fence(f"data: points.csv\n{keys}", kind) + prose
    return lambda size, seed: {"index.md": note, "points.csv": inputs.points(size, seed, columns)}


def _restarts(size: int, seed: int) -> Files:
    return _points(f"k: 5\nrestarts: {size}")(300, seed)


def _choices(size: int, seed: int) -> Files:
    return _points(f"k: 4\nchoices: {{seed: {list(range(size))}}}")(150, seed)


def _image(size: int, seed: int) -> Files:
    return {"index.md": _fence("image: photo.jpg\nk: 8"), "photo.jpg": inputs.picture(size, seed)}


def _exercise(size: int, seed: int) -> Files:
    return {"index.md": _fence(f"variants: {size}\nseed: {seed}", "exercise")}


def _quizzes(size: int, seed: int) -> Files:
    quiz = "```quiz\nIs ${0}^2$ odd?\n\n- [x] Yes\n- [ ] No\n  > Try ${0} \\cdot {0}$.\n```\n\n"
    return {"index.md": "".join(quiz.format(2 * (seed + at) + 1) for at in range(size))}


FEATURES: list[tuple[str, int, str, Maker]] = [
    ("the least replay", 4, "points", _points("k: 2")),
    ("`kmeans`", 500, "points", _points("k: 5")),
    ("`kmeans`, large", 20_000, "points", _points("k: 5")),
    ("`compare`", 200, "points", _points("compare: [{k: 2}, {k: 3}, {k: 4}]")),
    ("`choices`", 6, "combinations", _choices),
    ("`restarts`", 20, "runs", _restarts),
    ("`explore`", 100, "points", _points("k: 3\nexplore: true")),
    ("`choose-k`", 300, "points", _points("max_k: 8", "choose-k")),
    ("`hierarchy`", 30, "points", _points("linkage: average", "hierarchy")),
    ("`image`", 1_200_000, "pixels", _image),
    ("medoids", 1000, "points", _points("k: 4\ncenter: medoid")),
    ("medians", 1000, "points", _points("k: 4\ncenter: median\ndistance: manhattan")),
    ("the optimum", 200, "points on a line", _points("k: 5", columns=1, prose="{{ it.optimum }}")),
    ("the silhouette", 500, "points", _points("k: 5", prose="{{ it.silhouette }}")),
    ("`exercise`", 2, "variants", _exercise),
    ("quizzes", 20, "questions", _quizzes),
    ("`handout`", 10, "notes", inputs.corpus),
]


def features(work: Path, options: Options) -> list[Verdict]:
    rows = []
    for at, (name, size, unit, make) in enumerate(FEATURES):
        usual, tenfold = (
            inputs.write(work / f"{at}-{amount}", make(amount, options.seed))
            for amount in (size, 10 * size)
        )
        arguments = ["handout", "-o", "site/all.html"] if name == "`handout`" else ["build"]
        trials = {folder: cold([STEPNOTES, *arguments], folder) for folder in (usual, tenfold)}
        short, long = race(trials, options.runs).values()
        figures = [f"{short:.3f}", f"{long:.3f}", f"{long / short:.1f}×"]
        sizes = [f"{site_size(folder) / 1000:,.0f}" for folder in trials]
        rows.append([name, f"{size:,} {unit}", *figures, *sizes])
    head = ["Feature", "Usual size", "Seconds", "At ten times", "Growth", "kB", "At ten times"]
    table("Other features", head, rows)
    return []
