# ruff: noqa: E501
import pytest

from codeferry.records.candidates import Refusal
from codeferry.records.verdicts import Category

TILL = {
    "shop/Till.java": """package shop;
        public class Till {
            private static final int BASE_FEE = 2;
            private int cashTotal = 7;
            private static int roundUp(int amount) { return amount + 1; }
            public int totalWithFee(int count) {
                if (count < 0) throw new IllegalArgumentException();
                return roundUp(cashTotal) + count * BASE_FEE;
            }
        }"""
}
TOTAL = "shop.Till.totalWithFee(int)"
CALL = "from shop.till import Till; print(Till().total_with_fee(3))"
REPLIES = {
    "as asked": "def total_with_fee(self, count):\n    return _round_up(self._cash_total) + count * _BASE_FEE",
    "indented": "import math\n    def total_with_fee(self, count):\n        return math.floor(14.5)",
    "in a class": "class Till:\n  def __init__(self): pass\n  def total_with_fee(self, count): return 14",
    "the source's names": "def totalWithFee(self, count):\n\treturn Till.roundUp(self.cashTotal) + count * BASE_FEE",
    "no receiver": "def total(count):\n    return 8 + count * 2",
    "only a body": "return 8 + count * 2",
    "missing imports": "def total_with_fee(self, count):\n    return math.ceil(len(deque(range(14))))",
    "another language's members": "def total_with_fee(self, count):\n    return 12 + [1, 2].contains('ab'.length() - 1) + [Integer.MAX_VALUE].size()",
    "helpers and a test": "def fee(n):\n    return 2 * n\ndef total_with_fee(self, count):\n    return 8 + fee(count)\nprint(fee(1))",
    "a helper method": "class Till:\n    def total_with_fee(self, count):\n        return self._all()\n    def _all(self):\n        return 14",
    "a long string": 'class Till:\n    def total_with_fee(self, count):\n        return len("""abcdefghi\n    """)',
}


@pytest.fixture(scope="module")
def till(migrate):
    return migrate(TILL)


@pytest.mark.parametrize("reply", REPLIES)
def test_code_is_fitted_into_its_slot(till, run, reply):
    candidate = till.skeleton.adopt(TOTAL, REPLIES[reply])
    assert run(till.skeleton.build(till.drafts | {TOTAL: candidate}), CALL) == "14\n"


@pytest.mark.parametrize("reply", ["the source's names", "missing imports", "only a body"])
def test_without_mending_slips_are_refused(till, reply):
    assert till.skeleton.adopt(TOTAL, REPLIES[reply], mend=False).category is Category.COMPILE_ERROR


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("def total_with_fee(self, count:\n    return 1", "SyntaxError"),
        ("def total_with_fee(self, count):\n    return discount", "'discount' is not defined"),
        ("", "does not define total_with_fee"),
    ],
)
def test_code_that_cannot_run_is_a_compile_error(till, code, reason):
    refusal = till.skeleton.adopt(TOTAL, code)
    assert isinstance(refusal, Refusal)
    assert refusal.category is Category.COMPILE_ERROR
    assert reason in refusal.reason


def test_an_import_that_fails_costs_only_its_function(till, run):
    candidate = till.skeleton.adopt(TOTAL, "import absent\ndef total_with_fee(self, n):\n    return absent.x")
    project = till.skeleton.build(till.drafts | {TOTAL: candidate})
    assert run(project, "from shop.till import Till; print(Till()._cash_total)") == "7\n"


def test_an_initialiser_is_adopted_under_any_name(till, run):
    unit = "shop.Till.cashTotal.<init>"
    candidate = till.skeleton.adopt(unit, "cashTotal = 17")
    assert run(till.skeleton.build(till.drafts | {unit: candidate}), CALL) == "24\n"


def test_a_slot_shows_what_is_in_reach(till):
    slot = till.skeleton.slot(TOTAL)
    assert (slot.name, slot.signature) == (
        "Till.total_with_fee",
        "def total_with_fee(self, count: int) -> int:",
    )
    for expected in (
        "_BASE_FEE: int",
        "def _round_up(amount: int) -> int: ...",
        "_cash_total: int",
        "ValueError",
    ):
        assert expected in slot.context
