from numpy.random import Generator
from stepnotes import Ask, Cells, Step, algorithm

CODE = ["Look at the middle of what is left", "Keep the half that can hold the target"]


@algorithm(code=CODE)
def binary_search(random: Generator, numbers: list[int] | None = None, target: int | None = None):
    numbers = numbers or sorted(random.choice(99, 13, replace=False).tolist())
    target = random.choice(numbers) if target is None else target
    low, high = 0, len(numbers) - 1
    yield Step(f"Find {target}. Of two middles, take the left one.", Cells(numbers))
    while low <= high:
        middle = (low + high) // 2
        ruled_out = [at for at in range(len(numbers)) if not low <= at <= high]
        cells = Cells(numbers, [middle], ruled_out, pointers={"low": low, "high": high})
        ask = Ask("Which number is looked at next?", numbers[middle])
        if numbers[middle] == target:
            yield Step(f"There is {target}.", cells, line=1, values={"index": middle}, ask=ask)
            return
        side = "left" if numbers[middle] > target else "right"
        yield Step(f"The middle is {numbers[middle]}, so go {side}.", cells, line=2, ask=ask)
        low, high = (low, middle - 1) if side == "left" else (middle + 1, high)
    yield Step(f"Nothing is left, so {target} is absent.", Cells(numbers, faded=True))
