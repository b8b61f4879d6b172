"""Every written equation is true, as Python's own arithmetic judges it."""

import math
import re
import statistics
from itertools import pairwise

import numpy as np
import pytest
from stepnotes.examples.report import as_text

NAMES = {"median": lambda *values: statistics.median(values), "sqrt": math.sqrt, "abs": abs}


def evaluate(stage):
    python = stage.replace("−", "-").replace("²", "**2")
    python = re.sub(r"\|(.+?)\|", r"abs(\1)", re.sub(r"√([\d.]+)", r"√(\1)", python))
    return np.array(eval(python.replace("√", "sqrt"), {"__builtins__": {}}, NAMES))


@pytest.mark.parametrize("distance", ["euclidean", "manhattan"])
@pytest.mark.parametrize("center", ["mean", "median", "medoid", "closest"])
@pytest.mark.parametrize("dimensions", [1, 2, 3])
def test_the_stages_of_each_equation_are_equal(solve_file, distance, center, dimensions):
    random, checked = np.random.default_rng(dimensions), 0
    for seed in range(4):
        points = (random.integers(-90, 90, (7, dimensions)) / 10 ** (seed % 3)).tolist()
        rules = f"k: 2\nseed: {seed}\ndistance: {distance}\ncenter: {center}"
        text = as_text(solve_file(f"points: {points}\n{rules}"))
        for line in re.sub("\n {6}", " ", text).splitlines():
            if re.match(r" {4}(d\(.*|c\d|J\d?|Mean|Sum from \S+) [=≈] (?!.*(the|\|x))", line):
                _, *rest = re.split(" ([=≈]) ", line)
                stages = [
                    pair for pair in zip(rest[::2], rest[1::2], strict=True) if "d(" not in pair[1]
                ]
                for (_, left), (sign, right) in pairwise(stages):
                    slack = (
                        1e-9 if sign == "=" else 0.005 * (left.count("+") + right.count("+") + 2)
                    )
                    assert evaluate(left) == pytest.approx(evaluate(right), abs=slack), line
                    checked += 1
    assert checked > 20
