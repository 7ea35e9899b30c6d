"""Opening the database, and bringing its schema up to date."""

from pathlib import Path

from sqlalchemy import URL, Connection, Engine, StaticPool, create_engine, inspect, text
from sqlalchemy.exc import DatabaseError

from codeferry.records.errors import CannotRunError
from codeferry.store.schema import metadata

REVISION = "1"


def in_memory() -> Engine:
    engine = create_engine("sqlite://", poolclass=StaticPool, connect_args={"check_same_thread": False})
    metadata.create_all(engine)
    return engine


def on_disk(path: Path) -> Engine:
    path.parent.mkdir(parents=True, exist_ok=True)
    engine = create_engine(URL.create("sqlite", database=str(path)), connect_args={"timeout": 60})
    try:
        with engine.begin() as connection:
            connection.execute(text("PRAGMA journal_mode=WAL"))
            if _revision(connection) != REVISION:
                _upgrade(connection, path)
    except DatabaseError as error:
        raise CannotRunError(f"Cannot open the store {path}: {error.orig}.") from error
    return engine


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def _upgrade(connection: Connection, path: Path) -> None:
    # Alembic is slow to import, and most runs find the schema current.
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "codeferry.store:migrations")
    # The SQLite driver leaves schema changes outside transactions, so a kill could leave half of one.
    connection.execute(text("BEGIN IMMEDIATE"))
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        raise CannotRunError(
            f"The store {path} was written by a newer codeferry. Upgrade to open it."
        ) from error
