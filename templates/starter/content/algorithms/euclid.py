from stepnotes import Ask, Cells, Step, algorithm


@algorithm(code=["Divide the first number by the second", "Go on with the second and the rest"])
def euclid(a: int, b: int):
    yield Step(f"Find the greatest common divisor of {a} and {b}.", Cells([a, b]))
    while b:
        caption = rf"${a} = {a // b} \cdot {b} + {a % b}$"
        a, b = b, a % b
        ask = Ask("What is the rest?", b)
        yield Step(caption, Cells([a, b], active=[1]), line=2, ask=ask)
    yield Step(f"The rest is 0, so it is {a}.", Cells([a, b], active=[0]), values={"divisor": a})
