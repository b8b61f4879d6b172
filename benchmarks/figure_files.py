"""One figure as a file: the smiley's GIF beside matplotlib's, and each kind at a large size."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path

import inputs
import numpy as np
import stepnotes
from authors import note_with
from contenders import CONFIGS, OURS, STEPNOTES, installed
from measure import ROOT, Command, Options, Verdict, cold, faster, race, require, run, table
from PIL import Image

KINDS = ("html", "svg", "png", "gif")


def _command(kind: str) -> Command:
    return [STEPNOTES, "figure", "content/index.md", "-o", f"site/face.{kind}"]


def _frames(smiley: Path, size: tuple[int, int]) -> str:
    """Return what the peer draws, so that it has nothing to compute."""
    example = "content/examples/smiley.yml"
    trace = json.loads(run([STEPNOTES, "trace", example, "--json"], smiley))
    points = np.array(trace["points"])
    unlabeled = [-1] * len(points)
    states = [(unlabeled, []), (unlabeled, trace["start"])]
    for each in trace["rounds"]:
        states += (each["labels"], states[-1][1]), (each["labels"], each["centers"])
    steps = stepnotes.kmeans(points=points, start=trace["start"]).steps
    frames = [
        {
            "title": step.title,
            "caption": step.caption,
            "labels": labels,
            "centers": centers,
            "cost": min(labels) >= 0 and ((points - np.array(centers)[labels]) ** 2).sum(),
        }
        for step, (labels, centers) in zip(steps, [*states, states[-1]], strict=True)
    ]
    return json.dumps({"points": trace["points"], "frames": frames, "size": size})


def figure_files(work: Path, options: Options) -> Iterator[Verdict]:
    smiley = work / "smiley"
    shutil.copytree(ROOT / "content", smiley / "content")
    drawings, seed = ROOT / "benchmarks/drawings.py", f"seed: {options.seed}"
    crowd = f"shape: uniform\nn: 5000\nk: 8\n{seed}"
    folders = {
        "The smiley": smiley,
        "5,000 points": note_with(work / "crowd", drawings, "kmeans", crowd),
        "300 steps": note_with(work / "long", drawings, "trail", f"steps: 300\nmarks: 1\n{seed}"),
    }
    rows = []
    for name, folder in folders.items():
        runs, warm_ups = (options.runs, 1) if folder == smiley else (1, 0)
        times = race({kind: cold(_command(kind), folder) for kind in KINDS}, runs, warm_ups)
        with Image.open(folder / "site/face.gif") as gif:
            rows.append([name, str(gif.n_frames), *(f"{each:.2f}" for each in times.values())])
    table(
        "One figure as a file, in seconds", ["Figure", "Steps", *(f".{it}" for it in KINDS)], rows
    )

    trials = {OURS.name: cold(_command("gif"), smiley)}
    with Image.open(smiley / "site/face.gif") as gif:
        shape = gif.size, gif.n_frames
    peer = inputs.write(work / "peer", {})
    if not options.alone:
        (peer / "frames.json").write_text(_frames(smiley, shape[0]))
        python = installed("matplotlib", "numpy") / "python"
        trials["matplotlib"] = cold([python, CONFIGS / "matplotlib_smiley.py"], peer)
    times = race(trials, options.runs)
    if not options.alone:
        with Image.open(peer / "site/face.gif") as gif:
            require((gif.size, gif.n_frames) == shape, "matplotlib wrote other frames")
    yield faster("The smiley's GIF, against matplotlib", times, 2, "matplotlib")
