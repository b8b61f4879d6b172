from numpy.random import Generator
from stepnotes import Ask, Step, Table, algorithm


@algorithm
def knapsack(random: Generator, items: list[tuple[int, int]] | None = None, room: int = 5):
    items = items or random.integers(1, [4, 10], size=(3, 2)).tolist()
    names = ["no item", *(f"{weight} kg, worth {worth}" for weight, worth in items)]
    best = [[0] * (room + 1), *([None] * (room + 1) for _ in items)]

    def table(*active):
        return Table(best, columns=range(room + 1), names=names, active=active)

    yield Step("Each cell is the best worth of the items so far, in that many kg.", table())
    for row, (weight, worth) in enumerate(items, 1):
        above = best[row - 1]
        taken = [above[kg - weight] + worth if kg >= weight else 0 for kg in range(room + 1)]
        best[row] = list(map(max, above, taken))
        work = rf"In {room} kg: $\max({above[room]}, {taken[room]}) = {best[row][room]}$."
        yield Step(
            f"Copy the cell above, or add {worth} to the one {weight} to the left of that.",
            table(*((row, kg) for kg in range(room + 1) if best[row][kg] > above[kg])),
            title=f"Item {row}",
            work=work,
            values={"best": best[row][room]},
            ask=Ask(f"What is the row of item {row}, from left to right?", best[row]),
        )
