"""Everything that the generic player needs to show one view of an example."""

import base64
import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from .scene import Frame, Node
from .steps import Step, Table


@dataclass(frozen=True)
class Still:
    """A step as paper shows it."""

    plots: tuple[Node, ...]
    frame: Frame


@dataclass(frozen=True, kw_only=True)
class Film:
    kind: str  # the style sheet's name for the layout
    plots: tuple[Node, ...]
    steps: tuple[Step, ...]
    frames: tuple[Frame, ...]  # the whole state of the drawings at each step
    stills: Mapping[int, Still]  # by step
    charts: tuple[Node, ...] = ()
    code: Node | None = None
    gather: bool = False
    handles: tuple[str, ...] = ()  # the starting centers that a reader can move
    opening: int = 0  # the step that is shown first
    remarks: tuple[str, ...] = ()
    results: tuple[Table, ...] = ()
    # Further runs, as indexes into further frames, each of which holds only what it changes.
    more_frames: Sequence[Frame] = ()
    more_runs: Sequence[Sequence[int]] = ()
    extras: Mapping[str, object] = field(default_factory=dict)

    def frame(self, index: int) -> Frame:
        step = self.steps[index]
        return {**self.frames[index], "title.text": step.title, "caption.text": step.caption}

    @property
    def longest_caption(self) -> str:
        return max((step.caption for step in self.steps), key=len)

    def data(self) -> dict[str, object]:
        """Return the film for the script. Run 0 is the author's.

        A run lists how far each frame lies from the one before: mostly 1, which packs well.
        """
        whole = [self.frame(index) for index in range(len(self.steps))]
        changes = [
            {key: value for key, value in frame.items() if before.get(key) != value}
            for before, frame in zip([{}, *whole], whole, strict=False)
        ]
        own = len(self.more_frames)
        runs = [range(own, own + len(changes)), *self.more_runs]
        return {
            "frames": [*self.more_frames, *changes],
            "runs": [[b - a for a, b in pairwise([0, *run])] for run in runs],
            "opening": self.opening,
            **self.extras,
        }


def selection(count: int, most: int) -> list[int]:
    """Return which of `count` steps to show: the early ones, where most happens, and the last."""
    if count <= most:
        return list(range(count))
    chosen = [0]
    for place in range(1, most):
        chosen.append(max(chosen[-1] + 1, round((count - 1) * (place / (most - 1)) ** 4)))
    return chosen


def pack(data: object) -> str:
    """Return JSON, deflated and in base 64. Frames repeat so much that this is a tenth the size."""
    written = json.dumps(data, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    return base64.b64encode(zlib.compress(written.encode(), 8)).decode()
