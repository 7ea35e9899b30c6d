import re
import textwrap

import pytest

from codeferry import CannotRunError
from tests.migration.harness import (
    CAPPED,
    DEPOSIT,
    FLOORED,
    IS_FREE,
    LABEL,
    Shop,
    changes,
    edit,
    rows,
    snapshot,
    statuses,
)
from tests.scripted_model import ScriptedModel


def test_two_clones_edit_rename_and_accept_and_a_third_reproduces_their_verdicts(shop, tmp_path):
    shop.git("init", "-qb", "main")
    shop.commit()

    def clone(name):
        shop.git("clone", "-q", ".", str(tmp_path / name))
        return Shop(tmp_path / name)

    first, second = clone("first"), clone("second")
    edit(first.prices, "return limit", "return limit - 1")
    first.accept("Prices.capped", "A cent under the cap is policy")
    first.commit()
    edit(second.prices, "def is_free", "def costs_nothing")
    edit(second.basket, 'return "filled"', 'return "full"')
    second.accept("Basket.label", "The wording changed")
    second.commit()
    for each in (first, second):
        shop.git("pull", "-q", "--no-rebase", "--no-edit", str(each.root), "main")

    third = clone("third")
    night = third.regress()
    assert night.succeeded()
    assert (
        night.run.target_commit
        == night.run.source_commit
        == third.git("rev-parse", "--short=12", "HEAD").strip()
    )
    assert {name: rows(night)[name].status for name in (CAPPED, LABEL, IS_FREE)} == {
        CAPPED: "accepted",
        LABEL: "accepted",
        IS_FREE: "verified",
    }
    assert rows(night)[DEPOSIT].status in ("verified", "unverified")
    with ScriptedModel(lambda asked: "") as model:
        again = third.migrate(strategy="model-first", model="scripted", base_url=model.url)
    assert (statuses(again), model.asked) == (statuses(night), [])
    assert "def is_free" not in third.prices.read_text()


def test_an_acceptance_lapses_when_either_side_changes(shop):
    edit(shop.prices, "return limit", "return limit - 1")
    shop.accept("Prices.capped", "Policy")
    edit(shop.prices, "return limit - 1", "return limit - 2")
    assert changes(shop.regress()) == {CAPPED: "newly failing"}

    edit(shop.prices, "return limit - 2", "return limit - 1")
    assert changes(shop.regress()) == {CAPPED: "newly accepted"}
    edit(shop.source / "shop/Prices.java", "cents > limit", "cents >= limit")
    assert rows(shop.regress())[CAPPED].status == "failed"


def test_a_verified_function_has_nothing_to_accept(shop):
    with pytest.raises(CannotRunError, match="is verified"):
        shop.accept("Prices.capped", "No reason")


def test_edits_outside_functions_and_new_files_survive_an_update(shop):
    shop.prices.write_text(shop.prices.read_text() + "\n\nVAT = 20  # mine\n")
    (shop.out / "src/shop/extra.py").write_text("ANSWER = 42\n")
    shop.basket.write_bytes(shop.basket.read_bytes().replace(b"\n", b"\r\n"))
    edit(shop.source / "shop/Prices.java", "cents == 0", "cents <= 0")

    report = shop.migrate()
    assert report.succeeded()
    assert {row.translator for row in report.functions} == {"rules"}
    assert "cents <= 0" in shop.prices.read_text()
    assert shop.prices.read_text().endswith("VAT = 20  # mine\n")
    assert (shop.out / "src/shop/extra.py").exists()


def test_a_moved_function_is_checked_where_it_is_and_not_created_again(shop):
    edit(shop.source / "shop/Prices.java", "return least;", "return least + 0;")
    definition = re.search(r"(?: *@staticmethod\n)?( *def floored.*?\n)\n+", shop.prices.read_text(), re.S)
    edit(shop.prices, definition[0], "")
    (shop.out / "src/shop/limits.py").write_text(textwrap.dedent(definition[1]))

    row = rows(shop.migrate())[FLOORED]
    assert (row.status, row.target.file) == ("verified", "src/shop/limits.py")
    assert "def floored" not in shop.prices.read_text()


def test_a_run_with_nothing_changed_changes_nothing(shop):
    shop.migrate(jobs=1, attempts=2)
    before = snapshot(shop.root)
    assert shop.migrate(attempts=2).notes == ("Nothing has changed.",)
    assert snapshot(shop.root) == before
