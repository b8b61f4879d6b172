"""The tasks of a reader who does the steps, each with its answer and its reason."""

from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from typing import Literal

import numpy as np

from ..clustering.distance import nearest
from ..clustering.trace import Rules
from ..examples.solved import Run
from ..formatting import Accepted, accepted, count, listing, number, plain
from .arithmetic import Arithmetic
from .captions import CENTER_RULES, why_stopped
from .moments import moments
from .problem import POINT_TIE_RULE, TIE_RULE
from .steps import Cell
from .worked import centers_passage, new_center


@dataclass(frozen=True)
class Entry:
    """A point to assign, a center to type, or the decision to stop."""

    label: str
    answers: tuple[Accepted, ...]  # one for each field
    solution: tuple[str, ...]  # what "Show me" fills in
    reason: str


@dataclass(frozen=True)
class Task:
    kind: Literal["assign", "update", "decide"]
    title: str
    prompt: str
    given: tuple[Cell, ...]
    fields: tuple[str, ...]  # the options to choose among, or the coordinates to type
    entries: tuple[Entry, ...]
    step: int  # of the replay, which is shown while the reader works


def _choice(label: str, option: int, reason: str) -> Entry:
    return Entry(label, (accepted(option),), (str(option),), reason)


def problem_name(run: Run) -> str:
    """Return the name under which a reader's progress is saved. An edited problem has another."""
    trace, rules = run.trace, run.trace.rules
    numbers = [f"{value:.9g}" for value in (*trace.points.flat, *trace.start.centers.flat)]
    problem = [trace.k, *numbers, rules.distance, rules.center, rules.max_rounds]
    return sha256(" ".join(map(str, problem)).encode()).hexdigest()[:12]


def tasks(run: Run) -> Iterator[Task]:
    sums = Arithmetic(run)
    for step, moment in enumerate(moments(run.trace)):
        if moment.kind == "assign":
            yield _assign(sums, moment.index, step - 1)
        elif moment.kind == "update":
            yield _update(sums, moment.index, step - 1)
            if run.trace.k > 1:
                yield _decide(sums, moment.index, step)


def _assign(sums: Arithmetic, index: int, step: int) -> Task:
    trace = sums.trace
    ties = nearest(trace.points, trace.centers_before(index), trace.rules.distance).sum(axis=1) > 1
    entries = []
    for at, label in enumerate(trace.rounds[index].labels.tolist()):
        gaps = listing(
            f"{number(sums.distance(at, center))} from c{cluster + 1}"
            for cluster, center in enumerate(sums.centers(index - 1))
        )
        reason = f"{sums.names[at]} is {gaps}." + (f" {TIE_RULE}" if ties[at] else "")
        entries.append(_choice(sums.located(at), label + 1, reason))
    distance = " by Manhattan distance" if trace.rules.distance == "manhattan" else ""
    prompt = (
        f"Give each point to its nearest center{distance}. Choose below, or tap it on the plot."
    )
    return Task(
        "assign",
        f"Round {index + 1}: assign",
        f"{prompt} {TIE_RULE}" if ties.any() else prompt,
        centers_passage(sums, index - 1, "").lines,
        tuple(str(cluster + 1) for cluster in range(trace.k)),
        tuple(entries),
        step,
    )


def _update(sums: Arithmetic, index: int, step: int) -> Task:
    given, entries = [], []
    # Scaled points are shown rounded, so a reader's mean of them may be off by this much.
    tolerance = None if sums.run.data.scale is None else 0.01
    for cluster, center in enumerate(sums.centers(index)):
        members = ", ".join(map(sums.located, sums.members(index, cluster)))
        given.append(Cell(f"Cluster {cluster + 1}: {members or 'no points'}", cluster=cluster))
        solution = tuple(map(plain, center))
        reason = ". ".join(new_center(sums, index, cluster)) + "."
        answers = tuple(accepted(value, tolerance) for value in center)
        entries.append(Entry(f"c{cluster + 1}", answers, solution, reason))
    rule = CENTER_RULES[sums.rules.center]
    is_small = any(0 < abs(value) < 0.1 for center in sums.centers(index) for value in center)
    digits = "two decimals" + " and two significant digits" * is_small
    how = (
        POINT_TIE_RULE if sums.rules.center_is_point else f"Type a fraction, or at least {digits}."
    )
    prompt = f"Move each center to {rule}. {how}"
    title = f"Round {index + 1}: update"
    return Task("update", title, prompt, tuple(given), sums.run.data.headings, tuple(entries), step)


def _decide(sums: Arithmetic, index: int, step: int) -> Task:
    trace = sums.trace
    moved = np.flatnonzero((trace.rounds[index].centers != trace.centers_before(index)).any(axis=1))
    last = index + 1 == len(trace.rounds)
    reason = why_stopped(trace)
    if not last:
        before, after = sums.center(index - 1, moved[0]), sums.center(index, moved[0])
        reason = f"c{moved[0] + 1} moved from {before} to {after}, so points may change cluster."
    given = tuple(
        Cell(
            f"c{at + 1}: was {sums.center(index - 1, at)}, is {sums.center(index, at)}", cluster=at
        )
        for at in range(trace.k)
    )
    prompt = "Is the run over?"
    if trace.rules.max_rounds != Rules.max_rounds:
        prompt += f" It has a limit of {count(trace.rules.max_rounds, 'round')}."
    entry = _choice("What next?", 1 if last else 2, reason)
    return Task(
        "decide", f"Round {index + 1}: stop?", prompt, given, ("Stop", "Go on"), (entry,), step
    )
