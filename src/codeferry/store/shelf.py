"""One kind of record in the store."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from threading import Lock
from typing import Generic, TypeVar

import msgspec
from sqlalchemy import ColumnElement, Connection, Engine, delete, select
from sqlalchemy.exc import OperationalError

from codeferry.records.errors import CannotRunError
from codeferry.store.schema import records

Record = TypeVar("Record")
KEYS_A_QUERY = 500


class Shelf(Generic[Record]):
    """Records by key. Writing is idempotent, and what is written survives a kill. Threads may share it."""

    def __init__(self, engine: Engine, lock: Lock, name: str, kind: type[Record]) -> None:
        self._engine = engine
        self._lock = lock
        self._name = name
        self._decoder = msgspec.json.Decoder(kind)

    def put(self, key: str, record: Record, *, subject: str = "") -> None:
        self.put_all({key: record}, subject=subject)

    def put_all(self, batch: Mapping[str, Record], *, subject: str = "") -> None:
        rows = [
            {"shelf": self._name, "key": key, "subject": subject, "body": _packed(record)}
            for key, record in batch.items()
        ]
        statement = import_module(f"sqlalchemy.dialects.{self._engine.name}").insert(records)
        upsert = statement.on_conflict_do_update(
            index_elements=["shelf", "key"], set_={"body": statement.excluded.body}
        )
        if rows:
            with self._connection() as connection:
                connection.execute(upsert, rows)

    def clear(self) -> None:
        with self._connection() as connection:
            connection.execute(delete(records).where(records.c.shelf == self._name))

    def get(self, key: str) -> Record | None:
        return self.get_all([key]).get(key)

    def get_all(self, keys: Iterable[str]) -> dict[str, Record]:
        wanted = list(keys)
        batches = (wanted[start : start + KEYS_A_QUERY] for start in range(0, len(wanted), KEYS_A_QUERY))
        return {
            key: record for some in batches for key, record in self._find(records.c.key.in_(some)).items()
        }

    def about(self, subject: str = "") -> list[Record]:
        """The records of one subject, in the order in which they were first written."""
        return list(self._find(records.c.subject == subject).values())

    def all(self) -> list[Record]:
        return list(self._find().values())

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        try:
            with self._lock, self._engine.begin() as connection:
                yield connection
        except OperationalError as error:
            cause = str(error.orig).splitlines()[0]
            raise CannotRunError(
                f"The store failed: {cause}. Mend that, and run again to go on from here."
            ) from error

    def _find(self, *conditions: ColumnElement[bool]) -> dict[str, Record]:
        query = select(records.c.key, records.c.body).where(records.c.shelf == self._name, *conditions)
        with self._connection() as connection:
            rows = connection.execute(query.order_by(records.c.number)).all()
        return {key: self._decoder.decode(zlib.decompress(body)) for key, body in rows}


def _packed(record: object) -> bytes:
    return zlib.compress(msgspec.json.encode(record), level=1)
