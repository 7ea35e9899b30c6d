"""CAST: the exemplars that together cover most of the code's subtrees."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from codeferry.retrieval.index import Flags, Rows
from codeferry.retrieval.selectors.protocol import Query
from codeferry.retrieval.selectors.text import by_levenshtein

Weights: TypeAlias = NDArray[np.float64]
SUBTREES_A_CALL = 3


@dataclass(frozen=True)
class Cover:
    """A problem of coverage. `matrix` has a row for each exemplar, and a column for each fingerprint.

    A row's merit is the `worth` of the columns that it adds, for its `burden`. Coverage is counted in
    `subtrees`, and the room in `costs`.
    """

    matrix: Flags
    subtrees: Weights
    worth: Weights
    costs: NDArray[np.int32]
    burden: Weights

    def greedy(self, room: int, threshold: float | None) -> Iterator[int]:
        """Rows by their merit. With a threshold, it stops there or where no row adds anything."""
        uncovered = np.ones(len(self.worth), np.bool_)
        free = np.ones(len(self.matrix), np.bool_)
        while (free := free & (self.costs <= room)).any():
            merits = np.where(free, self.matrix[:, uncovered] @ self.worth[uncovered] / self.burden, -1)
            best = int(merits.argmax())
            coverage = self.subtrees[~uncovered].sum() / self.subtrees.sum()
            if threshold is not None and (merits[best] == 0 or coverage >= threshold):
                return
            yield best
            uncovered &= ~self.matrix[best]
            free[best] = False
            room -= int(self.costs[best])


@dataclass(frozen=True)
class Cast:
    """CAST-A with a `threshold` of coverage to stop at, and CAST-F without.

    With `recall`, the paper's t, it is the paper's procedure: plain gain, among the t times k nearest by
    Levenshtein distance. Without, it searches the index, covers calls too, values what few exemplars hold,
    and prefers short exemplars.
    """

    threshold: float | None
    recall: float | None = None

    def __call__(self, query: Query) -> Iterator[int]:
        rows, cover = _as_published(query, self.recall) if self.recall else _weighted(query)
        return (int(rows[choice]) for choice in cover.greedy(query.room, self.threshold))


def _as_published(query: Query, recall: float) -> tuple[Rows, Cover]:
    rows = by_levenshtein(query)[: int(recall * query.shots)]
    subtrees = query.fingerprints.subtrees
    counts = np.array(list(subtrees.values()), np.float64)
    matrix = query.index.matrix(rows, list(subtrees))
    return rows, Cover(matrix, counts, counts, query.costs[rows], np.ones(len(rows)))


def _weighted(query: Query) -> tuple[Rows, Cover]:
    wanted, index = query.fingerprints, query.index
    rows = index.recall(wanted.all, query.allowed)
    subtrees, calls = (np.array(list(each.values()), np.float64) for each in (wanted.subtrees, wanted.calls))
    worth = np.concatenate([subtrees, calls * SUBTREES_A_CALL]) * index.rarity(wanted.all)
    costs = query.costs[rows]
    # Dividing by the whole cost fills the prompt with scraps; its square root measured best.
    cover = Cover(
        index.matrix(rows, wanted.all),
        np.pad(subtrees, (0, len(calls))),
        worth,
        costs,
        np.sqrt(costs, dtype=np.float64),
    )
    return rows, cover
