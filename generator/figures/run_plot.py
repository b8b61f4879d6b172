"""The plot of one run: regions, trails, points and centers."""

from collections.abc import Iterable
from functools import cached_property
from itertools import chain, groupby, repeat

import numpy as np

from ..clustering.starts import chances
from ..clustering.trace import Floats, Labels, Trace
from .axes import WIDTH, Axes
from .centers import center_layer, center_styles, origins
from .dots import Dots, arrange, name_layer
from .moments import Moment
from .regions import Polygon, gliding, outline, regions
from .scene import (
    UNSEEN,
    Frame,
    Node,
    Value,
    drawn_to,
    node,
    path,
    picture,
    shared,
    translate,
)

MOST_REGIONS = 16
MOST_SHARED_GROUPS = 40
# Halos show the chances of k-means++: their areas come in these sizes, up to this many points.
HALO_SIZES = 8
MOST_HALOS = 1_500


class RunPlot:
    """Its parts' names start with `prefix`, so that several can share a frame."""

    def __init__(self, trace: Trace, axes: Axes, dots: Dots, prefix: str = "") -> None:
        self.trace, self.axes, self.dots, self.prefix = trace, axes, dots, prefix
        stops = [trace.start.centers, *(step.centers for step in trace.rounds)]
        if trace.k == 1:
            stops = [trace.final.centers]
        self._routes = np.stack([axes.place_centers(centers) for centers in stops], axis=1)
        self._names, self._taken = name_layer(axes, dots, self._routes.reshape(-1, 2))
        self._trails = [
            shared(node("path", d=path(place for place, _ in groupby(route))))
            for route in self._routes.tolist()
        ]
        self._placed: dict[bytes, Frame] = {}
        self._last_regions: list[list[Polygon]] = []

    @property
    def _has_regions(self) -> bool:
        """Regions are true only where the plot shows every column."""
        return 1 < self.trace.k <= MOST_REGIONS and self.trace.points.shape[1] <= 2

    @cached_property
    def _has_halos(self) -> bool:
        return self.trace.start.method == "k-means++" and len(self.trace.points) <= MOST_HALOS

    def for_paper(self, shown: Iterable[Moment]) -> "RunPlot":
        """Return a plot for just these moments, if that needs far fewer elements."""
        if len(self.dots.groups) <= MOST_SHARED_GROUPS:
            return self
        dots = arrange(self.axes, [moment.labels for moment in shown if moment.labels is not None])
        return RunPlot(self.trace, self.axes, dots, self.prefix)

    def scene(self, label: str) -> Node:
        prefix, numbers = self.prefix, range(1, self.trace.k + 1)
        layers = []
        if self._has_regions:
            areas = (node("path", part=f"{prefix}region", data_c=number) for number in numbers)
            layers.append(node("g", *areas, class_="regions"))
        layers.append(self.axes.artwork)
        if self._has_halos:
            widths = (
                26 * (size / HALO_SIZES) ** 0.5 + 2 * self.dots.radius
                for size in range(1, HALO_SIZES + 1)
            )
            halos = (node("path", part=f"{prefix}halo", stroke_width=width) for width in widths)
            layers.append(node("g", *halos, class_="halos"))
        trails = (
            node("g", route, part=f"{prefix}trail", data_c=number)
            for number, route in enumerate(self._trails, 1)
        )
        layers += [
            node("g", *trails, class_="trails"),
            node("g", self._points(), part=f"{prefix}origins"),
            self._names,
            center_layer(self.trace.k, f"{prefix}center", self.dots.is_few),
        ]
        return picture(*layers, size=(WIDTH, self.axes.height), label=label, kind="plot")

    def _points(self) -> Node:
        if not self.dots.is_few:
            return self.dots.layer(f"{self.prefix}dots")
        points = (
            node(
                "g",
                node("circle", cx=x, cy=y, r=15, class_="spot"),
                node("path", part=f"{self.prefix}spoke", class_="spoke"),
                self.dots.marks[at],
                part=f"{self.prefix}dots",
                data_point=at,
            )
            for at, (x, y) in enumerate(self.dots.places.tolist())
        )
        return node("g", *points, class_="dots", style=f"--r:{self.dots.radius}px")

    def frame(self, moment: Moment) -> Frame:
        lengths = np.hypot(*np.diff(self._routes[:, : moment.moves + 1], axis=1).T).sum(axis=0)
        state: dict[str, Value] = {
            "dots.data-c": self.dots.clusters(moment.labels),
            "trail.stroke-dasharray": tuple(map(drawn_to, lengths.tolist())),
            **self._centers(moment.centers),
        }
        if self.dots.is_few:
            state["spoke.d"] = self._spokes(moment.centers, moment.labels)
        if self._has_halos:
            state["halo.d"] = self._halos(moment)
        return {self.prefix + key: value for key, value in state.items()}

    def _centers(self, centers: Floats) -> Frame:
        """Return all that depends only on the centers, which two moments in a row share."""
        if centers.tobytes() in self._placed:
            return self._placed[centers.tobytes()]
        styles = center_styles(self.axes, centers, self._taken)
        waiting = self._routes[len(centers) :, 0].tolist()
        state: dict[str, Value] = {
            "center.style": (*styles, *(translate(*place) + UNSEEN for place in waiting)),
            "origins.style": origins(self.axes, centers),
        }
        if self._has_regions:
            found = self._regions(centers) if len(centers) else []
            state["region.d"] = (*found, *[""] * len(waiting))
        self._placed[centers.tobytes()] = state
        return state

    def _regions(self, centers: Floats) -> list[str]:
        places = [(x, y) for x, y in self.axes.place_centers(centers).tolist()]
        found = regions(places, self.axes.box, self.trace.rules.distance)
        self._last_regions = list(map(gliding, found, chain(self._last_regions, repeat([]))))
        return list(map(outline, self._last_regions))

    def _spokes(self, centers: Floats, labels: Labels | None) -> tuple[str, ...]:
        if labels is None:
            return ("",) * len(self.dots.places)
        corners = [self.dots.places, self.axes.place_centers(centers)[labels]]
        if self.trace.rules.distance == "manhattan" and not self.axes.is_line:
            corners.insert(1, np.column_stack([corners[1][:, 0], corners[0][:, 1]]))
        return tuple(map(path, np.stack(corners, axis=1).round().tolist()))

    def _halos(self, moment: Moment) -> tuple[str, ...]:
        if moment.kind != "pick" or len(moment.centers) == self.trace.k:
            return ("",) * HALO_SIZES
        odds = chances(self.trace.points, moment.centers, self.trace.rules.distance)
        sizes = np.round(HALO_SIZES * odds / odds.max())
        return tuple(
            "".join(
                f"M{x} {y}h0"
                for x, y in self.dots.places[sizes == size].round().astype(int).tolist()
            )
            for size in range(1, HALO_SIZES + 1)
        )
