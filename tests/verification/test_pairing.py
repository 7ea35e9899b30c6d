import pytest

from codeferry.languages import JAVA, PYTHON
from codeferry.records.errors import CannotRunError
from codeferry.verification.pairing import pair

SHOP = """
    public class Basket {
        public static final int MAX_ITEMS = 5;
        private String owner;
        public Basket() {}
        public Basket(String owner) { this.owner = owner; }
        public String getOwner() { return owner; }
        public int totalPrice() { return 0; }
        public int totalPrice(int discount) { return 0; }
        public boolean isEmpty() { return true; }
        public void checkOut() {}
        public static int roundUp(int cents) { return cents; }
        @Override public String toString() { return ""; }
    }
"""
PORT = """
    MAX_ITEMS = 5
    class Basket:
        def __init__(self, owner=None): self.owner = owner
        def total_price(self, discount=0): ...
        @property
        def empty(self): ...
        def pay(self): ...
        def __str__(self): ...
    def round_up(cents): ...
"""


def paired(lab, java, python, names=None, entry=None):
    pairing = pair(lab.read(JAVA, java)[1], lab.read(PYTHON, python)[1], names or {}, entry)
    return pairing, {function: symbol.name for function, symbol in pairing.symbols.functions.items()}


def test_functions_are_paired_across_conventions(lab):
    pairing, names = paired(lab, SHOP, PORT)
    assert names == {
        "Basket.MAX_ITEMS.<init>": "MAX_ITEMS",
        "Basket.<init>()": "Basket.__init__",
        "Basket.<init>(String)": "Basket.__init__",
        "Basket.getOwner()": "Basket.owner",
        "Basket.totalPrice()": "Basket.total_price",
        "Basket.totalPrice(int)": "Basket.total_price",
        "Basket.isEmpty()": "Basket.empty",
        "Basket.roundUp(int)": "round_up",
        "Basket.toString()": "Basket.__str__",
    }
    assert pairing.unpaired == ("Basket.checkOut()",)
    assert [name.partition(".")[2] for name in pairing.surplus] == ["Basket.pay()"]


def test_a_mapping_pairs_the_rest(lab):
    pairing, names = paired(lab, SHOP, PORT, {"Basket.checkOut": "pay"})
    assert (names["Basket.checkOut()"], pairing.unpaired, pairing.surplus) == ("Basket.pay", (), ())


def test_a_mapping_to_nothing_is_refused(lab):
    with pytest.raises(CannotRunError, match="settle"):
        paired(lab, SHOP, PORT, {"checkOut": "settle"})


@pytest.mark.parametrize("entry", ["solve", None])
def test_the_outermost_functions_pair_whatever_their_names(lab, entry):
    java = "static int area(int n) { return side(n) * side(n); } static int side(int n) { return n; }"
    _, names = paired(lab, java, "def solve(n): return helper(n)\ndef helper(n): return n * n", entry=entry)
    assert names == {"Main.area(int)": "solve"}


def test_a_main_pairs_with_a_script(lab):
    _, names = paired(
        lab, "public class App { public static void main(String[] a) {} }", "def main(): ...\nmain()"
    )
    assert names == {"App.main(String[])": "<module>"}
