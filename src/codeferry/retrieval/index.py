"""An inverted index from fingerprint to the texts that hold it."""

import math
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Rows: TypeAlias = NDArray[np.int32]
Flags: TypeAlias = NDArray[np.bool_]

ALL_ROWS_UP_TO = 1000
POSTINGS_READ = 40_000
BEST_ROWS = 300


class Index:
    """Rows are numbered as they are added, which keeps each list of holders sorted."""

    def __init__(self) -> None:
        self._holders: defaultdict[bytes, array[int]] = defaultdict(lambda: array("i"))
        self.size = 0

    def add(self, fingerprints: Iterable[bytes]) -> None:
        for fingerprint in fingerprints:
            self._holders[fingerprint].append(self.size)
        self.size += 1

    def matrix(self, rows: Rows, fingerprints: Sequence[bytes]) -> Flags:
        """The co-occurrence matrix: whether each of the rows holds each of the fingerprints."""
        matrix = np.zeros((len(rows), len(fingerprints)), np.bool_)
        for column, holders in enumerate(map(self._rows, fingerprints)):
            if len(holders):
                matrix[:, column] = holders.take(holders.searchsorted(rows), mode="clip") == rows
        return matrix

    def rarity(self, fingerprints: Sequence[bytes]) -> NDArray[np.float64]:
        """Inverse document frequency, which is above zero for all."""
        return np.array([math.log((self.size + 2) / (len(self._rows(each)) + 1)) for each in fingerprints])

    def recall(self, fingerprints: Sequence[bytes], allowed: Flags) -> Rows:
        """The allowed rows that are worth comparing, in a time that hardly grows with their number.

        Nearly every row holds the common fingerprints, so only the rare ones are counted. One holder of
        each is kept as well, so that whatever the pool can cover stays within reach.
        """
        if self.size <= ALL_ROWS_UP_TO:
            return np.flatnonzero(allowed).astype(np.int32)
        rarest_first = sorted(filter(len, map(self._rows, fingerprints)), key=len)
        if not rarest_first:
            return np.flatnonzero(allowed)[:BEST_ROWS].astype(np.int32)
        read = np.searchsorted(np.cumsum([len(holders) for holders in rarest_first]), POSTINGS_READ) + 1
        counts = np.bincount(np.concatenate(rarest_first[:read]), minlength=self.size) * allowed
        found = np.flatnonzero(counts)
        best = found[np.argsort(-counts[found], kind="stable")[:BEST_ROWS]]
        some = (holders[: POSTINGS_READ // 20] for holders in rarest_first)
        spokesmen = [holders[counts[holders].argmax()] for holders in some]
        rows = np.union1d(best, spokesmen).astype(np.int32)
        return rows[allowed[rows]]

    def _rows(self, fingerprint: bytes) -> Rows:
        return np.frombuffer(self._holders.get(fingerprint, b""), np.int32)
