"""The sections that time whole commands."""

import json
import math
import shutil
from collections.abc import Iterator
from pathlib import Path

import inputs
from contenders import CONFIGS, OURS, STEPNOTES, generators, installed
from measure import (
    ROOT,
    Options,
    Verdict,
    at_most,
    cold,
    faster,
    peak_memory,
    race,
    require,
    run,
    site_size,
    table,
)

BUILD = [STEPNOTES, "build"]


def _inspect(folder: Path, count: int) -> list[str]:
    """Check that every page is whole, and say whether there is math, an index and a handout."""
    site = folder / "site"
    endings = [inputs.last_words(number).encode() for number in range(count)]
    typeset = True
    for number, ending in enumerate(endings):
        page = site / f"{inputs.stem(number)}.html"
        html = page.read_bytes() if page.exists() else b""
        is_whole = all(part in html for part in (ending, b"<table", b">def</span>"))
        require(is_whole and b'.md"' not in html, f"{page} is missing or unfinished")
        typeset &= html.count(b"<math") == inputs.FORMULAS_PER_PAGE

    def has_all_notes(pattern: str) -> bool:
        texts = (path.read_bytes() for path in site.rglob(pattern) if path.is_file())
        return any(all(ending in text for ending in endings) for text in texts)

    found = [typeset, has_all_notes("*search*"), has_all_notes("handout.html")]
    return ["yes" if it else "no" for it in found]


def _builds(work: Path, options: Options, count: int, warm_ups: int = 1) -> dict[str, float]:
    notes = inputs.corpus(count, options.seed)
    folders = {each: each.set_up(work, notes) for each in generators(options.alone)}
    trials = {
        each.name: cold([each.program, *each.build.split()], folders[each]) for each in folders
    }
    times = race(trials, options.runs, warm_ups)
    require("no" not in _inspect(folders[OURS], count), "stepnotes left out part of its job")
    rows = [
        [
            each.name,
            f"{times[each.name]:.3f}",
            f"{times[each.name] / times[OURS.name]:.2f}×",
            f"{site_size(folder) / 1e6:.1f}",
            *_inspect(folder, count),
        ]
        for each, folder in folders.items()
    ]
    head = ["Generator", "Seconds", "Ratio", "MB", "Typesets math", "Search index", "Handout"]
    table(f"Cold build of {count:,} pages", head, rows)
    return times


def small(work: Path, options: Options) -> Iterator[Verdict]:
    yield faster("Cold build of 10 pages", _builds(work, options, 10), 1.5)
    yield faster("Cold build of 100 pages", _builds(work, options, 100), 2.3)


def large(work: Path, options: Options) -> Iterator[Verdict]:
    for each in generators(options.alone):  # a few pages compile the same bytecode sooner
        run([each.program, *each.build.split()], each.set_up(work, inputs.corpus(10, options.seed)))
    yield faster("Cold build of 1,000 pages", _builds(work, options, 1000, warm_ups=0), 3)


def growth(work: Path, options: Options) -> Iterator[Verdict]:
    few, many = (OURS.set_up(work, inputs.corpus(count, options.seed)) for count in (100, 1000))
    times = race({folder: cold(BUILD, folder) for folder in (few, many)}, options.runs)
    yield at_most("Time, from 100 to 1,000 pages", times[many] / times[few], 11, "×")
    yield at_most("Output, from 100 to 1,000 pages", site_size(many) / site_size(few), 11, "×")
    yield at_most("Memory for 1,000 pages", peak_memory(BUILD, many) / 1e6, 300, " MB")


def broken_links(work: Path, options: Options) -> Iterator[Verdict]:
    count = 1000
    notes = inputs.corpus(count, options.seed)
    # In note {0}, whose neighbor is {1}. Each is a near miss, so that there is advice to look for.
    links = {
        "sound": "{1}.md#one-round",
        "a missing file": "weak-{0:04}.md",
        "a wrong anchor": "{1}.md#one-round-{0}",
    }
    trials, folders = {}, {}
    for kind, link in links.items():
        linked = {
            name: f"{text}\nSee [this]({link.format(at, inputs.stem((at + 1) % count))}).\n"
            for at, (name, text) in enumerate(notes.items())
        }
        folders[kind] = inputs.write(work / kind, linked)
        trials[kind] = cold(BUILD, folders[kind], faulty=kind != "sound")
    for kind in links.keys() - {"sound"}:
        messages = run(BUILD, folders[kind], faulty=True)
        require("index.md:" in messages, f"{kind} was not reported")
    times = race(trials, options.few_runs, warm_ups=0)
    clean = times.pop("sound")
    for kind, time in times.items():
        measure = f"{count:,} notes with {kind} each, against a clean build of {clean:.2f} s"
        yield at_most(measure, time / clean, 2, "×")


def course(work: Path, options: Options) -> Iterator[Verdict]:
    shutil.copytree(ROOT / "content", work / "content")
    trials = {OURS.name: cold(BUILD, work)}
    if not options.alone:
        python = installed("scikit-learn") / "python"
        trials["`import sklearn.cluster`"] = cold([python, "-c", "import sklearn.cluster"], work)
    yield faster("Cold build of the course", race(trials, options.runs), 1)


def trace(work: Path, options: Options) -> Iterator[Verdict]:
    for count, factor in ((10_000, 2), (100_000, 1)):
        csv = inputs.points(count, options.seed)
        start = ", ".join(f"[{line}]" for line in csv.splitlines()[1:9])
        inputs.write(work, {"points.csv": csv, "run.yml": f"data: points.csv\nstart: [{start}]\n"})
        ours = [STEPNOTES, "trace", "content/run.yml"]
        result = json.loads(run([*ours, "--json"], work))
        trials = {OURS.name: cold(ours, work)}
        if not options.alone:
            python = installed("scikit-learn") / "python"
            theirs = [python, CONFIGS / "sklearn_trace.py", "content/points.csv"]
            sse = float(run(theirs, work).split()[0])
            require(math.isclose(sse, result["sse"]), f"the SSEs differ: {sse}, {result['sse']}")
            trials["scikit-learn"] = cold(theirs, work)
        measure = f"`trace` of {count:,} points, {len(result['rounds'])} rounds"
        yield faster(measure, race(trials, options.runs), factor)
