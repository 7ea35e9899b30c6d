"""Iterators that can look ahead, and remove what they last gave."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, MutableSequence, MutableSet
from typing import Any, TypeVar

from .error_types import ConcurrentModificationError, IllegalStateError, NoSuchElementError
from .lists import changeable, checked_gap, refuse_change

_Given = TypeVar("_Given")


class Cursor(Iterator[_Given]):
    """An iterator that a subclass defines by `has_next` and `next`."""

    def __next__(self) -> _Given:
        if not self.has_next():
            raise StopIteration
        return self.next()

    def has_next(self) -> bool:
        raise NotImplementedError

    def next(self) -> _Given:
        raise NotImplementedError

    def remove(self) -> None:
        raise NotImplementedError("remove")

    def has_previous(self) -> bool:
        return self.next_index() > 0

    def next_index(self) -> int:
        raise NotImplementedError


class ListCursor(Cursor[_Given]):
    """Moves either way through a list, and raises once something else has changed its length."""

    def __init__(self, items: MutableSequence[_Given], position: int = 0) -> None:
        self.position = checked_gap(items, position)
        self._items, self._length = items, len(items)
        self._last: int | None = None

    def has_next(self) -> bool:
        return self.position != len(self._items)

    def next(self) -> _Given:
        return self._step(self.position, 1)

    def next_index(self) -> int:
        return self.position

    def previous(self) -> _Given:
        return self._step(self.position - 1, -1)

    def remove(self) -> None:
        index = self._current()
        del self._items[index]
        self._resume(index)

    def set(self, value: _Given) -> None:
        self._items[self._current()] = value

    def add(self, value: _Given) -> None:
        self._unchanged().insert(self.position, value)
        self._resume(self.position + 1)

    def _step(self, index: int, stride: int) -> _Given:
        if not 0 <= index < len(self._unchanged()):
            raise NoSuchElementError
        self._last, self.position = index, self.position + stride
        return self._items[index]

    def _current(self) -> int:
        changeable(self._unchanged())
        if self._last is None:
            raise IllegalStateError
        return self._last

    def _unchanged(self) -> MutableSequence[_Given]:
        if len(self._items) != self._length:
            raise ConcurrentModificationError
        return self._items

    def _resume(self, position: int) -> None:
        self.position, self._last, self._length = position, None, len(self._items)


class BackwardCursor(ListCursor[_Given]):
    def __init__(self, items: MutableSequence[_Given]) -> None:
        super().__init__(items, len(items))

    def has_next(self) -> bool:
        return self.position > 0

    def next(self) -> _Given:
        return self.previous()


class _LookaheadCursor(Cursor[_Given]):
    """Walks any iterable. To go on after a removal, it sets the remaining items aside."""

    def __init__(self, items: Any, rest: Iterator[_Given]) -> None:
        self._items, self._rest = items, rest
        self._ahead: deque[_Given] = deque()
        self._given: list[_Given] = []
        self._kept, self._set_aside = 0, False

    def has_next(self) -> bool:
        try:
            if not self._ahead:
                self._ahead.append(next(self._rest))
        except StopIteration:
            return False
        except RuntimeError as error:
            if type(error) is RuntimeError and "during iteration" in str(error):
                raise ConcurrentModificationError from None
            raise
        return True

    def next(self) -> _Given:
        if not self.has_next():
            raise NoSuchElementError
        self._given, self._kept = [self._ahead.popleft()], self._kept + 1
        return self._given[0]

    def remove(self) -> None:
        if not hasattr(changeable(self._items), "remove"):
            refuse_change()
        if not self._given:
            raise IllegalStateError
        self._kept -= 1
        if isinstance(self._items, MutableSet) and not self._set_aside:
            self._ahead.clear()
            self._rest = self._remainder(self._kept)
        else:
            self._ahead.extend(self._rest)
        self._items.remove(self._given.pop())

    def _remainder(self, start: int) -> Iterator[_Given]:
        """It copies only if the walk goes on, so that taking the first member of a set stays cheap."""
        self._set_aside = True
        yield from list(self._items)[start:]


def cursor(items: Iterable[_Given]) -> Cursor[_Given]:
    iterator = iter(items)
    if isinstance(iterator, Cursor):
        return iterator
    if isinstance(items, MutableSequence) and not getattr(items, "immutable", False):
        return ListCursor(items)
    return _LookaheadCursor(items, iterator)


class IterableOf(Iterable[_Given]):
    def __init__(self, new_iterator: Callable[[], Iterator[_Given]]) -> None:
        self._new_iterator = new_iterator

    def __iter__(self) -> Iterator[_Given]:
        return self._new_iterator()
