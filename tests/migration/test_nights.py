import shutil
from xml.etree import ElementTree

from tests.migration.harness import (
    CAPPED,
    DEPOSIT,
    FLOORED,
    IS_FREE,
    LABEL,
    changes,
    edit,
    rows,
    snapshot,
    statuses,
)


def test_five_nights_are_each_classed_rightly_and_no_edit_is_lost(shop):
    java_prices, java_basket = shop.source / "shop/Prices.java", shop.source / "shop/Basket.java"
    assert shop.regress(budget=2).succeeded()

    edit(java_prices, "cents == 0", "cents <= 0")
    night = shop.regress()
    assert (changes(night), night.succeeded()) == ({IS_FREE: "stale"}, False)
    assert shop.migrate().succeeded()
    assert "cents <= 0" in shop.prices.read_text()

    edit(shop.prices, "return limit", "return limit - 1")
    night = shop.regress()
    assert (changes(night), night.succeeded()) == ({CAPPED: "newly failing"}, False)
    assert rows(night)[DEPOSIT].blocked_on == (CAPPED,)
    junit = ElementTree.parse(shop.out / ".codeferry/junit.xml")
    assert CAPPED in [case.get("name") for case in junit.findall(".//testcase[failure]")]
    night = shop.regress()
    assert (changes(night), night.succeeded()) == ({CAPPED: "still failing"}, False)

    edit(shop.prices, "return limit - 1", "return min(cents, limit)")
    night = shop.regress()
    assert (changes(night), night.succeeded()) == ({CAPPED: "fixed"}, True)

    edit(shop.basket, 'return "filled"', 'return "fill" + "ed"')
    edit(java_basket, 'return "empty"', 'return "nothing yet"')
    assert changes(shop.regress()) == {LABEL: "conflict"}
    conflict = rows(shop.migrate())[LABEL]
    assert (conflict.change, conflict.status) == ("conflict", "failed")
    assert '"fill" + "ed"' in shop.basket.read_text()
    assert "nothing yet" not in shop.basket.read_text()
    shop.git("apply", "--directory=port", str(shop.out / conflict.patch))
    assert shop.migrate().succeeded()

    edit(shop.prices, "return least", 'return least - __import__("os").urandom(1)[0] % 2')
    night = shop.regress()
    assert (changes(night), night.succeeded()) == ({FLOORED: "flaky"}, False)
    assert "min(cents, limit)" in shop.prices.read_text()


def test_an_old_fault_that_a_fresh_case_exposes_is_newly_found_and_its_case_is_kept(shop):
    cases = shop.out / "migration/cases/shop/Prices.java.jsonl"
    cases.write_text("".join(line for line in cases.open() if not (IS_FREE in line and '"case":' in line)))
    edit(shop.prices, "cents == 0", "cents != 0")
    assert IS_FREE not in changes(shop.regress())

    code = shop.prices.read_text()
    assert changes(shop.regress(budget=5)) == {IS_FREE: "newly found"}
    assert changes(shop.regress()) == {IS_FREE: "still failing"}
    assert shop.prices.read_text() == code


def test_a_pass_that_comes_from_deleted_cases_is_shown_as_such(shop):
    edit(shop.prices, "cents == 0", "cents != 0")
    shop.regress()
    cases = shop.out / "migration/cases/shop/Prices.java.jsonl"
    cases.write_text("".join(line for line in cases.open() if not (IS_FREE in line and '"case":' in line)))
    night = shop.regress()
    assert changes(night) == {IS_FREE: "passes on changed cases"}
    assert rows(night)[IS_FREE].status == "unverified"


def test_functions_added_to_and_removed_from_the_source_are_named(shop):
    edit(shop.source / "shop/Prices.java", "isFree", "costsNothing")
    night = shop.regress()
    assert changes(night) == {"shop.Prices.costsNothing(int)": "added"}
    assert (night.removed, night.succeeded()) == ((IS_FREE,), False)


def test_stored_cases_still_run_when_the_source_and_the_store_are_gone(shop):
    shutil.rmtree(shop.source)
    shutil.rmtree(shop.out / ".codeferry")
    before = snapshot(shop.out)
    assert set(statuses(shop.regress(budget=5)).values()) == {"verified"}
    assert snapshot(shop.out) == before

    edit(shop.prices, "return least", "return 0")
    assert changes(shop.regress()) == {FLOORED: "newly failing"}


def test_one_function_can_be_checked_alone(shop):
    edit(shop.prices, "return least", "return 0")
    edit(shop.prices, "cents == 0", "cents != 0")
    assert statuses(shop.regress(only=("Prices.floored",))) == {FLOORED: "failed"}
