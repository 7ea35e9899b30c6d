"""Combinations of functions, and values that may be absent."""

from collections.abc import Callable
from typing import Any, TypeVar

from .error_types import NoSuchElementError

_Present = TypeVar("_Present")


def identity(value: _Present) -> _Present:
    return value


def chained(first: Callable[..., Any], second: Callable[[Any], Any]) -> Callable[..., Any]:
    return lambda *arguments: second(first(*arguments))


def in_turn(first: Callable[..., Any], second: Callable[..., Any]) -> Callable[..., None]:
    def both(*arguments: Any) -> None:
        first(*arguments)
        second(*arguments)

    return both


def all_of(first: Callable[..., bool], second: Callable[..., bool]) -> Callable[..., bool]:
    return lambda *arguments: first(*arguments) and second(*arguments)


def any_of(first: Callable[..., bool], second: Callable[..., bool]) -> Callable[..., bool]:
    return lambda *arguments: first(*arguments) or second(*arguments)


def present(value: _Present | None, error: Callable[[], BaseException] | None = None) -> _Present:
    if value is None:
        raise error() if error else NoSuchElementError("No value present")
    return value


def or_else(value: _Present | None, default: _Present) -> _Present:
    return default if value is None else value


def or_else_get(value: _Present | None, default: Callable[[], _Present]) -> _Present:
    return default() if value is None else value


def if_present(value: _Present | None, function: Callable[[_Present], Any]) -> Any:
    return None if value is None else function(value)


def keep_if(value: _Present | None, test: Callable[[_Present], bool]) -> _Present | None:
    return value if value is not None and test(value) else None
