"""Notes that are heavy in one way each, beside the last release."""

from collections.abc import Iterator
from pathlib import Path

import inputs
from contenders import OURS, STEPNOTES, release
from heavy_notes import LAST_WORDS, equations, formulas, long_table, manhattan
from measure import Options, Verdict, cold, faster, race, require, run

# Each has its maker and size, and a piece of markup with how often the page must have it.
NOTES = {
    "One note of 20,000 formulas": (formulas, 20_000, "<math", 20_000),
    "One note of 20,000 labeled equations": (equations, 20_000, "equation-number", 20_000),
    "One table of 50,000 rows": (long_table, 50_000, "<tr", 50_000),
    "Manhattan regions at k = 16, on 5,000 points": (manhattan, 5_000, "regions", 1),
}


def heavy(work: Path, options: Options) -> Iterator[Verdict]:
    programs = {OURS.name: STEPNOTES}
    if not options.alone and (old := release()):
        programs["the release"] = old
    for name, program in programs.items():  # small notes compile the same bytecode sooner
        for make, *_ in NOTES.values():
            run([program, "build"], inputs.write(work / name, make(50, options.seed)))
    for measure, (make, size, markup, least) in NOTES.items():
        files = make(size, options.seed)
        folders = {name: inputs.write(work / make.__name__ / name, files) for name in programs}
        trials = {name: cold([programs[name], "build"], folders[name]) for name in programs}
        times = race(trials, options.few_runs, warm_ups=0)
        for name, folder in folders.items():
            page = (folder / "site/index.html").read_text(encoding="utf-8")
            require(LAST_WORDS in page and page.count(markup) >= least, f"{name} left part out")
        yield faster(measure, times, 3)
