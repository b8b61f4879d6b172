"""`compare` and `choices`: the overrides that they list, and what a reader calls each."""

import math
from collections.abc import Sequence
from pathlib import PurePosixPath

from ..errors import Problems
from ..formatting import count, point
from ..typed_yaml import Text
from .limits import MAX_COMBINATIONS, MAX_COMPARED, check
from .spec import FIGURE, KEYS, MODES, Layer, Spec, read_layer

_CHOSEN = tuple(key for key in KEYS["kmeans"] if key not in (*FIGURE, *MODES))
_HEADINGS = {"k": "k", "from": "Example", "n": "Points", "points": "Data set"}
_STARTS = {"random": "random points", "farthest": "farthest point", "partition": "random partition"}
_WORDS = {
    "distance": {"euclidean": "Euclidean", "manhattan": "Manhattan"},
    "center": {"closest": "closest to the mean"},
    "scale": {"none": "unscaled", "standard": "scaled"},
    "start": _STARTS,
}
_LONGEST_LABEL = 40


def compared(spec: Spec) -> list[Layer]:
    """Return the override for each run that stands beside the others."""
    if spec.compare is None:
        return [{}]
    location = spec.at("compare")
    entries = spec.compare if isinstance(spec.compare, list) else []
    if len(entries) < 2 or not all(isinstance(entry, dict) for entry in entries):
        raise location.error(
            '"compare" needs two or more overrides', "write as in [{k: 2}, {k: 3}]; {} changes none"
        )
    check(location, len(entries), "runs side by side", MAX_COMPARED, 'use "choices" for more')
    problems = Problems()
    layers = []
    for entry in entries:
        with problems.collect():
            layers.append(read_layer(entry, (*_CHOSEN, "title")))
    problems.raise_any()
    return layers


def choices(spec: Spec) -> dict[str, list[Layer]]:
    """Return, for each key that the reader chooses, the override for each of its values."""
    if spec.choices is None:
        return {}
    location = spec.at("choices")
    lists = spec.choices if isinstance(spec.choices, dict) else {}
    if not lists or not all(isinstance(values, list) and values for values in lists.values()):
        raise location.error(
            '"choices" needs a list of values for each key', "write as in {k: [2, 3], seed: [0, 1]}"
        )
    combinations = math.prod(map(len, lists.values()))
    check(location, combinations, "combinations", MAX_COMBINATIONS, "offer fewer values")
    problems = Problems()
    found: dict[str, list[Layer]] = {str(key): [] for key in lists}
    for key, values in lists.items():
        for value in values:
            with problems.collect():
                if isinstance(value, Text) and (not value or values.count(value) > 1):
                    raise value.location.error(
                        f'a value of "{key}" is empty or given twice', "remove it"
                    )
                found[key].append(read_layer({key: value}, _CHOSEN))
    problems.raise_any()
    return found


def heading(key: str) -> str:
    """Return the name of the control that chooses a key."""
    return _HEADINGS.get(key, key.replace("_", " ").capitalize())


def value_labels(key: str, layers: Sequence[Layer]) -> tuple[str, ...]:
    """Return what the reader picks from."""
    return _told_apart([_value(key, layer[key].value) for layer in layers], "set")


def run_labels(specs: Sequence[Spec]) -> tuple[str, ...]:
    """Return each run's title or, failing that, what sets it apart. Each spec has its `k`."""
    keys = [key for key in _CHOSEN if key != "from"]
    phrases = [{key: _phrase(key, spec) for key in keys} for spec in specs]
    differing = [key for key in keys if len({each[key] for each in phrases}) > 1]
    # A start that follows from another k or other data is not what the author is comparing.
    if {"k", "shape", "data"} & {*differing} and len({spec.at("start") for spec in specs}) > 1:
        all_give = all("start" in spec.lines for spec in specs)
        differing = [key for key in differing if key != "start" or all_give]
    described = (", ".join(filter(None, map(each.get, differing))) for each in phrases)
    labels = [spec.title or text for spec, text in zip(specs, described, strict=True)]
    return _told_apart(labels, "run")


def _told_apart(labels: list[str], noun: str) -> tuple[str, ...]:
    if all(labels) and len(set(labels)) == len(labels):
        return tuple(labels)
    return tuple(f"{noun} {at}: {text}".rstrip(": ") for at, text in enumerate(labels, 1))


def _value(key: str, value: object) -> str:
    if isinstance(value, tuple) and key in ("points", "start", "labels"):
        text = ", ".join(entry.name or point(entry.cells) for entry in value).replace("-", "−")
        short = count(len(value), "center" if key == "start" else key[:-1])
        return text if len(text) <= _LONGEST_LABEL else short
    if isinstance(value, tuple):
        return ", ".join(value)
    if key in ("data", "from"):
        return PurePosixPath(str(value)).stem
    return _WORDS.get(key, {}).get(str(value), str(value))


def _phrase(key: str, spec: Spec) -> str:
    value = getattr(spec, key)
    if value in (None, ()) or (key == "start" and spec.labels):
        return ""
    text = _value(key, value)
    match key:
        case "k":
            return f"k = {text}"
        case "n" | "restarts" | "max_rounds":
            return count(value, {"n": "point", "restarts": "start", "max_rounds": "round"}[key])
        case "points":
            return count(len(value), "point")
        case "seed" | "labels" | "start" if not isinstance(value, str):
            return f"{key} {text}"
    return text
