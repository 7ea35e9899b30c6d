"""CAST: the exemplars that together cover most of the code's subtrees."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from codeferry.retrieval.index import Flags, Rows
from codeferry.retrieval.selectors.protocol import Query
from codeferry.retrieval.selectors.text import by_levenshtein


@dataclass(frozen=True)
class Cast:
    """CAST-A with a `threshold` of coverage to stop at, and CAST-F without.

    With `recall`, the paper's t, only the t times k nearest by Levenshtein distance are compared.
    """

    threshold: float | None
    recall: float | None = None

    def __call__(self, query: Query) -> Iterator[int]:
        rows = self._candidates(query)
        matrix = query.index.matrix(rows, list(query.fingerprints))
        weights = np.array(list(query.fingerprints.values()), np.float32)
        for choice in greedy(matrix, weights, query.costs[rows], query.room, self.threshold):
            yield int(rows[choice])

    def _candidates(self, query: Query) -> Rows:
        if self.recall:
            return by_levenshtein(query)[: int(self.recall * query.shots)]
        rows = query.index.recall(list(query.fingerprints), query.allowed)
        # Ties go to the first, so let that be the shortest.
        return rows[np.argsort(query.costs[rows], kind="stable")]


def greedy(
    matrix: Flags, weights: NDArray[np.float32], costs: NDArray[np.int32], room: int, threshold: float | None
) -> Iterator[int]:
    """Rows by their marginal gain. With a threshold, it stops there or where no row adds anything."""
    holds, uncovered = matrix.astype(np.float32), weights.copy()
    free = np.ones(len(matrix), np.bool_)
    while (free := free & (costs <= room)).any():
        gains = np.where(free, holds @ uncovered, -1)
        best = int(gains.argmax())
        if threshold is not None and (gains[best] == 0 or 1 - uncovered.sum() / weights.sum() >= threshold):
            return
        yield best
        uncovered[matrix[best]] = 0
        free[best] = False
        room -= int(costs[best])
