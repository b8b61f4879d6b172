import numpy as np
from stepnotes import Ask, Plot, Step, algorithm, number

CODE = ["Draw the tangent at $x$", "Move $x$ to where it meets zero"]


@algorithm(code=CODE)
def newton(square: float, guess: float, moves: int = 3):
    xs = np.linspace(0, 1.1 * max(guess, (guess + square / guess) / 2), 60)

    def plot():
        axes = Plot(labels=("x", f"x² − {number(square)}")).line([(0, 0), (xs[-1], 0)], faded=True)
        return axes.line(np.column_stack([xs, xs**2 - square]), group=2)

    x = guess
    start = rf"Find $\sqrt{{{number(square)}}}$, the zero of the curve, from $x = {number(x)}$."
    yield Step(start, plot().points((x, 0), group=0, names=["x"]))
    for _ in range(moves):
        old, height, x = x, x**2 - square, (x + square / x) / 2
        tangent = plot().line([(old, 0), (old, height), (x, 0)], group=0)
        work = rf"$$x - \frac{{f(x)}}{{f'(x)}} \approx {old:.4f} - \frac{{{height:.4f}}}"
        work += rf"{{{2 * old:.4f}}} \approx {x:.4f}$$"
        tangent.points((x, 0), group=0, names=["x"])
        ask = Ask("Where does the tangent meet zero?", x)
        yield Step(
            f"It meets zero at {x:.4f}.", tangent, line=2, work=work, values={"x": x}, ask=ask
        )
