import pytest

from codeferry.records.cases import Script
from codeferry.records.values import Handle, Items, Real

BRANCHES = """
import java.io.*; import java.util.*; import java.util.function.*;
class C {
    enum E { A, B }
    static final boolean FLAG = System.lineSeparator().isEmpty() ? true : "".isEmpty();
    static final IntPredicate POSITIVE =
        x -> x > 0;
    static final int LIMIT = 3;
    int size = FLAG ? 1 : 2;
    C() {}
    C(int n) {
        if (n > 0) size = n;
    }
    static int text(String s) { switch (s) { case "Aa": case "BB": return 1; default: return 0; } }
    static int complete(E e) { return switch (e) { case A -> 1; case B -> 2; }; }
    static void asserting(int n) { assert n > 0 && n < 9; }
    static int closing(Reader r) throws IOException { try (Reader in = r) { return in.read(); } }
    static int last(int[] a) {
        try {
            return a[0];
        } finally {
            if (a.length > 1) a[1] = 0;
        }
    }
    static long count(List<Integer> items) {
        return items.stream()
            .filter(x -> x > 0).count();
    }
    static boolean positive(int x) { return POSITIVE.test(x); }
}
"""


@pytest.fixture
def loaded(load):
    return load(BRANCHES)


@pytest.mark.parametrize(
    ("function", "count"), [("text", 3), ("complete", 3), ("asserting", 1), ("closing", 1), ("last", 3)]
)
def test_branches_that_the_compiler_made_are_not_counted(loaded, function, count):
    assert len(loaded.branches(function)) == count


def test_a_lambda_counts_toward_the_function_around_it(loaded):
    assert loaded.branches("count") == [25, 27, 27, 27]
    taken = [loaded.call("count", Items("list", items)).trace.branches for items in ((), (1,), (1, -1))]
    assert [len(each[loaded.id("count")]) for each in taken] == [1, 3, 4]


def test_field_initialisers_have_their_own_branches_once(loaded):
    assert loaded.branches("size.<init>") == [9, 9, 9]
    assert loaded.branches("C.<init>(int)") == [11, 12, 12]
    assert set(loaded.call("C.<init>(int)", 1).trace.branches) == {"C.<init>(int)", "C.size.<init>"}


def test_an_initialiser_under_an_annotation_is_traced(load):
    loaded = load("class C {\n@Deprecated\nint width = 74;\nC() {}\n}")
    assert "C.width.<init>" in loaded.call("C.<init>()").trace.branches


def test_assertions_are_enabled(loaded):
    assert loaded.call("asserting", 0).outcomes[0].raised.kinds[0] == "error.assertion"


def test_only_reading_a_field_shows_the_branches_of_static_initialisation(loaded):
    reading = loaded.call("LIMIT")
    assert reading.outcomes[0].returned == 3
    assert {"C.FLAG.<init>", "C.LIMIT.<init>"} <= set(reading.trace.branches)
    assert set(loaded.call("positive", 1).trace.branches) == {"C.positive(int)", "C.POSITIVE.<init>"}


@pytest.mark.parametrize(
    ("expression", "safe", "overflowing"),
    [
        ("x + 1", 5, 2**31 - 1),
        ("++x", 5, 2**31 - 1),
        ("(long) x * x * x", 2**20, 2**22),
        ("Math.abs(x)", -5, -(2**31)),
        ("1 << x", 30, 31),
        ("x >>> 1", 4, -4),
        ("(byte) x", -128, 128),
        ("(int) (x * 2.0)", 2**29, 2**30),
    ],
)
def test_overflow_is_noticed(load, expression, safe, overflowing):
    loaded = load(f"static long f(int x) {{ return {expression}; }}")
    assert [loaded.call("f", x).trace.overflowed for x in (safe, overflowing)] == [False, True]


def test_probes_change_no_result(load):
    code = """static String f(int a, int b, double d) {
        long c = (long) a << 33;
        return (a + b) + " " + a * b + " " + a / b + " " + (a << b) + " " + (a >> b) + " "
            + (a >>> b) + " " + -a + " " + (c * c - c) + " " + c / b + " " + (c >>> b) + " " + (short) a
            + " " + (int) (char) a + " " + (int) d + " " + (long) (float) d + " " + Math.round(d)
            + " " + new int[2][b & 3][1][0][0].length;
    }"""
    inputs = [
        (a, b, Real(d)) for a in (-(2**31), -7, 2**31 - 1) for b in (-1, 33) for d in ("nan", "-1e30", "-2.5")
    ]
    plain = load(code, probes=False)
    expected = [plain.result("f", *each) for each in inputs]
    probed = load(code)
    assert [probed.result("f", *each) for each in inputs] == expected


@pytest.mark.parametrize(
    ("expression", "touched"),
    [
        ("System.nanoTime()", ("clock",)),
        ("Math.random()", ("randomness",)),
        ("UNSEEDED.nextInt()", ("randomness",)),
        ("java.util.Objects.hash(1, Thread.State.NEW)", ("identity",)),
        ('new java.io.File("absent").exists()', ("files",)),
        ('"text".hashCode()', ()),
    ],
)
def test_the_trace_says_what_a_script_took_from_its_environment(load, expression, touched):
    unseeded = "static final java.util.Random UNSEEDED = new java.util.Random();"
    loaded = load(f"{unseeded} static Object f() {{ return {expression}; }}")
    assert loaded.call("f").trace.environment == touched


def test_the_calls_that_a_private_function_receives_can_be_replayed(load):
    loaded = load("""
        class Counter {
            static int step = 1;
            private int total;
            void addAll(int[] values) { step = 2; for (int value : values) add(value); }
            private int add(int value) { return total += value > 100 ? 0 : step * value; }
        }""")
    values = Items("array", (1, 2, 3, 4, 5, 500))
    steps = loaded.step("Counter.<init>"), loaded.step("addAll", values, on=Handle(0))
    snapshots = loaded.driver.calls([Script(steps)], [loaded.id("add")])[loaded.id("add")]
    results = {
        script.steps[0].arguments[0]: observation.outcomes[0].returned
        for script, observation in zip(snapshots, loaded.driver.run(snapshots), strict=True)
    }
    assert (results[1], results[500]) == (2, 30)
