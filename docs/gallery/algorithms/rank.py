import numpy as np
from matplotlib.figure import Figure
from stepnotes import Picture, Step, algorithm, number


@algorithm(chart="error")
def low_rank(size: int = 48, ranks: int = 6):
    x, y = np.meshgrid(*[np.linspace(-1, 1, size)] * 2)
    ring = np.exp(-(((np.hypot(x, y) - 0.6) / 0.15) ** 2)) + 0.6 * np.exp(-((x - y) ** 2) / 0.02)
    left, weights, right = np.linalg.svd(ring)
    figure = Figure(figsize=(4, 3.3), layout="constrained")
    image = figure.subplots().imshow(ring, cmap="magma", vmin=0, vmax=ring.max())
    figure.colorbar(image)
    for rank in range(1, ranks + 1):
        image.set_data(left[:, :rank] * weights[:rank] @ right[:rank])
        error = np.linalg.norm(weights[rank:]) / np.linalg.norm(weights)
        yield Step(
            f"With rank {rank}, the error is {number(100 * error)}% of the whole.",
            Picture(figure, f"A ring with a diagonal, approximated with rank {rank}"),
            title=f"Rank {rank}",
            values={"error": error},
        )
