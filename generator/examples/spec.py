"""The keys of an example: their types, their defaults, and which fence takes which."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from ..clustering.hierarchy import Linkage
from ..clustering.shapes import Shape
from ..clustering.trace import Center, Distance, Rules
from ..errors import Location, Problems
from ..typed_yaml import Node, Text, convert
from .inline import Entry, entries
from .limits import MAX_K, MAX_POINTS, MAX_REPEATS

METHODS = ("k-means++", "random", "farthest", "partition")
SOURCES = ("points", "data", "shape", "image")
MODES = ("compare", "choices", "explore", "practice")

# These are about a figure as a whole, and not about any one run in it.
FIGURE = ("id", "title", "hidden", "finished")

_COMMON = (*FIGURE, "from", "distance")
_DATA = ("points", "data", "columns", "names", "shape", "n", "scale", "axes")
_RUN = ("start", "center", "seed", "restarts", "max_rounds")
KEYS = {
    "kmeans": (*_COMMON, *_DATA, *_RUN, "image", "k", "labels", *MODES),
    "choose-k": (*_COMMON, *_DATA, *_RUN, "max_k"),
    "hierarchy": (*_COMMON, *_DATA, "linkage"),
    "exercise": (*_COMMON, "n", "k", "dimensions", "variants", "seed"),
}


class Spec(msgspec.Struct, frozen=True):
    """An example's settings, after `from` and any overrides."""

    location: Location
    lines: Mapping[str, Location]  # of the keys that were given

    id: str | None = None
    title: str | None = None
    hidden: bool = False
    finished: bool = False

    points: tuple[Entry, ...] = ()
    data: str | None = None
    columns: str | tuple[str, ...] = ()
    names: str | None = None
    shape: Shape | None = None
    n: Annotated[int, Meta(ge=1, le=MAX_POINTS)] | None = None
    image: str | None = None
    scale: Literal["standard", "none"] = "none"
    axes: str | tuple[str, ...] = ()

    k: Annotated[int, Meta(ge=1, le=MAX_K)] | None = None
    start: str | tuple[Entry, ...] = "k-means++"
    labels: tuple[Entry, ...] = ()
    distance: Distance = "euclidean"
    center: Center = "mean"
    seed: int = 0
    restarts: Annotated[int, Meta(ge=1, le=MAX_REPEATS)] = 1
    max_rounds: Annotated[int, Meta(ge=1, le=MAX_REPEATS)] = 300

    compare: Any = None
    choices: Any = None
    explore: bool = False
    practice: bool = False

    max_k: Annotated[int, Meta(ge=2, le=MAX_K)] | None = None
    linkage: Linkage = "average"
    dimensions: Annotated[int, Meta(ge=1, le=3)] = 2
    variants: Annotated[int, Meta(ge=1, le=20)] = 5

    @property
    def rules(self) -> Rules:
        return Rules(self.distance, self.center, self.max_rounds)

    def at(self, *keys: str) -> Location:
        """Return the line of the first of these keys that was given, or the example's first."""
        return next((self.lines[key] for key in keys if key in self.lines), self.location)


@dataclass(frozen=True)
class Setting:
    value: Any
    location: Location


# The keys that one fence, file or override gives.
Layer = dict[str, Setting]

_LISTS = ("points", "start", "labels")
_TYPES = {**Spec.__annotations__, **dict.fromkeys(_LISTS, Any), "from": str}


def read_layer(mapping: Mapping[Text, Node], keys: tuple[str, ...]) -> Layer:
    """Return the settings in `mapping`, each checked by itself."""
    problems = Problems()
    types = {key: _TYPES[key] for key in keys}
    layer: Layer = {}
    for key, node in mapping.items():
        with problems.collect():
            if key not in keys and (kinds := [kind for kind in KEYS if key in KEYS[kind]]):
                raise key.location.error(
                    f'"{key}" does not apply here',
                    f"remove it, or put it at the top level of a {kinds[0]} fence",
                )
            for name, value in convert({key: node}, types).items():
                read = _listed(key, node) if name in _LISTS else value
                layer[name] = Setting(read, key.location)
    problems.raise_any()
    return layer


def _listed(key: Text, node: Node) -> str | tuple[Entry, ...]:
    found = entries(node, key.location)
    if key == "start" and len(found) == 1:
        method = found[0].word.lower().replace("kmeans", "k-means")
        if method in METHODS:
            return method
    return found


def spec_of(layer: Layer, location: Location) -> Spec:
    lines = {key: setting.location for key, setting in layer.items()}
    return Spec(location, lines, **{key: setting.value for key, setting in layer.items()})
