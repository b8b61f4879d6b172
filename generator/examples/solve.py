"""Each kind of example, from its settings to all its runs."""

from collections.abc import Callable
from functools import partial, reduce
from itertools import product

from msgspec.structs import replace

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
    titled = partial(_titled, spec)
    if kind == "exercise":
        return titled(Exercise, problems=exercise_problems(spec, edition.variant))
    _check_clashes(spec)
    if kind == "kmeans" and not spec.image:
        return _replay(spec, layer, find, override)
    check_source(spec)
    if kind == "kmeans":
        return _painting(spec, find)
    if spec.image:
        raise spec.location.error(f"{kind} cannot show an image", "use a kmeans fence")
    data = read_dataset(spec, find)
    return _choose_k(spec, data) if kind == "choose-k" else _hierarchy(spec, data)


def _titled(spec: Spec, record: Callable[..., Example], **fields: object) -> Example:
    return record(
        location=spec.location, id=spec.id, title=spec.title, hidden=spec.hidden, **fields
    )


def _check_clashes(spec: Spec) -> None:
    for one, other in _CLASHES:
        if getattr(spec, one) and getattr(spec, other):
            raise spec.at(one).error(f'"{one}" does not go with "{other}"', "remove one of them")


def _replay(spec: Spec, layer: Layer, find: Find, override: Override) -> Example:
    offered, beside = overrides.choices(spec), overrides.compared(spec)
    base = {key: setting for key, setting in layer.items() if key != "title"}
    combinations = list(product(*(range(len(values)) for values in offered.values())))
    datasets: dict[tuple[object, ...], Dataset] = {}
    problems = Problems()
    plans = []
    for combination in combinations:
        chosen = [values[at] for values, at in zip(offered.values(), combination, strict=True)]
        with problems.collect():
            # `from` replaces much, so it goes first and the other choices apply to what it gives.
            view = reduce(override, sorted(chosen, key=lambda each: "from" not in each), base)
            specs = [spec_of(override(view, entry), spec.location) for entry in beside]
            labels = overrides.run_labels(specs) if len(specs) > 1 else ("",)
            for each, label in zip(specs, labels, strict=True):
                check_source(each)
                key = (each.at("data").path, *(getattr(each, key) for key in DATA_KEYS))
                if each.image:
                    raise each.at("image").error("an image cannot be compared", "show it alone")
                if key not in datasets:
                    datasets[key] = read_dataset(each, find)
                _check_reader_steps(each, datasets[key])
                plans.append(plan(each, datasets[key], label))
    problems.raise_any()
    return _titled(
        spec,
        Replay,
        views=_views(plans, combinations, explore=spec.explore),
        choices={
            overrides.heading(key): overrides.value_labels(key, values)
            for key, values in offered.items()
        },
        practice=spec.practice,
    )


def _check_reader_steps(spec: Spec, data: Dataset) -> None:
    _check_clashes(spec)
    n, d = data.points.shape
    if spec.practice:
        check(spec.at("practice"), n, "points to practice on", MAX_PRACTICE, "use fewer")
    if spec.explore:
        check(spec.at("explore"), n, "points to explore", MAX_EXPLORE, "use fewer")
        check(spec.at("explore"), d, "dimensions to explore", 2, "cluster one or two columns")


def _views(
    plans: list[Plan], combinations: list[tuple[int, ...]], *, explore: bool
) -> tuple[View, ...]:
    if explore:
        check_work(plans, _MAP_CELLS)
    runs = compute(plans)
    width = len(runs) // len(combinations)
    return tuple(
        View((*runs[at : at + width],), choice, partial(start_map, runs[at]) if explore else None)
        for at, choice in zip(range(0, len(runs), width), combinations, strict=True)
    )


def _painting(spec: Spec, find: Find) -> Example:
    from .picture import read_picture

    location = spec.at("image")
    if spec.scale != "none":
        raise spec.at("scale").error("the colors of an image are not scaled", 'remove "scale"')
    pixels, size, original = read_picture(find(str(spec.image), location), location)
    [run] = compute([plan(spec, Dataset(pixels, pixels, (0, 1), columns=("red", "green", "blue")))])
    return _titled(spec, Painting, run=run, size=size, original_size=original)


def _choose_k(spec: Spec, data: Dataset) -> Example:
    if not isinstance(spec.start, str):
        raise spec.at("start").error("given centers fit only one k", 'use "start: k-means++"')
    most = spec.max_k or max(2, min(distinct(data.space, _MAX_K), len(data.space) - 1))
    restarts = spec.restarts if "restarts" in spec.lines else _ELBOW_RESTARTS
    # The largest k goes first, to be the one that an error names. One cluster has one outcome.
    plans = [
        plan(replace(spec, k=k, restarts=restarts if k > 1 else 1), data)
        for k in range(most, 0, -1)
    ]
    runs = tuple(compute(plans[::-1]))
    return _titled(spec, ChooseK, runs=runs, silhouettes=tuple(run.silhouettes for run in runs))


def _hierarchy(spec: Spec, data: Dataset) -> Example:
    location = spec.at("points", "data", "n")
    check(location, len(data.points), "points for a hierarchy", MAX_HIERARCHY, "use a sample")
    if len(data.points) < 2:
        raise location.error("one point has nothing to merge with", "add more")
    if spec.linkage == "ward" and spec.distance != "euclidean":
        raise spec.at("linkage").error(
            "Ward's linkage needs Euclidean distance", 'choose another "linkage" or "distance"'
        )
    found = merges(data.space, spec.linkage, spec.distance)
    return _titled(spec, Hierarchy, data=data, linkage=spec.linkage, merges=found)
