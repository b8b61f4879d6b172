"""The features that are newer than the release: does time grow faster than the job does?

A command is timed once, as a whole process. A call from Python is timed in this process, so that no
start-up hides its growth. `panels` has the commands for the first five drawings, and `class_set`
has the number of students.
"""

import gc
import json
import math
import time
from collections.abc import Callable, Iterator
from contextlib import chdir
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import drawings
import inputs
import scaling_sites as sites
import stepnotes
from authors import DRAWINGS
from contenders import STEPNOTES
from inputs import Files
from measure import Options, Verdict, cold, race, require, run, table

JOBS: dict[str, Callable[[int], float]] = {
    "n": lambda n: n,
    "n log n": lambda n: n * math.log(n),
    "n²": lambda n: n * n,
}
NOISE = 1.1  # runs vary by a tenth
Keys = dict[str, Any]
Trial = Callable[[], float]


@dataclass(frozen=True)
class Site:
    """A command on a site of some size."""

    name: str
    size: int
    unit: str
    make: Callable[[int, int], Files]
    job: str = "n"
    arguments: str = "build"
    source: str = ""  # what must not be left as it was typed on the first page

    def trials(self, folder: Path, size: int, seed: int) -> dict[str, Trial]:
        inputs.write(folder, self.make(size, seed))
        faulty = "--keep-going" in self.arguments
        command = cold([STEPNOTES, *self.arguments.split()], folder, faulty)

        def trial() -> float:
            seconds = command()
            if self.arguments.startswith("build"):
                page = folder / "site/index.html"
                require(page.exists(), f"{self.name}: there is no first page")
                is_left = self.source and self.source in page.read_text(encoding="utf-8")
                require(not is_left, f"{self.name}: {self.source} was left as text")
            return seconds

        return {"command": trial}


@dataclass(frozen=True)
class Figure:
    """One algorithm, as a fence and as a call. `data` makes its table from a size and a seed."""

    name: str
    size: int
    unit: str
    kind: str
    keys: Callable[[int], Keys]
    data: Callable[[int, int], str | bytes] | None = None
    job: str = "n"
    output: str = "html"  # the ending of a figure file, or "notebook"
    ways: tuple[str, ...] = ("command", "Python")

    def trials(self, folder: Path, size: int, seed: int) -> dict[str, Trial]:
        keys, files = self.keys(size), {}
        if self.data:
            keys["data"], files["points.csv"] = "points.csv", self.data(size, seed)
        elif "choices" not in keys:
            keys["seed"] = seed
        lines = "".join(f"{key}: {json.dumps(value)}\n" for key, value in keys.items())
        files["index.md"] = f"# A replay\n\n```{self.kind}\n{lines}```\n"
        if not self.data:
            files["site.yml"] = "algorithms: [mine.py]\n"
            files["mine.py"] = Path(drawings.__file__).read_text(encoding="utf-8")
        inputs.write(folder, files)
        arguments = ["figure", "content/index.md", "-o", f"site/it.{self.output}"]
        command = [STEPNOTES, *(["build"] if self.output == "html" else arguments)]
        trials = {"command": cold(command, folder), "Python": partial(self._call, keys, folder)}
        return {way: trials[way] for way in self.ways}

    def _call(self, keys: Keys, folder: Path) -> float:
        algorithm = getattr(stepnotes if self.data else drawings, self.kind)
        # The collector stays on, but does not search what the benchmark itself holds.
        gc.collect()
        gc.freeze()
        with chdir(folder / "content"):
            start = time.perf_counter()
            replay = algorithm(**keys)
            if self.output == "notebook":
                replay._repr_html_()
            else:
                replay.save(folder / f"it.{self.output}")
            return time.perf_counter() - start


def _drawing(kind: str, steps: int, marks: int, steps_job: str = "n", **more: Any) -> list[Figure]:
    """Return a drawing of drawings.py at more steps, and at more marks."""
    name = f"An author's {kind}"
    return [
        Figure(
            name,
            steps,
            "steps",
            kind,
            lambda n: {"steps": n, "marks": marks},
            job=steps_job,
            **more,
        ),
        Figure(name, marks, "marks", kind, lambda n: {"steps": steps, "marks": n}, **more),
    ]


def _points(name: str, size: int, kind: str, keys: Keys, **more: Any) -> Figure:
    return Figure(
        name, size, "points", kind, lambda _: dict(keys), **{"data": inputs.points} | more
    )


