"""The memory of a migration: all that cost time or money, written as it arrives."""

from pathlib import Path
from threading import Lock
from typing import TypeVar

from codeferry.store import database
from codeferry.store.shelf import Shelf

Record = TypeVar("Record")


class Store:
    """Without a path, nothing outlives the process."""

    def __init__(self, path: Path | None = None) -> None:
        self._engine = database.on_disk(path) if path else database.in_memory()
        self._lock = Lock()

    def shelf(self, name: str, kind: type[Record]) -> Shelf[Record]:
        """The name and the record's JSON form are part of the stored format."""
        return Shelf(self._engine, self._lock, name, kind)

    def close(self) -> None:
        self._engine.dispose()
