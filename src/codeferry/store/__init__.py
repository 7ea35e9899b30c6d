"""The memory of a migration: all that cost time or money, written as it arrives."""

from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock
from typing import TypeVar

from codeferry.store import database
from codeferry.store.shelf import Shelf

Record = TypeVar("Record")


@dataclass(frozen=True)
class Address:
    """One migration's `room` in a PostgreSQL database, which may hold many."""

    url: str = field(repr=False)
    room: str


class Store:
    """Without a place, nothing outlives the process."""

    def __init__(self, place: Path | Address | None = None) -> None:
        self._prefix = ""
        match place:
            case Address(url, room):
                self._engine, self._prefix = database.on_server(url), f"{room}/"
            case Path():
                self._engine = database.on_disk(place)
            case None:
                self._engine = database.in_memory()
        self._lock = Lock()

    def shelf(self, name: str, kind: type[Record]) -> Shelf[Record]:
        """The name and the record's JSON form are part of the stored format."""
        return Shelf(self._engine, self._lock, self._prefix + name, kind)

    def close(self) -> None:
        self._engine.dispose()
