"""Write the frames of the smiley's GIF with matplotlib, at the same size.

The run comes ready from frames.json. The artists are made once and changed for each frame.
"""

import json
from pathlib import Path
from textwrap import fill

import numpy as np
from matplotlib.animation import FuncAnimation, PillowWriter
from matplotlib.figure import Figure

given = json.loads(Path("frames.json").read_text())
points, frames = np.array(given["points"]), given["frames"]
COLORS, SYMBOLS = ("#d43d1a", "#0aa67a", "#1a3fb0"), "o^s"
BOX = np.array([(1.6, 1.6), (8.4, 1.6), (8.4, 8.4), (1.6, 8.4)])

figure = Figure(np.array(given["size"]) / 100, dpi=100)
figure.text(0.03, 0.94, "A face, in three clusters", weight="bold")
plot = figure.add_axes((0.05, 0.07, 0.52, 0.82), xlim=(1.6, 8.4), ylim=(1.6, 8.4))
plot.grid(alpha=0.2)
chart = figure.add_axes((0.69, 0.3, 0.28, 0.2), xticks=[], title="Cost (squared error)")
costs = [frame["cost"] for frame in frames if frame["cost"]]
chart.set(xlim=(-0.5, len(costs)), ylim=(min(costs) - 20, max(costs) + 20))
chart.set_yticks([min(costs), max(costs)])
(curve,) = chart.plot([], [], "o-", markevery=[-1])
title = figure.text(0.61, 0.85, "", size=14, weight="bold")
position = figure.text(0.97, 0.85, "", ha="right")
caption = figure.text(0.61, 0.82, "", size=11, va="top")
(gray,) = plot.plot([], [], "o", color="gray", ms=4)
regions = [plot.fill(*BOX.T, color=color, alpha=0.1)[0] for color in COLORS]
trails = [plot.plot([], [], color=color, alpha=0.3)[0] for color in COLORS]
dots, centers = (
    [
        plot.plot([], [], it, color=color, **more)[0]
        for it, color in zip(SYMBOLS, COLORS, strict=True)
    ]
    for more in ({"ms": 4}, {"ms": 15, "mec": "black", "alpha": 0.6})
)
names = [plot.text(0, 0, "", style="italic") for _ in COLORS]


def region(center: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Cut from the box all that is nearer to another center."""
    corners = BOX
    for other in others:
        past = (corners - (center + other) / 2) @ (other - center)
        kept = []
        for at in range(len(corners)):
            if past[at - 1] * past[at] < 0:
                share = past[at - 1] / (past[at - 1] - past[at])
                kept.append(corners[at - 1] + share * (corners[at] - corners[at - 1]))
            if past[at] <= 0:
                kept.append(corners[at])
        corners = np.array(kept)
    return corners


def draw(step: int) -> list[object]:
    frame, so_far = frames[step], frames[: step + 1]
    labels, places = np.array(frame["labels"]), np.array(frame["centers"])
    title.set_text(frame["title"])
    position.set_text(f"{step} / {len(frames) - 1}")
    caption.set_text(fill(frame["caption"], 34))
    reached = [each["cost"] for each in so_far if each["cost"]]
    curve.set(data=(range(len(reached)), reached), visible=bool(reached))
    gray.set_data(*points[labels < 0].T)
    for at in range(3):
        regions[at].set_visible(bool(len(places)))
        if len(places):
            regions[at].set_xy(region(places[at], np.delete(places, at, axis=0)))
            trails[at].set_data(*np.array([each["centers"][at] for each in so_far[1:]]).T)
            dots[at].set_data(*points[labels == at].T)
            centers[at].set_data(*places[at, :, None])
            names[at].set(text=f"c{at + 1}", position=places[at] + 0.25)
    return []


Path("site").mkdir()
FuncAnimation(figure, draw, len(frames)).save("site/face.gif", PillowWriter(fps=1))
