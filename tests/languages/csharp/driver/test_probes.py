import pytest

from codeferry.records.cases import Script
from codeferry.records.values import Handle, Items, Real

AWKWARD = """
using System; using System.Collections.Generic; using System.Linq;
class C {
    static readonly bool Flag = Environment.NewLine.Length > 0 ? true : false;
    int size = Flag ? 1 : 2;
    int Twice => size > 0 ? 2 * size : 0;
    static int Assigned(object o, string s) {
        if (!(o is int n) || !int.TryParse(s, out int m)) return -1;
        while (true) if (n-- < m) return n;
    }
    static string Chosen(int n) {
        switch (n) { case 1: case 2: goto case 3; case 3: return $"{(n > 2 ? n * n : -n):D2}"; }
        return n switch { < 0 => "low", > 9 when n % 2 == 0 => "even", _ => throw new ArgumentException() };
    }
    static int Counted(int[] items) {
        int Local(int x) => x + 1;
        int total = items?.Where(x => x > 0).Sum() ?? 0;
        foreach (int item in items) total += Local(item);
        return total;
    }
    static string Wrapped(int a, int b, double d) {
        long c = (long)a << 33; byte small = (byte)a; small++; small += 200;
        return $"{a + b} {a * b} {a << b} {a >>> b} {-a} {c * c - c}"
            + $" {(uint)a * 3} {(int)d} {small} {checked(b + 1)}";
    }
    static long Sum(int x) => x + 1;
    static long Product(int x) => (long)x * x * x;
    static long Step(int x) => ++x;
    static long Compound(int x) { int[] a = { x }; a[0] *= 2; return a[0]; }
    static long Narrow(int x) => (sbyte)x;
    static long Now() => DateTime.UtcNow.Ticks;
    static int Draw() => new Random().Next();
    static int Hash(string s) => s.GetHashCode();
    public void AddAll(int[] values) { foreach (int value in values) Add(value); }
    private int Add(int value) => size += value > 100 ? 0 : value;
}
"""
WRAPPING = [(a, b, Real(d)) for a in (-(2**31), -7, 2**31 - 1) for b in (-1, 33) for d in ("nan", "-1e30")]


def test_probes_change_no_result(load):
    def results(loaded):
        return [
            *(loaded.result("Wrapped", *each) for each in WRAPPING),
            *(loaded.result("Chosen", n) for n in (-1, 1, 3, 10)),
            loaded.result("Assigned", 5, "2"),
            loaded.result("Counted", Items("array", (3, -1))),
        ]

    assert results(load(AWKWARD, probes=False)) == results(load(AWKWARD))


@pytest.fixture(scope="module")
def loaded(load):
    return load(AWKWARD)


@pytest.mark.parametrize(
    ("function", "inputs"),
    [
        ("Assigned", [("x", "1"), (1, "x"), (5, "2")]),
        ("Chosen", [(-1,), (1,), (3,), (10,), (11,)]),
        ("Counted", [(Items("array", (3,)),)]),
    ],
)
def test_every_branch_that_is_counted_can_be_taken(loaded, function, inputs):
    taken = [set(loaded.call(function, *each).trace.branches[loaded.id(function)]) for each in inputs]
    assert set().union(*taken) == set(range(len(loaded.branches(function))))
    assert len({frozenset(each) for each in taken}) == len(inputs)


def test_initialisers_have_their_own_branches(loaded):
    assert loaded.branches("size.<init>") == [5, 5, 5]
    made = loaded.call("C.<init>()").trace.branches
    assert loaded.id("size.<init>") in made
    assert loaded.id("Flag.<init>") not in made
    assert len(loaded.call("C.Flag").trace.branches[loaded.id("Flag.<init>")]) == 2


@pytest.mark.parametrize(
    ("function", "safe", "overflowing"),
    [
        ("Sum", 5, 2**31 - 1),
        ("Product", 2**20, 2**22),
        ("Step", 5, 2**31 - 1),
        ("Compound", 2**29, 2**30),
        ("Narrow", -128, 128),
    ],
)
def test_overflow_is_noticed(loaded, function, safe, overflowing):
    assert [loaded.call(function, x).trace.overflowed for x in (safe, overflowing)] == [False, True]


def test_the_trace_says_what_a_script_took_from_its_environment(loaded):
    calls = loaded.call("Now"), loaded.call("Draw"), loaded.call("Hash", "a")
    assert [each.trace.environment for each in calls] == [("clock",), ("randomness",), ("identity",)]


def test_the_calls_that_a_private_function_receives_can_be_replayed(loaded):
    steps = loaded.step("C.<init>()"), loaded.step("AddAll", Items("array", (1, 2, 500)), on=Handle(0))
    snapshots = loaded.driver.calls([Script(steps)], [loaded.id("C.Add")])[loaded.id("C.Add")]
    assert sorted(each.outcomes[0].returned for each in loaded.driver.run(snapshots)) == [2, 4, 4]
