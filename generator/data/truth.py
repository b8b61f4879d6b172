"""The real classes of some points, and how well clusters match them."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

MAX_CLASSES = 30


class Truth(NamedTuple):
    names: tuple[str, ...]
    classes: NDArray[np.intp]  # for each point, an index into `names`

    @classmethod
    def of(cls, words: Sequence[str]) -> Self:
        """Words that differ only in letter case are one class. Whole numbers keep their order."""
        spelled: dict[str, str] = {}
        for word in dict.fromkeys(words):
            spelled.setdefault(word.casefold(), word)
        order = list(spelled)
        if all(map(str.isdecimal, order)):
            order.sort(key=float)
        index = {word: at for at, word in enumerate(order)}
        classes = np.array([index[word.casefold()] for word in words])
        return cls(tuple(spelled[word] for word in order), classes)

    def counts(self, labels: NDArray[Any]) -> tuple[list[int], NDArray[np.intp]]:
        """Return the clusters, and how many points of each class (a row) are in each (a column)."""
        clusters, columns = np.unique(labels, return_inverse=True)
        cells = self.classes * len(clusters) + columns
        counts = np.bincount(cells, minlength=len(self.names) * len(clusters))
        return clusters.tolist(), counts.reshape(len(self.names), -1)

    def agreement(self, labels: NDArray[Any]) -> float:
        """Return the adjusted Rand index. Noise counts as one more cluster."""
        _, counts = self.counts(labels)
        in_both, in_class, in_cluster, every = (
            int((sizes * (sizes - 1) // 2).sum())
            for sizes in (counts, counts.sum(axis=1), counts.sum(axis=0), counts.sum())
        )
        # Pairs of points, all times `every`, so that the arithmetic stays whole.
        by_chance = in_class * in_cluster
        room = every * (in_class + in_cluster) - 2 * by_chance
        return 2 * (every * in_both - by_chance) / room if room else 1.0
