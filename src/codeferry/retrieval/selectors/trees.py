"""The exemplars nearest by tree edit distance, over the types of named nodes."""

import heapq
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from apted import APTED

from codeferry.languages.grammars import parse
from codeferry.retrieval.fingerprints import children_first
from codeferry.retrieval.selectors.protocol import Query


@dataclass(eq=False)
class _Tree:
    name: str
    children: list["_Tree"]


class TreeEdit:
    def __init__(self) -> None:
        self._trees: list[tuple[_Tree, Counter[str]]] = []

    def __call__(self, query: Query) -> Iterator[int]:
        """A distance is slow to compute, so a row waits under a lower bound until it is the nearest."""
        self._trees += (_tree(query.language, text) for text in query.texts[len(self._trees) :])
        tree, types = _tree(query.language, query.code)
        waiting = [(_lower_bound(types, self._trees[row][1]), True, row) for row in query.rows.tolist()]
        heapq.heapify(waiting)
        while waiting:
            _, is_bound, row = heapq.heappop(waiting)
            if is_bound:
                heapq.heappush(
                    waiting, (APTED(tree, self._trees[row][0]).compute_edit_distance(), False, row)
                )
            else:
                yield row


def _tree(language: str, code: str) -> tuple[_Tree, Counter[str]]:
    """The tree, and how many of its nodes have each type."""
    finished: list[_Tree | None] = []
    types: Counter[str] = Counter()
    for node, width in children_first(parse(language, code)):
        start = len(finished) - width
        tree = _Tree(node.type, [child for child in finished[start:] if child])
        finished[start:] = [tree if node.is_named else None]
        types[node.type] += node.is_named
    return tree, types


def _lower_bound(one: Counter[str], other: Counter[str]) -> int:
    return max((one - other).total(), (other - one).total())
