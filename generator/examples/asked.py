"""What a worksheet asks of its examples, and which figures and values would give that away.

Examples are compared by their numbers, not by their names, because one run can be shown under
several names and in several notes.
"""

import re
from collections.abc import Sequence, Set
from functools import lru_cache
from hashlib import sha256

import numpy as np

from ..clustering.trace import Floats
from ..edition import Asked
from .fields import outcome
from .solved import ChooseK, Example, Exercise, Hierarchy, Painting, Replay, Run
from .value import Value

BLANK = Value("______", r"\underline{\hspace{3em}}")

# These fields state the problem, so a solution that repeats them draws on nothing.
_GIVEN = ("n", "k", "max_k", "point", "start", "width", "bits_before")


def whole(example: Example) -> set[Asked]:
    """Return the runs of an example that students do themselves, or that only the key shows."""
    return {Asked(points, run) for points, run in _names(example)}


def drawn_on(example: Example, reference: str, value: Value, *, is_answer: bool) -> set[Asked]:
    """Return what a value in an answer, an option or a solution tells."""
    topic = _topic(reference)
    if topic in _GIVEN and not is_answer:
        return set()
    return {Asked(points, run, topic, value.text, is_answer) for points, run in _names(example)}


def points_of(example: Example) -> set[str]:
    return {points for points, _ in _names(example)}


def about(example: Example, asked: Set[Asked]) -> list[Asked]:
    """Return all that is asked about an example's points."""
    points = points_of(example)
    return [each for each in asked if each.points in points]


def figure_tells(example: Example, asked: Set[Asked]) -> bool:
    """Tell whether the figure shows a run that is asked for, or ends in a value that is."""
    if not (related := about(example, asked)):
        return False
    if isinstance(example, Replay) and example.views[0].start_map:
        return True  # it holds every start
    if {run for _, run in _names(example)} & {each.run for each in related}:
        return True
    results = {text for run in _runs(example) for text in outcome(run)}
    return any(each.text in results for each in related)


def value_tells(
    example: Example, reference: str, value: Value, asked: Set[Asked], *, in_question: bool
) -> bool:
    """Tell whether a value must be a blank. A question keeps all but the answers themselves."""
    topic, runs = _topic(reference), {run for _, run in _names(example)}
    for each in about(example, asked):
        is_same = topic == each.topic and _overlap(value.text, each.text)
        if in_question or topic in _GIVEN:
            if is_same and each.is_answer:
                return True
        elif is_same or value.text == each.text or (not each.text and each.run in runs):
            return True
    return False


def _topic(reference: str) -> str:
    """Return "center" for "a.round1.centers" and for "a.cluster2.center.x" alike."""
    fields = reference.split(".")[1:]
    return "center" if "center" in fields else re.sub(r"s?\d*$", "", fields[-1])


def _overlap(one: str, other: str) -> bool:
    """Tell whether one value is a part of the other, as 1.5 is of "(1.5, 1) and (4, 3)"."""
    part, text = sorted((one, other), key=len)
    return bool(re.search(rf"(?<![\w./−]){re.escape(part)}(?![\w./])", text))


def _runs(example: Example) -> Sequence[Run]:
    match example:
        case Replay():
            return [run for view in example.views for run in view.runs]
        case Exercise():
            return example.problems[:1]
        case ChooseK():
            return example.runs
        case Painting():
            return [example.run]
    return []


@lru_cache(maxsize=16)
def _names(example: Example) -> list[tuple[str, str]]:
    """Return a name for the points of each run, and one for the run itself."""
    if isinstance(example, Hierarchy):
        points = _digest(example.data.points)
        return [(points, f"{points} {example.linkage}")]
    names = []
    for run in _runs(example):
        points, rules = _digest(run.data.points), run.trace.rules
        # Without `max_rounds`, since a longer run shows all that a shorter one does.
        start = _digest(run.trace.start.centers)
        names.append((points, f"{points} {start} {rules.distance} {rules.center}"))
    return names


def _digest(points: Floats) -> str:
    """Return the same for the same points in any order."""
    return sha256(np.sort(points + 0.0, axis=0).tobytes()).hexdigest()[:16]
