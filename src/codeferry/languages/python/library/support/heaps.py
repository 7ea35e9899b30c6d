"""A priority queue with the interface of a deque."""

import heapq
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any, TypeVar

from .language import not_null
from .ordering import _Ordering, compare

_Queued = TypeVar("_Queued")


class Heap(Collection[_Queued]):
    """The least item is at the left. Of equal items, the one nearer the top of the heap stays there."""

    def __init__(self, items: Iterable[_Queued] = (), order: _Ordering | None = None) -> None:
        self.order = order
        self._items: list[Any] = list(items)
        self._heapify()

    def __contains__(self, item: object) -> bool:
        return item in self._items

    def __iter__(self) -> Iterator[_Queued]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, index: int) -> Any:
        return self._items[index]

    def append(self, item: _Queued) -> None:
        if self.order is None:
            heapq.heappush(self._items, not_null(item))
        else:
            self._items.append(not_null(item))
            self._raise(len(self._items) - 1)

    def extend(self, items: Iterable[_Queued]) -> None:
        for item in items:
            self.append(item)

    def popleft(self) -> Any:
        # Equal numbers or strings cannot be told apart, so it does not matter that heapq reorders them.
        if self.order is None and type(self._items[0]) in (int, float, str):
            return heapq.heappop(self._items)
        return self._remove_at(0)

    def remove(self, item: _Queued) -> None:
        self._remove_at(self._items.index(item))

    def remove_if(self, test: Callable[[_Queued], bool]) -> None:
        self._items = [item for item in self._items if not test(item)]
        self._heapify()

    def clear(self) -> None:
        self._items.clear()

    def _heapify(self) -> None:
        for index in reversed(range(len(self._items) // 2)):
            self._sink(index)

    def _remove_at(self, index: int) -> Any:
        removed, last = self._items[index], self._items.pop()
        if index < len(self._items):
            self._items[index] = last
            if self._sink(index) == index:
                self._raise(index)
        return removed

    def _raise(self, index: int) -> None:
        items, order = self._items, self.order or compare
        item = items[index]
        while index > 0 and order(item, items[parent := (index - 1) // 2]) < 0:
            items[index], index = items[parent], parent
        items[index] = item

    def _sink(self, index: int) -> int:
        items, order = self._items, self.order or compare
        item, size = items[index], len(items)
        while (child := 2 * index + 1) < size:
            if child + 1 < size and order(items[child], items[child + 1]) > 0:
                child += 1
            if order(item, items[child]) <= 0:
                break
            items[index], index = items[child], child
        items[index] = item
        return index
