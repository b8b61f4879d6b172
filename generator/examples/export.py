"""An example as JSON, at full precision, for `stepnotes trace --json`."""

import msgspec

from ..clustering.cost import cluster_sse
from ..clustering.distance import distances
from .solved import ChooseK, Example, Exercise, Hierarchy, Painting, Replay, Run, View

MOST_DISTANCES = 50  # points, in a round's table of distances

Json = dict[str, object]


def as_json(example: Example) -> str:
    return msgspec.json.encode(_of_example(example)).decode()


def _of_example(example: Example) -> Json:
    match example:
        case Replay() if example.choices:
            views = [{"choice": view.choice, **_of_view(view)} for view in example.views]
            return {"choices": dict(example.choices), "views": views}
        case Replay():
            return _of_view(example.views[0])
        case Exercise():
            return {"problems": [_of_run(run) for run in example.problems]}
        case ChooseK():
            return {"best_k": example.best_k, "runs": [_of_run(run) for run in example.runs]}
        case Hierarchy():
            return {"points": example.data.points.tolist(), "merges": example.merges}
        case Painting():
            bits = {"bits_before": example.bits_before, "bits_after": example.bits_after}
            sizes = {"size": example.size, "original_size": example.original_size}
            return _of_run(example.run) | sizes | bits


def _of_view(view: View) -> Json:
    if len(view.runs) == 1:
        return _of_run(view.runs[0])
    return {"runs": [{"label": run.label, **_of_run(run)} for run in view.runs]}


def _of_run(run: Run) -> Json:
    data, trace, final = run.data, run.trace, run.trace.final
    found = run.silhouettes
    where_given = {
        "names": data.names,
        "columns": data.columns,
        "restart_costs": run.restart_costs,
        "silhouette_sample": found and len(found.points) < len(data.points) and len(found.points),
    }
    return {
        "points": data.points.tolist(),
        "start": data.in_units(trace.start.centers).tolist(),
        "rounds": [_of_round(run, index) for index in range(len(trace.rounds))],
        "labels": final.labels.tolist(),
        "centers": data.in_units(final.centers).tolist(),
        "sse": final.sse,
        "cluster_sse": cluster_sse(trace.points, final.labels, final.centers).tolist(),
        "cost": final.cost,
        "silhouette": found and found.mean,
        "optimum": run.optimum,
        "stopped": trace.stopped,
        **{key: value for key, value in where_given.items() if value},
    }


def _of_round(run: Run, index: int) -> Json:
    trace, step = run.trace, run.trace.rounds[index]
    fields: Json = {
        # Written at once: as lists, the labels of a long run would take eight times the memory.
        "labels": msgspec.Raw(msgspec.json.encode(step.labels.tolist())),
        "centers": run.data.in_units(step.centers).tolist(),
        "sse": step.sse,
        "cost": step.cost,
    }
    if len(trace.points) <= MOST_DISTANCES:
        apart = distances(trace.points, trace.centers_before(index), trace.rules.distance)
        fields["distances"] = apart.tolist()
    return fields
