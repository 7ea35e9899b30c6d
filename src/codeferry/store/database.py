"""Opening the database, and bringing its schema up to date."""

from pathlib import Path

from sqlalchemy import URL, Connection, Engine, StaticPool, create_engine, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DatabaseError

from codeferry.records.errors import CannotRunError
from codeferry.store.schema import metadata

REVISION = "1"
_SCHEMA_LOCK = 0xC0DEFE44


def in_memory() -> Engine:
    engine = create_engine("sqlite://", poolclass=StaticPool, connect_args={"check_same_thread": False})
    metadata.create_all(engine)
    return engine


def on_disk(path: Path) -> Engine:
    path.parent.mkdir(parents=True, exist_ok=True)
    engine = create_engine(URL.create("sqlite", database=str(path)), connect_args={"timeout": 60})
    # The SQLite driver leaves schema changes outside transactions, so a kill could leave half of one.
    return _current(engine, str(path), opening="PRAGMA journal_mode=WAL", exclusion="BEGIN IMMEDIATE")


def on_server(address: str) -> Engine:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgresql", "postgres"):
        raise CannotRunError("`store` must be a URL such as postgresql://user@host/database.")
    try:
        engine = create_engine(url.set(drivername="postgresql+psycopg"), pool_pre_ping=True)
    except ModuleNotFoundError as error:
        raise CannotRunError("A PostgreSQL store needs the `cluster` extra. Install it.") from error
    exclusion = f"SELECT pg_advisory_xact_lock({_SCHEMA_LOCK})"
    return _current(engine, url.set(query={}).render_as_string(), opening="SELECT 1", exclusion=exclusion)


def _current(engine: Engine, name: str, *, opening: str, exclusion: str) -> Engine:
    """`exclusion` keeps other processes out while the schema changes."""
    try:
        with engine.begin() as connection:
            connection.execute(text(opening))
            if _revision(connection) != REVISION:
                connection.execute(text(exclusion))
                _upgrade(connection, name)
    except DatabaseError as error:
        raise CannotRunError(f"Cannot open the store {name}: {str(error.orig).splitlines()[0]}.") from error
    return engine


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def _upgrade(connection: Connection, name: str) -> None:
    # Alembic is slow to import, and most runs find the schema current.
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "codeferry.store:migrations")
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        raise CannotRunError(
            f"The store {name} was written by a newer codeferry. Upgrade to open it."
        ) from error
