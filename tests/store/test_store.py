import sqlite3
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from codeferry.records.candidates import Candidate
from codeferry.records.errors import CannotRunError
from codeferry.store import Store, database
from codeferry.store.schema import metadata


def test_records_outlive_the_process_and_keep_their_first_order(tmp_path):
    path = tmp_path / "odd ?% name" / "store.sqlite"
    shelf = Store(path).shelf("candidates", Candidate)
    shelf.put("b", Candidate("first"), subject="f")
    shelf.put("a", Candidate("second"), subject="f")
    shelf.put("b", Candidate("first, again"), subject="f")
    shelf.put("c", Candidate("other"), subject="g")

    reopened = Store(path)
    assert [each.code for each in reopened.shelf("candidates", Candidate).about("f")] == [
        "first, again",
        "second",
    ]
    assert reopened.shelf("others", Candidate).get("a") is None


def test_threads_share_a_store_in_memory():
    shelf = Store().shelf("numbers", int)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: shelf.put(str(number), number), range(1200)))
    assert sorted(shelf.get_all(map(str, range(2000))).values()) == list(range(1200))


def test_the_revisions_build_the_declared_schema(tmp_path):
    with database.on_disk(tmp_path / "store.sqlite").connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    assert (
        ScriptDirectory(Path(database.__file__).with_name("migrations")).get_current_head()
        == database.REVISION
    )


def test_a_newer_store_is_refused_untouched(tmp_path):
    path = tmp_path / "store.sqlite"
    Store(path).close()
    with sqlite3.connect(path) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(CannotRunError, match="newer codeferry"):
        Store(path)


def test_a_damaged_store_is_named(tmp_path):
    (tmp_path / "store.sqlite").write_text("not a database, but long enough to have a header")
    with pytest.raises(CannotRunError, match=r"store\.sqlite"):
        Store(tmp_path / "store.sqlite")
