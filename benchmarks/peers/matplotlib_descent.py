"""Write 30 steps of gradient descent over contours as one HTML file, with matplotlib."""

from pathlib import Path

import numpy as np
from matplotlib.animation import FuncAnimation
from matplotlib.figure import Figure

path = np.array([-4, 1.6]) * (1 - 0.17 * np.array([2, 10])) ** np.arange(31)[:, None]
x, y = np.meshgrid(np.linspace(-5, 3, 80), np.linspace(-2.5, 2.5, 80))
figure = Figure()
axes = figure.subplots()
axes.contourf(x, y, x**2 + 5 * y**2, levels=12, cmap="Blues_r", alpha=0.3)
axes.contour(x, y, x**2 + 5 * y**2, levels=12, colors="steelblue", linewidths=1)
(trail,) = axes.plot([], [], "o-")


def draw(step: int) -> list[object]:
    trail.set_data(*path[: step + 1].T)
    axes.set_title(f"Step {step}: the loss is {path[step] ** 2 @ [1, 5]:.3g}")
    return [trail]


Path("site").mkdir()
Path("site/all.html").write_text(FuncAnimation(figure, draw, len(path)).to_jshtml())
