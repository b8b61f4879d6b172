"""An example's settings into all its runs."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from ..algorithms.definition import Algorithm
from ..algorithms.keys import MODES, Layer
from ..algorithms.library import Library
from ..algorithms.run import Context, Run
from ..data.keys import Find
from ..edition import Edition
from ..errors import Location, Problems
from . import labels
from .example import Example, View
from .overrides import compared, offered

# Applies an override, which may itself say `from`, and gives the keys for this algorithm.
Override = Callable[[Layer, Layer, Algorithm], Layer]

_CLASHES = tuple(product(("practice", "variants"), ("compare", "choices")))
_ATTEMPTS = 30  # to draw a problem that is not taken


def solve(
    algorithm: Algorithm,
    layer: Layer,
    location: Location,
    edition: Edition,
    library: Library,
    find: Find,
    override: Override,
) -> Example:
    keys: dict[str, Any] = {**algorithm.rules.defaults, **_values(layer)}
    modes = {mode for mode in MODES if keys.get(mode)}
    context = Context(location, _lines(layer), find=find, modes=modes)
    for one, other in _CLASHES:
        if keys.get(one) and keys.get(other):
            raise context.at(one).error(f'"{one}" does not go with "{other}"', "remove one of them")
    example = Example(
        views=(),
        id=keys.get("id"),
        title=keys.get("title"),
        caption=keys.get("caption"),
        hidden=keys.get("hidden", False),
        finished=keys.get("finished", False),
        practice="practice" in modes,
        has_variants="variants" in keys,
    )
    base = {key: setting for key, setting in layer.items() if key not in ("title", "caption")}
    # A given seed pins a plain replay, which the prose around it may describe.
    is_drawn_anew = "variants" in algorithm.keys and (example.practice or "seed" not in keys)
    if example.has_variants or (is_drawn_anew and edition.variant and modes <= {"practice"}):
        context = replace(context, problems=keys.get("variants", 1))
        views = [View({"": run}) for run in _problems(algorithm, base, context, edition)]
        example = replace(example, varies=not views[0].first.ignores_generator)
    else:
        choices = offered(layer.get("choices"), algorithm, library)
        beside = compared(layer.get("compare"), algorithm, library)
        views = list(_views(algorithm, base, choices, beside, context, override))
        headed = {
            labels.heading(key, algorithm): labels.value_labels(key, layers, algorithm)
            for key, layers in choices.items()
        }
        example = replace(example, choices=headed)
    if example.practice and not all(view.first.has_questions for view in views):
        raise context.at("practice").error(
            f"{algorithm.name} asks nothing in this run", 'remove "practice", or give steps an ask='
        )
    return replace(example, views=tuple(views))


def _values(layer: Layer) -> dict[str, Any]:
    return {key: setting.value for key, setting in layer.items()}


def _lines(layer: Layer) -> dict[str, Location]:
    return {key: setting.location for key, setting in layer.items()}


def _views(
    algorithm: Algorithm,
    base: Layer,
    choices: dict[str, list[Layer]],
    beside: list[tuple[Algorithm, Layer]],
    context: Context,
    override: Override,
) -> Iterator[View]:
    combinations = list(product(*(range(len(layers)) for layers in choices.values())))
    context = replace(context, runs=len(combinations) * len(beside))
    problems = Problems()
    for choice in combinations:
        # They apply as one, so that a choice never undoes another that the controls still show.
        chosen = {key: choices[key][at][key] for key, at in zip(choices, choice, strict=True)}
        with problems.collect():
            view = override(base, chosen, algorithm)
            layers = [(kind, override(view, new, kind)) for kind, new in beside]
            runs = [_run(kind, layer, layers, context) for kind, layer in layers]
            names: tuple[str, ...] = ("",)
            if len(runs) > 1:
                changed = {key for _, it in layers for key in it if it[key] is not view.get(key)}
                entries = [(*each, run) for each, run in zip(layers, runs, strict=True)]
                names = labels.run_labels(entries, changed)
            yield View(dict(zip(names, runs, strict=True)), choice)
    problems.raise_any()


def _run(
    algorithm: Algorithm, layer: Layer, every: list[tuple[Algorithm, Layer]], context: Context
) -> Run:
    defaults = {key: algorithm.default(key) for key in algorithm.keys}
    beside = [defaults | _values(each) for kind, each in every if kind is algorithm]
    return algorithm.run(layer, replace(context, lines=_lines(layer), beside=beside))


def _problems(algorithm: Algorithm, layer: Layer, context: Context, edition: Edition) -> list[Run]:
    """Return the site's problems, or the one of a worksheet, which is none of the site's."""
    variant = edition.variant
    if not algorithm.takes(np.random.Generator):  # it sees to all that itself
        numbers = [variant] if variant else range(1, context.problems + 1)
        contexts = (replace(context, problem=it, is_for_worksheet=bool(variant)) for it in numbers)
        return [algorithm.run(layer, each) for each in contexts]

    def drawn(own: Context, taken: set[str]) -> tuple[Run, bool]:
        for attempt in range(_ATTEMPTS):
            run = algorithm.run(layer, replace(own, attempt=attempt))
            if run.likenesses()[0].run not in taken:
                return run, True
            if run.ignores_generator:
                break
        return run, False

    def of_site() -> tuple[list[Run], set[str]]:
        runs, taken = [], set[str]()
        for number in range(1, context.problems + 1):
            runs.append(drawn(replace(context, problem=number), taken)[0])
            taken.add(runs[-1].likenesses()[0].run)
        return runs, taken

    on_site, taken = edition.reuse(("problems of the site", context.location), of_site)
    if not variant:
        return on_site
    run, is_new = drawn(replace(context, problem=variant, is_for_worksheet=True), taken)
    if not is_new and "practice" in context.modes and "variants" in layer:
        raise context.at("variants").error(
            "every problem that was drawn for this worksheet is solved on the site",
            "let the algorithm draw from more problems, or ask for fewer variants",
        )
    return [run]
