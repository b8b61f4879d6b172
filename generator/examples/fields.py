"""The fields of each kind of example, for `{{ name.field }}`."""

from collections.abc import Callable
from functools import partial
from unicodedata import category

import numpy as np

from .. import formatting
from ..clustering.cost import cluster_costs, cluster_sse
from ..errors import Location, suggest
from .exact import MOST_POINTS, exact_centers
from .solved import ChooseK, Example, Exercise, Hierarchy, Painting, Replay, Run
from .value import Value, decimal, in_braces, numeral, point, series, whole, word

# A field is worked out when it is asked for. It gives a value, more fields, or the reason why it
# has no value. Among more fields, the one named "" is the value of the whole.
Fields = dict[str, Callable[[], "Value | Fields | str"]]


def look_up(example: Example, reference: str, location: Location) -> Value:
    path, *parts = reference.split(".")
    found: Value | Fields | str = _of_example(example)
    for part in parts:
        if isinstance(found, str):
            break
        if isinstance(found, Value):
            raise location.error(f'"{path}" has no fields', f'remove ".{part}"')
        if part not in found:
            raise location.error(f'"{path}" has no field "{part}"', _advice(part, found))
        path, found = f"{path}.{part}", found[part]()
    if isinstance(found, dict):
        if "" not in found:
            raise location.error(f'"{path}" needs a field', _advice("", found))
        found = found[""]()
    if not isinstance(found, Value):
        raise location.error(f'"{path}" has no value: {found}', "use another field")
    return found


def outcome(run: Run) -> set[str]:
    """Return the values that a figure of this run ends with."""
    fields = _of_run(run)
    found = (fields[name]() for name in ("sse", "cost", "centers", "clusters", "optimum"))
    return {each.text for each in found if isinstance(each, Value)}


def _advice(part: str, fields: Fields) -> str:
    families: dict[str, list[str]] = {}
    for name in filter(None, fields):
        stem = name.rstrip("0123456789")
        families.setdefault(f"{stem}1" if stem != name else name, []).append(name)
    spans = (" to ".join(dict.fromkeys([names[0], names[-1]])) for names in families.values())
    known = f"its fields are {', '.join(spans)}"
    return known if part[-1:].isdecimal() else suggest(part, filter(None, fields), known)


def _numbered(stem: str, count: int, field: Callable[[int], Value | Fields]) -> Fields:
    return {f"{stem}{index + 1}": partial(field, index) for index in range(count)}


def _of_example(example: Example) -> Fields:
    match example:
        case Replay():
            runs = example.views[0].runs
            return _of_run(runs[0]) | _numbered("run", len(runs), lambda at: _of_run(runs[at]))
        case Exercise():
            return _of_run(example.problems[0])
        case ChooseK():
            return {
                "n": lambda: whole(len(example.runs[0].trace.points)),
                "max_k": lambda: whole(len(example.runs)),
                "best_k": lambda: whole(k) if (k := example.best_k) else "no k has a silhouette",
                **_numbered("k", len(example.runs), lambda at: _of_run(example.runs[at])),
            }
        case Hierarchy():
            return {
                "n": lambda: whole(len(example.data.points)),
                "merges": lambda: whole(len(example.merges)),
                **_numbered("merge", len(example.merges), partial(_of_merge, example)),
            }
        case Painting():
            return _of_run(example.run) | {
                "width": lambda: whole(example.size[0]),
                "height": lambda: whole(example.size[1]),
                "bits_before": lambda: whole(example.bits_before),
                "bits_after": lambda: whole(example.bits_after),
                "bits_per_pixel": lambda: whole(example.bits_per_pixel),
                "ratio": lambda: decimal(example.bits_before / example.bits_after),
            }


def _of_merge(example: Hierarchy, index: int) -> Fields:
    _, _, height, size = example.merges[index]
    return {"height": lambda: decimal(height), "size": lambda: whole(size)}


def _of_run(run: Run) -> Fields:
    trace = run.trace
    undefined = "a silhouette needs two clusters, and two points in one of them"
    unproven = "the optimum is proven only on a line and for a few points"
    return {
        "n": lambda: whole(len(trace.points)),
        "k": lambda: whole(trace.k),
        "rounds": lambda: whole(len(trace.rounds)),
        "points": lambda: _members(run, range(len(trace.points))),
        "start": lambda: series(_center(run, -1, cluster) for cluster in range(trace.k)),
        "silhouette": lambda: decimal(run.silhouettes.mean) if run.silhouettes else undefined,
        "optimum": lambda: unproven if run.optimum is None else decimal(run.optimum),
        "worst": lambda: decimal(max(run.restart_costs, default=trace.final.cost)),
        **_of_round(run, len(trace.rounds) - 1),
        **_numbered("round", len(trace.rounds), partial(_of_round, run)),
    }


def _of_round(run: Run, index: int) -> Fields:
    step, clusters = run.trace.rounds[index], range(run.trace.k)

    def all_members() -> Value | str:
        found = [_members(run, np.flatnonzero(step.labels == cluster)) for cluster in clusters]
        values = [each for each in found if isinstance(each, Value)]
        return series(values) if len(values) == len(found) else _TOO_MANY

    return {
        "sse": lambda: decimal(step.sse),
        "cost": lambda: decimal(step.cost),
        "centers": lambda: series(_center(run, index, cluster) for cluster in clusters),
        "clusters": all_members,
        "sizes": lambda: series(whole(int((step.labels == at).sum())) for at in clusters),
        **_numbered("cluster", len(clusters), partial(_of_cluster, run, index)),
    }


def _of_cluster(run: Run, index: int, cluster: int) -> Fields:
    trace, step = run.trace, run.trace.rounds[index]
    members = np.flatnonzero(step.labels == cluster)
    state = (trace.points, step.labels, step.centers)
    names = list(map(_field_name, run.data.headings))
    return {
        "": lambda: _members(run, members),
        "size": lambda: whole(len(members)),
        "sse": lambda: decimal(cluster_sse(*state)[cluster]),
        "cost": lambda: decimal(cluster_costs(*state, trace.rules)[cluster]),
        "center": lambda: {
            **{name: partial(_center, run, index, cluster, at) for at, name in enumerate(names)},
            "": lambda: _center(run, index, cluster),
        },
    }


def _field_name(heading: str) -> str:
    """Return "pay_per_day" for "Pay (€) per day", in any script."""
    kept = (sign if category(sign)[0] in "LMN" or sign in "_-" else " " for sign in heading.lower())
    return "_".join("".join(kept).split())


_TOO_MANY = f"it would list more than {MOST_POINTS} points"


def _members(run: Run, indexes: "range | np.ndarray") -> Value | str:
    if len(indexes) > MOST_POINTS:
        return _TOO_MANY
    if names := run.data.names:
        return in_braces(word(names[at]) for at in indexes)
    rows = (run.data.points[at].tolist() for at in indexes)
    return in_braces(point(numeral(formatting.typed(each), each) for each in row) for row in rows)


def _center(run: Run, index: int, cluster: int, axis: int | None = None) -> Value:
    """Return a center after a round, or one of its coordinates, as exactly as reads well."""
    place = run.data.in_units(run.trace.centers_before(index + 1))[cluster].tolist()
    exact = exact_centers(run, index)
    written = list(map(formatting.plain, exact[cluster] if exact else place))
    coordinates = list(map(numeral, written, place))
    return point(coordinates) if axis is None else coordinates[axis]
