"""Lists that are linked, fixed, frozen, or views of another."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, MutableSequence, Sequence
from typing import Any, NoReturn, TypeVar

from .arithmetic import checked
from .language import not_null

_Element = TypeVar("_Element")


def refuse_change(*_arguments: Any, **_options: Any) -> NoReturn:
    raise NotImplementedError


def changeable(items: _Element) -> _Element:
    """Refuse a read-only collection, even where the change would fail or do nothing."""
    return refuse_change() if getattr(items, "immutable", False) else items


class FixedList(list[_Element]):
    """A list whose items may be replaced, but whose length stays."""

    append = extend = insert = remove = pop = clear = __delitem__ = refuse_change

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (list(self),)


class FrozenList(FixedList[_Element]):
    """A list that cannot change, and so may be a key."""

    immutable = True
    sort = reverse = __setitem__ = refuse_change


class LinkedList(deque[_Element]):
    """A deque that also does what a list does."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and not isinstance(other, str) and list(self) == list(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __setitem__(self, index: Any, value: Any) -> None:
        if isinstance(index, slice):
            items = list(self)
            items[index] = value
            self.clear()
            self.extend(items)
        else:
            super().__setitem__(index, value)

    def pop(self, index: int = -1) -> _Element:
        item = self[index]
        del self[index]
        return item

    def sort(self, *, key: Any = None, reverse: bool = False) -> None:
        self[:] = sorted(self, key=key, reverse=reverse)


class ListLike(MutableSequence[_Element]):
    """A sequence that compares and sorts as a list does. A subclass says how it may change."""

    def __setitem__(self, index: Any, value: Any) -> None:
        raise NotImplementedError

    def __delitem__(self, index: Any) -> None:
        raise NotImplementedError

    def insert(self, index: int, value: _Element) -> None:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and not isinstance(other, str) and list(self) == list(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def sort(self, *, key: Any = None, reverse: bool = False) -> None:
        self[:] = sorted(self, key=key, reverse=reverse)


class ListView(ListLike[_Element]):
    """Another list, whose items may be replaced through this one but whose length may not change."""

    def __init__(self, items: Any) -> None:
        self._items: MutableSequence[_Element] = not_null(items)

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[_Element]:
        return iter(self._items)

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        self._items[index] = value


class ReadOnlyList(ListView[_Element]):
    """Another collection, which cannot be changed through this one."""

    immutable = True
    __setitem__ = pop = clear = extend = refuse_change


class SubList(ListLike[_Element]):
    """A stretch of another list. A change to it changes that list."""

    def __init__(self, items: MutableSequence[_Element], start: int, stop: int) -> None:
        if start < 0 or stop > len(items):
            raise IndexError(f"fromIndex = {start}" if start < 0 else f"toIndex = {stop}")
        if start > stop:
            raise ValueError(f"fromIndex({start}) > toIndex({stop})")
        self._items, self._places = items, range(start, stop)

    def __len__(self) -> int:
        return len(self._places)

    def __iter__(self) -> Iterator[_Element]:
        return map(self._items.__getitem__, self._places)

    def __getitem__(self, index: Any) -> Any:
        return self._items[self._places[index]]

    def __setitem__(self, index: Any, value: Any) -> None:
        if not isinstance(index, slice):
            self._items[self._places[index]] = value
            return
        places, before = self._places[index], len(self._items)
        self._items[places.start : places.stop] = value
        self._places = range(self._places.start, self._places.stop + len(self._items) - before)

    def __delitem__(self, index: Any) -> None:
        place = self._places[index] - self._places.start
        self[place : place + 1] = []

    def insert(self, index: int, value: _Element) -> None:
        self[index:index] = [value]

    def clear(self) -> None:
        self[:] = []


def without_none(items: Iterable[_Element]) -> Iterator[_Element]:
    return map(not_null, items)


def replace_at(items: MutableSequence[_Element], index: int, value: _Element) -> _Element:
    """Store an item, and give back the one that it replaces."""
    old, items[index] = changeable(items)[checked(index)], value
    return old


def remove_at(items: MutableSequence[_Element], index: int) -> _Element:
    return changeable(items).pop(checked(index))


def checked_gap(items: Collection[Any], index: int) -> int:
    if not 0 <= index <= len(items):
        raise IndexError(f"Index: {index}, Size: {len(items)}")
    return index


def insert_at(items: MutableSequence[_Element], index: int, value: _Element) -> None:
    changeable(items).insert(checked_gap(items, index), value)


def insert_all(items: MutableSequence[_Element], index: int, values: Collection[_Element]) -> bool:
    changeable(items)[checked_gap(items, index) : index] = list(values)
    return len(values) > 0


def index_of(items: Sequence[Any], sought: Any) -> int:
    return items.index(sought) if sought in items else -1


def last_index_of(items: Sequence[Any], sought: Any) -> int:
    return next((len(items) - back for back, item in enumerate(reversed(items), 1) if sought == item), -1)


def remove_last_of(items: MutableSequence[Any], sought: Any) -> bool:
    if (index := last_index_of(items, sought)) >= 0:
        del items[index]
    return index >= 0


def replace_each(items: MutableSequence[_Element], function: Callable[[_Element], _Element]) -> None:
    items[:] = [function(item) for item in items]


def swap(items: MutableSequence[Any], first: int, second: int) -> None:
    items[first], items[second] = changeable(items)[checked(second)], items[checked(first)]


def rotate(items: MutableSequence[Any], distance: int) -> None:
    rotated = deque(items)
    rotated.rotate(distance)
    items[:] = list(rotated)
