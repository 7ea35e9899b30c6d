"""A growing set of examples, searched by their source code."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from codeferry.retrieval.fingerprints import fingerprints
from codeferry.retrieval.index import Index
from codeferry.retrieval.selectors.protocol import Query, Selector

Item = TypeVar("Item")


@dataclass(frozen=True)
class Pick(Generic[Item]):
    """`coverage` is the share of the code's subtrees that this and the picks before it hold."""

    item: Item
    coverage: float


class Pool(Generic[Item]):
    """For one thread at a time."""

    def __init__(self, language: str, selector: Selector) -> None:
        self._language = language
        self._selector = selector
        self._items: list[Item] = []
        self._texts: list[str] = []
        self._costs = array("i")
        self._rows: dict[tuple[str, str], int] = {}
        self._index = Index()

    def add(self, name: str, code: str, item: Item, cost: int) -> None:
        """Takes the place of an item with the same name and code. `cost` is its size in tokens."""
        row = self._rows.setdefault((name, code), len(self._items))
        if row == len(self._items):
            self._texts.append(code)
            self._index.add(fingerprints(self._language, code).all)
        self._items[row : row + 1] = [item]
        self._costs[row : row + 1] = array("i", [cost])

    def select(self, name: str, code: str, shots: int, room: int) -> list[Pick[Item]]:
        """At most `shots` items within `room` tokens. A function is never shown its own translation."""
        costs = np.array(self._costs, np.int32)
        allowed = costs <= room
        if (name, code) in self._rows:
            allowed[self._rows[name, code]] = False
        wanted = fingerprints(self._language, code)
        if not (allowed.any() and wanted.subtrees):
            return []
        query = Query(self._language, code, wanted, shots, room, self._texts, costs, allowed, self._index)
        rows = _fitting(self._selector(query), query)
        subtrees = wanted.subtrees
        held = np.logical_or.accumulate(self._index.matrix(np.array(rows, np.int32), list(subtrees)))
        coverages = held @ np.array(list(subtrees.values())) / subtrees.total()
        return [Pick(self._items[row], float(share)) for row, share in zip(rows, coverages, strict=True)]


def _fitting(rows: Iterable[int], query: Query) -> list[int]:
    taken, room = [], query.room
    cheapest = query.costs.min()
    for row in rows:
        if query.costs[row] <= room:
            taken.append(row)
            room -= int(query.costs[row])
        if len(taken) == query.shots or room < cheapest:
            break
    return taken
