"""Each kind of example, from its settings to all its runs."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product

from msgspec import structs

from ..clustering.hierarchy import merges
from ..edition import Edition
from ..errors import Location, Problems
from . import overrides
from .dataset import DATA_KEYS, Find, check_source, read_dataset
from .exercise import problems as exercise_problems
from .limits import MAX_EXPLORE, MAX_HIERARCHY, MAX_PRACTICE, check
from .runs import Plan, check_work, compute, distinct, plan
from .solved import ChooseK, Dataset, Example, Exercise, Hierarchy, Painting, Replay, View
from .spec import MODES, Layer, Spec, spec_of
from .start_map import start_map

# Applies an override, which may itself say `from`.
Override = Callable[[Layer, Layer], Layer]
Choice = tuple[int, ...]  # an index into each list of `choices`

_MAX_K = 8
_ELBOW_RESTARTS = 10
_MAP_CELLS = 16 * 16
_CLASHES = (
    ("explore", "compare"),
    ("explore", "practice"),
    ("explore", "labels"),
    ("practice", "compare"),
    ("practice", "choices"),
    *(("image", key) for key in (*MODES, "labels", "axes")),
)


def solve(
    kind: str, layer: Layer, location: Location, edition: Edition, find: Find, override: Override
) -> Example:
    spec = spec_of(layer, location)
    _check_clashes(spec)
    example: Example
    if kind == "exercise":
        example = Exercise(problems=exercise_problems(spec, edition.variant))
    elif kind == "kmeans":
        example = _painting(spec, find) if spec.image else _replay(spec, layer, find, override)
    else:
        if spec.image:
            raise spec.location.error(f"{kind} cannot show an image", "use a kmeans fence")
        check_source(spec)
        data = read_dataset(spec, find)
        example = _choose_k(spec, data) if kind == "choose-k" else _hierarchy(spec, data)
    return replace(
        example, id=spec.id, title=spec.title, hidden=spec.hidden, finished=spec.finished
    )


def _check_clashes(spec: Spec) -> None:
    for one, other in _CLASHES:
        if getattr(spec, one) and getattr(spec, other):
            raise spec.at(one).error(f'"{one}" does not go with "{other}"', "remove one of them")


def _replay(spec: Spec, layer: Layer, find: Find, override: Override) -> Replay:
    offered, beside = overrides.choices(spec), overrides.compared(spec)
    base = {key: setting for key, setting in layer.items() if key != "title"}
    datasets: dict[tuple[object, ...], Dataset] = {}

    def planned(each: Spec) -> Plan:
        check_source(each)
        if each.image:
            raise each.at("image").error("an image cannot be compared", "show it alone")
        key = (each.at("data").path, *(getattr(each, key) for key in DATA_KEYS))
        if key not in datasets:
            datasets[key] = read_dataset(each, find)
        _check_reader_steps(each, datasets[key])
        return plan(each, datasets[key])

    problems = Problems()
    plans: dict[Choice, list[Plan]] = {}
    for choice in product(*(range(len(values)) for values in offered.values())):
        # They apply as one, so that a choice never undoes another that the controls still show.
        chosen = {key: offered[key][at][key] for key, at in zip(offered, choice, strict=True)}
        with problems.collect():
            view = override(base, chosen)
            plans[choice] = [planned(spec_of(override(view, new), spec.location)) for new in beside]
    problems.raise_any()
    choices = {overrides.heading(key): overrides.value_labels(key, offered[key]) for key in offered}
    views = tuple(_views(plans, explore=spec.explore))
    return Replay(views=views, choices=choices, practice=spec.practice)


def _check_reader_steps(spec: Spec, data: Dataset) -> None:
    _check_clashes(spec)
    n, d = data.points.shape
    if spec.practice:
        check(spec.at("practice"), n, "points to practice on", MAX_PRACTICE, "use fewer")
    if spec.explore:
        check(spec.at("explore"), n, "points to explore", MAX_EXPLORE, "use fewer")
        check(spec.at("explore"), d, "dimensions to explore", 2, "cluster one or two columns")


def _views(plans: dict[Choice, list[Plan]], *, explore: bool) -> Iterator[View]:
    every = [each for beside in plans.values() for each in beside]
    if explore:
        check_work(every, _MAP_CELLS)
    computed = iter(compute(every))
    for choice, beside in plans.items():
        specs = [structs.replace(each.spec, k=each.k) for each in beside]
        labels = overrides.run_labels(specs) if len(specs) > 1 else ("",)
        runs = tuple(replace(next(computed), label=label) for label in labels)
        yield View(runs, choice, partial(start_map, runs[0]) if explore else None)


def _painting(spec: Spec, find: Find) -> Painting:
    from .picture import read_picture

    check_source(spec)
    location = spec.at("image")
    if spec.scale != "none":
        raise spec.at("scale").error("the colors of an image are not scaled", 'remove "scale"')
    pixels, size, original = read_picture(find(str(spec.image), location), location)
    [run] = compute([plan(spec, Dataset(pixels, pixels, columns=("red", "green", "blue")))])
    return Painting(run=run, size=size, original_size=original)


def _choose_k(spec: Spec, data: Dataset) -> ChooseK:
    if not isinstance(spec.start, str):
        raise spec.at("start").error("given centers fit only one k", 'use "start: k-means++"')
    most = spec.max_k or max(2, min(distinct(data.space, _MAX_K), len(data.space) - 1))
    restarts = spec.restarts if "restarts" in spec.lines else _ELBOW_RESTARTS
    # The largest k goes first, to be the one that an error names. One cluster has one outcome.
    plans = [
        plan(structs.replace(spec, k=k, restarts=restarts if k > 1 else 1), data)
        for k in range(most, 0, -1)
    ]
    return ChooseK(runs=tuple(compute(plans[::-1])))


def _hierarchy(spec: Spec, data: Dataset) -> Hierarchy:
    location = spec.at("points", "data", "n")
    check(location, len(data.points), "points for a hierarchy", MAX_HIERARCHY, "use a sample")
    if len(data.points) < 2:
        raise location.error("one point has nothing to merge with", "add more")
    if spec.linkage == "ward" and spec.distance != "euclidean":
        raise spec.at("linkage").error(
            "Ward's linkage needs Euclidean distance", 'choose another "linkage" or "distance"'
        )
    found, tied = merges(data.space, spec.linkage, spec.distance)
    return Hierarchy(
        data=data, linkage=spec.linkage, distance=spec.distance, merges=found, tied=tied
    )
