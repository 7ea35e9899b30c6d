"""What a selector is asked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from codeferry.retrieval.fingerprints import Fingerprints
from codeferry.retrieval.index import Flags, Index, Rows


@dataclass(frozen=True)
class Query:
    """Some code, and a pool as it stands. The pool only grows, so a selector may keep what it worked out.

    `costs` and `room` are in tokens, and `shots` is the most exemplars wanted.
    """

    language: str
    code: str
    fingerprints: Fingerprints
    shots: int
    room: int
    texts: Sequence[str]
    costs: NDArray[np.int32]
    allowed: Flags
    index: Index

    @property
    def rows(self) -> Rows:
        return np.flatnonzero(self.allowed).astype(np.int32)

    def best(self, scores: NDArray[np.floating]) -> Rows:
        """The allowed rows, from the highest of the pool's scores down."""
        rows = self.rows
        return rows[np.argsort(-scores[rows], kind="stable")]


class Selector(Protocol):
    def __call__(self, query: Query, /) -> Iterable[int]:
        """Allowed rows, best first. The pool takes them for as long as it has shots and room."""
