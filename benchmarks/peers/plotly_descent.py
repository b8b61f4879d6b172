"""Write 30 steps of gradient descent over contours as one HTML file, with Plotly."""

from pathlib import Path

import numpy as np
import plotly.graph_objects as go

path = np.array([-4, 1.6]) * (1 - 0.17 * np.array([2, 10])) ** np.arange(31)[:, None]
x, y = np.linspace(-5, 3, 80), np.linspace(-2.5, 2.5, 80)
frames = [
    go.Frame(
        name=str(step),
        data=[go.Scatter(x=path[: step + 1, 0], y=path[: step + 1, 1])],
        traces=[1],
        layout={"title": f"Step {step}: the loss is {path[step] ** 2 @ [1, 5]:.3g}"},
    )
    for step in range(len(path))
]
stops = [{"method": "animate", "args": [[each.name]], "label": each.name} for each in frames]
play = {"label": "Play", "method": "animate", "args": [None]}
figure = go.Figure(
    [go.Contour(x=x, y=y, z=x**2 + 5 * y[:, None] ** 2), frames[0].data[0]],
    {"sliders": [{"steps": stops}], "updatemenus": [{"type": "buttons", "buttons": [play]}]},
    frames,
)
Path("site").mkdir()
figure.write_html("site/all.html", auto_play=False)
