"""Helpers for the tests."""

import atexit
import os
import shutil
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import Any, cast

import pytest


class _Raising:
    """A mark's condition that fails the one test that has the mark."""

    def __init__(self, error: Exception) -> None:
        self._error = error

    def __bool__(self) -> bool:
        raise self._error


def rows_from(
    provide: Callable[[], Iterable[Any]], width: int | None, *, lists_are_rows: bool = True
) -> Iterable[Any]:
    """Arguments for `parametrize`, made on collection. Without a width, a row is one argument."""
    row_types = (tuple, list) if lists_are_rows else (tuple,)

    def make() -> list[Any]:
        try:
            rows = [row if isinstance(row, row_types) else (row,) for row in provide()]
        except Exception as error:
            return [
                pytest.param(
                    *[None] * (width or 1), marks=pytest.mark.skipif(cast(bool, _Raising(error)), reason="")
                )
            ]
        return [pytest.param(*row[:width]) if width else pytest.param(row) for row in rows]

    return _Later(make)


class _Later(Collection[Any]):
    """Items that are not made until they are needed."""

    def __init__(self, make: Callable[[], list[Any]]) -> None:
        self._make = make

    def __iter__(self) -> Iterator[Any]:
        return iter(self._make())

    def __len__(self) -> int:
        return len(self._make())

    def __contains__(self, item: object) -> bool:
        return item in self._make()

    def __add__(self, other: Iterable[Any]) -> "_Later":
        return _Later(lambda: [*self, *other])

    def __radd__(self, other: Iterable[Any]) -> "_Later":
        return _Later(lambda: [*other, *self])


def raised_by(action: Callable[[], object]) -> Exception | None:
    try:
        action()
    except Exception as error:
        return error
    return None


def has_in_any_order(actual: Iterable[Any], expected: Iterable[Any]) -> bool:
    left, wanted = list(actual), list(expected)
    return len(left) == len(wanted) and all(left.count(item) == wanted.count(item) for item in wanted)


def has_run(actual: Iterable[Any], expected: Iterable[Any]) -> bool:
    """Whether the expected items occur one after the other."""
    items, run = list(actual), list(expected)
    return any(items[start : start + len(run)] == run for start in range(len(items) + 1))


def has_in_order(actual: Iterable[Any], expected: Iterable[Any]) -> bool:
    """Whether the expected items occur in their order, with or without others between them."""
    rest = iter(actual)
    return all(item in rest for item in expected)


def only(items: Iterable[Any]) -> Any:
    (item,) = items
    return item


def root_cause(error: BaseException) -> BaseException | None:
    cause = error.__cause__
    return cause and (root_cause(cause) or cause)


def temporary_folder() -> Path:
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def new_file(folder: Path, name: str | None) -> Path:
    if name is None:
        handle, name = tempfile.mkstemp(dir=folder)
        os.close(handle)
    else:
        (folder / name).touch(exist_ok=False)
    return folder / name


def new_folder(folder: Path, *names: str) -> Path:
    made = folder.joinpath(*names)
    made.mkdir(parents=True)
    return made
