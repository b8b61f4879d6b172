"""What a worksheet asks of its examples, and which figures and values would give that away.

Examples are compared by their numbers, not by their names, because one run can be shown under
several names and in several notes.
"""

import re
from collections.abc import Set

from ..algorithms.run import Likeness, Run
from ..edition import Asked
from ..value import Value
from .example import Example

BLANK = Value("______", r"\underline{\hspace{3em}}")


def whole(example: Example) -> set[Asked]:
    """Return the runs of an example that students do themselves, or that only the key shows."""
    return {Asked(each.subject, each.run) for each in _likenesses(example)}


def drawn_on(example: Example, reference: str, value: Value, *, is_answer: bool) -> set[Asked]:
    """Return what a value in an answer, an option or a solution tells."""
    topic, is_given = _kind_of(example, reference)
    if is_given and not is_answer:
        return set()
    return {Asked(it.subject, it.run, topic, value.text, is_answer) for it in _likenesses(example)}


def subjects_of(example: Example) -> set[str]:
    return {each.subject for each in _likenesses(example)}


def about(example: Example, asked: Set[Asked]) -> list[Asked]:
    """Return all that is asked about what an example works on."""
    subjects = subjects_of(example) if asked else set()
    return [each for each in asked if each.subject in subjects]


def figure_tells(example: Example, asked: Set[Asked]) -> bool:
    """Tell whether the figure shows a run that is asked for, or ends in a value that is."""
    if not (related := about(example, asked)):
        return False
    if any(run.holds_other_starts for run in _runs(example)):
        return True
    if {each.run for each in _likenesses(example)} & {each.run for each in related}:
        return True
    results = {text for run in _runs(example) for text in run.outcome()}
    return any(each.text in results for each in related)


def value_tells(
    example: Example, reference: str, value: Value, asked: Set[Asked], *, in_question: bool
) -> bool:
    """Tell whether a value must be a blank. A question keeps all but the answers themselves."""
    (topic, is_given), runs = _kind_of(example, reference), {it.run for it in _likenesses(example)}
    for each in about(example, asked):
        is_same = topic == each.topic and _overlap(value.text, each.text)
        if in_question or is_given:
            if is_same and each.is_answer:
                return True
        elif is_same or value.text == each.text or (not each.text and each.run in runs):
            return True
    return False


def _kind_of(example: Example, reference: str) -> tuple[str, bool]:
    """Return a value's topic, and whether it only states the problem."""
    _, *fields = reference.split(".")
    if len(fields) > 1 and re.fullmatch(r"run\d+", fields[0]):
        del fields[0]
    run = example.views[0].first
    return run.topic(fields), run.is_given(fields)


def _overlap(one: str, other: str) -> bool:
    """Tell whether one value is a part of the other, as 1.5 is of "(1.5, 1) and (4, 3)"."""
    part, text = sorted((one, other), key=len)
    return bool(re.search(rf"(?<![\w./−]){re.escape(part)}(?![\w./])", text))


def _runs(example: Example) -> list[Run]:
    return [run for view in example.views for run in view.runs.values()]


def _likenesses(example: Example) -> list[Likeness]:
    return [each for run in _runs(example) for each in run.likenesses()]
