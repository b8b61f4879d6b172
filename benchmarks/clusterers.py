"""DBSCAN and mixtures beside scikit-learn, and the memory that DBSCAN takes."""

import json
import math
from collections.abc import Iterator
from pathlib import Path

import inputs
from contenders import CONFIGS, OURS, STEPNOTES, installed
from measure import Options, Verdict, at_most, cold, faster, peak_memory, race, require, run

POINTS = 5_000
EPS, MIN_POINTS = "2", "5"
TRACE = [STEPNOTES, "trace", "content/run.yml", "--json"]


def _write(work: Path, csv: str, keys: str) -> None:
    inputs.write(work, {"points.csv": csv, "run.yml": f"data: points.csv\n{keys}\n"})


def dbscan(work: Path, options: Options) -> Iterator[Verdict]:
    keys, peaks = f"kind: dbscan\neps: {EPS}\nmin_points: {MIN_POINTS}", []
    for count in (10 * POINTS, POINTS):
        _write(work, inputs.points(count, options.seed), keys)
        peaks.append(peak_memory(TRACE, work) / 1e6)
    trials = {OURS.name: cold(TRACE, work)}
    if not options.alone:
        python = installed("scikit-learn") / "python"
        theirs = [python, CONFIGS / "sklearn_dbscan.py", "content/points.csv", EPS, MIN_POINTS]
        labels = json.loads(run(TRACE, work))["labels"]
        require(labels == json.loads(run(theirs, work)), "the labels of DBSCAN differ")
        trials["scikit-learn"] = cold(theirs, work)
    yield faster(f"DBSCAN of {POINTS:,} points", race(trials, options.runs), 2)
    measure = f"Its memory, from {peaks[1]:.0f} MB to ten times the points"
    yield at_most(measure, peaks[0] / peaks[1], 10, "×")


def mixture(work: Path, options: Options) -> Iterator[Verdict]:
    csv = inputs.points(POINTS, options.seed)
    start = ", ".join(f"[{line}]" for line in csv.splitlines()[1:9])
    _write(work, csv, f"kind: mixture\nstart: [{start}]")
    result = json.loads(run(TRACE, work))
    trials = {OURS.name: cold(TRACE, work)}
    if not options.alone:
        python = installed("scikit-learn") / "python"
        theirs = [python, CONFIGS / "sklearn_mixture.py", "content/points.csv"]
        pair = float(run(theirs, work).split()[0]), result["log_likelihood"]
        require(math.isclose(*pair, rel_tol=1e-4), f"the likelihoods differ: {pair}")
        trials["scikit-learn"] = cold(theirs, work)
    yield faster(f"A mixture of 8 on {POINTS:,} points", race(trials, options.runs), 2)
