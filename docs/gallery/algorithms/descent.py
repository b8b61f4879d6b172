import numpy as np
from stepnotes import Plot, Step, algorithm, number


def loss(x, y):
    return x**2 + 5 * y**2


def gradient(x, y):
    return np.array([2 * x, 10 * y])


@algorithm(code=["Find the gradient", "Step against it, scaled by the rate"], chart="loss")
def gradient_descent(rate: float, start: tuple[float, float] = (-4, 1.6), moves: int = 20):
    path = [np.array(start)]
    for move in range(moves + 1):
        here = path[-1]
        path.append(here - rate * gradient(*here))
        plot = Plot(x=(-5, 3), y=(-2.5, 2.5), labels=("x", "y"), equal=True).contours(loss)
        plot.line(path[:-1], group=0).arrow(here, path[-1], group=2).points(here, group=0)
        caption = f"At $({number(here[0])}, {number(here[1])})$ the loss is {number(loss(*here))}."
        yield Step(caption, plot, line=2 if move else 1, values={"loss": loss(*here)})
