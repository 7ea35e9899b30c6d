"""How long steps tell a person that they are getting on."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol


class Advance(Protocol):
    def __call__(self, amount: int = 1, /) -> None: ...


class Progress:
    """Shows nothing. The command line has one that draws bars."""

    @contextmanager
    def stage(self, title: str, total: int | None = None) -> Iterator[Advance]:
        yield lambda amount=1: None

    def note(self, text: str) -> None:
        pass