COMMAND, PYTHON = ("command",), ("Python",)
# More points would take more rounds, which is another job.
KMEANS, MIXTURE = {"k": 4, "max_rounds": 5}, {"max_rounds": 20}
ROWS: list[Site | Figure] = [
    # Each step of a trail hands over the whole line so far, which is copied and compared.
    *_drawing("trail", *DRAWINGS["trail"], steps_job="n²", ways=PYTHON),
    *(
        row
        for kind in ("swarm", "cells", "table", "graph")
        for row in _drawing(kind, *DRAWINGS[kind], ways=PYTHON)
    ),
    *_drawing("network", 20, 12),
    *_drawing("bars", 30, 20),
    *_drawing("shapes", 10, 5),
    *_drawing("words", 10, 20),
    *_drawing("centers", 20, 8),
    _drawing("contours", 3, 3)[0],
    *_drawing("pictures", 5, 10_000),
    Figure("Values, a chart and working", 50, "steps", "sums", lambda n: {"steps": n, "marks": 8}),
    Figure(
        "An author's `practice`",
        50,
        "questions",
        "sums",
        lambda n: {"steps": n, "marks": 8, "practice": True},
        ways=COMMAND,
    ),
    Figure(
        "An author's `variants`",
        2,
        "problems",
        "sums",
        lambda n: {"steps": 8, "marks": 8, "practice": True, "variants": n},
        ways=COMMAND,
    ),
    Figure(
        "An author's `choices`",
        6,
        "combinations",
        "sums",
        lambda n: {"steps": 8, "marks": 8, "choices": {"seed": list(range(n))}},
        ways=COMMAND,
    ),
    Site("The built-ins' `practice`", 2, "fences of each", sites.practice),
    _points("`kmeans`", 500, "kmeans", KMEANS, ways=PYTHON),
    # The radius shrinks, so that each point keeps as many neighbors.
    Figure(
        "`dbscan`",
        2000,
        "points",
        "dbscan",
        lambda n: {"eps": 140 / n**0.5},
        inputs.points,
        "n log n",
    ),
    _points("`mixture`", 500, "mixture", MIXTURE | {"k": 4}),
    Figure(
        "`mixture`",
        2,
        "components",
        "mixture",
        lambda n: MIXTURE | {"k": n},
        lambda _, seed: inputs.points(500, seed),
    ),
    _points("`hierarchy` with a cut", 30, "hierarchy", {"k": 4}, job="n²"),
    _points(
        "`kind` in `compare`",
        300,
        "kmeans",
        KMEANS | {"compare": [{}, {"kind": "mixture"}]},
        ways=COMMAND,
    ),
    _points("`truth`", 2000, "kmeans", KMEANS | {"truth": "class"}, data=inputs.labeled_table),
    _points(
        "`missing` and `aspect`",
        2000,
        "kmeans",
        KMEANS | {"missing": "skip", "aspect": "fill"},
        data=partial(inputs.labeled_table, gaps=True),
    ),
    _points(
        "A table in UTF-16",
        2000,
        "kmeans",
        KMEANS,
        data=lambda n, seed: inputs.points(n, seed).encode("utf-16"),
    ),
    _points(
        "`axes: pca`",
        1000,
        "kmeans",
        KMEANS | {"columns": "all", "axes": "pca"},
        data=partial(inputs.labeled_table, columns=10),
    ),
    Figure(
        "`axes: pca`",
        10,
        "columns",
        "kmeans",
        lambda _: KMEANS | {"columns": "all", "axes": "pca"},
        lambda n, seed: inputs.labeled_table(500, seed, n),
        "n²",
    ),
    _points("A notebook's replay", 500, "kmeans", KMEANS, output="notebook", ways=PYTHON),
    *(
        _points(f"A figure as `.{kind}`", 500, "kmeans", KMEANS, output=kind)
        for kind in ("svg", "png")
    ),
    Figure(
        "A table as `.svg`", 100, "cells", "table", lambda n: {"steps": 5, "marks": n}, output="svg"
    ),
    Figure(
        "Cells as `.svg`", 50, "cells", "cells", lambda n: {"steps": 5, "marks": n}, output="svg"
    ),
    Figure(
        "A figure as `.gif`", 3, "steps", "trail", lambda n: {"steps": n, "marks": 1}, output="gif"
    ),
    Site("Link previews", 3, "notes", sites.previews),
    Site(
        "A class set of 30",
        6,
        "questions",
        sites.questions,
        arguments="handout --variants 30 -o site",
    ),
    Site("Comments, solutions and drafts", 200, "of each", sites.comments, source="%% Ask"),
    Site("Photos without metadata", 10, "photos", sites.photos),
    Site("Theorems and equations", 300, "of each", sites.theorems, source="@thm-a"),
    Site("Citations", 300, "works", sites.citations, "n log n", source="[@key"),
    Site("A vault with unwritten notes", 200, "notes", sites.vault, source="[[week"),
    Site("`--keep-going`", 200, "faulty notes", sites.faulty, arguments="build --keep-going"),
]


def scaling(work: Path, options: Options) -> Iterator[Verdict]:
    lines, missed = [], 0
    run([STEPNOTES, "build"], inputs.write(work, sites.previews(1, options.seed)))  # compiles
    for at, row in enumerate(ROWS):
        usual, tenfold = (
            row.trials(work / f"{at}-{size}", size, options.seed)
            for size in (row.size, 10 * row.size)
        )
        allowed = JOBS[row.job](10 * row.size) / JOBS[row.job](row.size)
        for way in usual:
            if way == "Python":
                usual[way]()  # loads what both sizes need
            runs = options.few_runs if way == "Python" else 1
            short, long = race({1: usual[way], 10: tenfold[way]}, runs, warm_ups=0).values()
            is_met = long / short <= NOISE * allowed
            missed += not is_met
            figures = [f"{short:.3f}", f"{long:.3f}", f"{long / short:.1f}×"]
            judged = [f"{row.job}, {allowed:.0f}×", "met" if is_met else "**missed**"]
            lines.append([row.name, way, f"{row.size:,} {row.unit}", *figures, *judged])
    head = [
        "Feature",
        "Way",
        "Usual size",
        "Seconds",
        "At ten times",
        "Growth",
        "Its job",
        "Outcome",
    ]
    table("Growth of the newer features", head, lines)
    measure = "Rows that grow no faster than their job"
    yield (
        measure,
        f"{len(lines) - missed} of {len(lines)}",
        "all",
        "**missed**" if missed else "met",
    )
