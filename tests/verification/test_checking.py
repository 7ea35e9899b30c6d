import pytest

from codeferry.config.settings import Settings
from codeferry.records.cases import Script, Step
from codeferry.records.values import Items
from codeferry.records.verdicts import Category, Cause, Status
from codeferry.verification.scripts import key

DIFFERENCES = {
    "trim against strip": (
        "static String f(String s) { return s.trim(); }",
        "def f(s): return s.strip()",
        Cause.TEXT_FUNCTIONS,
    ),
    "control characters that only trim removes": (
        "static String f(String s) { return s.trim(); }",
        r"def f(s): return s.strip(' \t\n\r\x0b\x0c\x1c\x1d\x1e\x1f')",
        Cause.TEXT_FUNCTIONS,
    ),
    "a space that does not break": (
        "static boolean f(String s) { return s.chars().anyMatch(c -> Character.isWhitespace(c)); }",
        r"def f(s): return any(c.isspace() and c != '\x85' for c in s)",
        Cause.TEXT_FUNCTIONS,
    ),
    "a dollar in a name": (
        "static boolean f(char c) { return c > 31 && c < 127 && Character.isJavaIdentifierPart(c); }",
        "def f(c): return c.isascii() and (c.isalnum() or c == '_')",
        Cause.TEXT_FUNCTIONS,
    ),
    "a narrowing cast": (
        "static int f(long n) { return (int) n; }",
        "def f(n): return n",
        Cause.INTEGER_WIDTH,
    ),
    "flooring division": ("static int f(int n) { return n / 3; }", "def f(n): return n // 3", Cause.DIVISION),
    "halves": (
        "static long f(double x) { return Math.abs(x) < 99 ? Math.round(x) : 0; }",
        "def f(x): return round(x) if abs(x) < 99 else 0",
        Cause.FLOATING_POINT,
    ),
    "astral text": (
        "static int f(String s) { return s.length(); }",
        "def f(s): return len(s)",
        Cause.TEXT_UNITS,
    ),
    "shared rows": (
        "static int[][] f(int n) { return new int[n & 3][2]; }",
        "def f(n): return [[0, 0]] * (n & 3)",
        Cause.ALIASING,
    ),
    "a negative index": (
        "static int f(int[] a, int i) { return a[i]; }",
        "def f(a, i): return a[i]",
        Cause.COLLECTIONS,
    ),
    "a missing import": (
        "static double f(int n) { return Math.floor(n); }",
        "def f(n): return math.floor(n)",
        Cause.NAMES_AND_ORDER,
    ),
    "a bound": (
        "static int f(int n) { return n >= 365 ? 1 : 0; }",
        "def f(n): return 1 if n > 365 else 0",
        Cause.CONTROL_FLOW,
    ),
}


@pytest.mark.parametrize(("java", "python", "cause"), DIFFERENCES.values(), ids=DIFFERENCES)
def test_known_differences_are_found_unaided(lab, java, python, cause):
    lab.record(java)
    verdict = lab.check(python)["f"]
    assert (verdict.status, verdict.cause) == (Status.FAILED, cause)


COUNT = """
    static int count(int[] items, int n) {
        int found = 0;
        for (int i = 0; i < n; i++) if (items[i] > 4) found++;
        return found;
    }
"""


def test_a_faithful_translation_is_verified(lab):
    lab.record(COUNT)
    verdict = lab.check("def count(items, n): return sum(items[i] > 4 for i in range(n))")["count"]
    assert verdict.status is Status.VERIFIED
    assert verdict.cases >= 8


def test_a_counterexample_is_small_and_returns_normally(lab):
    lab.record(COUNT)
    example = lab.check("def count(items, n): return sum(x >= 4 for x in items[: max(n, 0)])", conceal=False)[
        "count"
    ].counterexample
    assert (example.input, example.expected, example.actual) == ("count([4], 1)", "returns 0", "returns 1")


def test_a_hidden_case_is_never_shown(lab):
    evidence = lab.record("static int twice(int n) { return n / 2; }")["twice"]
    table = {
        case.script.inputs[1]: case.expected.outcomes[0].returned
        for case in evidence.cases
        if not case.hidden
    }
    memorised = f"def twice(n): return {table}.get(n, 77)"
    assert lab.check(memorised, shrinks=False)["twice"].counterexample is None
    verdict = lab.check(memorised)["twice"]
    hidden = {key(case.script) for case in evidence.cases if case.hidden}
    assert verdict.status is Status.FAILED
    assert verdict.counterexample is None or key(verdict.counterexample.case.script) not in hidden


@pytest.mark.parametrize(
    ("body", "category"),
    [
        ("return n.x", Category.RUNTIME_ERROR),
        ("while True: pass", Category.TIME_LIMIT),
        ("return 3", Category.WRONG_ANSWER),
    ],
)
def test_failures_are_told_apart(lab, body, category):
    lab.record("static int f(int n) { return n & 7; }")
    assert lab.check(f"def f(n):\n {body}")["f"].category is category


LAYERS = """
    static int low(int n) { return n & 7; }
    static int middle(int n) { return low(n) + 1; }
    static int top(int n) { return middle(n) * 2; }
    static int apart(int n) { return n | 1; }
"""


def layers(low="return n & 7", top="return middle(n) * 2"):
    return (
        f"def low(n): {low}\ndef middle(n): return low(n) + 1\ndef top(n): {top}\ndef apart(n): return n | 1"
    )


def statuses(verdicts):
    return {name: verdict.status.value for name, verdict in verdicts.items()}


@pytest.mark.parametrize("shrinks", [True, False])
def test_the_function_at_fault_fails_and_its_callers_are_blocked(lab, shrinks):
    lab.record(LAYERS)
    verdicts = lab.check(layers(low="return n & 3"), shrinks=shrinks)
    assert statuses(verdicts) == {"low": "failed", "middle": "blocked", "top": "blocked", "apart": "verified"}
    assert verdicts["top"].blocked_on == ("Main.low(int)",)


def test_a_caller_at_fault_leaves_its_callees_verified(lab):
    lab.record(LAYERS)
    verdicts = lab.check(layers(top="return middle(n)"))
    assert statuses(verdicts) == {
        "low": "verified",
        "middle": "verified",
        "top": "failed",
        "apart": "verified",
    }


def test_a_fault_that_only_a_caller_provokes_still_lands_on_the_callee(lab):
    lab.record(
        "static int low(int n) { return n & 7; } static int top(int n) { return low(77777 * 7 + (n & 1)); }"
    )
    verdicts = lab.check(
        "def low(n): return 0 if n == 544439 else n & 7\ndef top(n): return low(544439 + (n & 1))"
    )
    assert statuses(verdicts) == {"low": "failed", "top": "blocked"}


def test_in_a_cycle_only_the_faulty_member_fails(lab):
    lab.record("""
        static boolean even(int n) { return n <= 0 || n > 50 || odd(n - 1); }
        static boolean odd(int n) { return n > 0 && n <= 50 && even(n - 1); }
    """)
    verdicts = lab.check(
        "def even(n): return n <= 0 or n > 50 or odd(n - 1)\ndef odd(n): return 0 <= n <= 50 and even(n - 1)"
    )
    assert statuses(verdicts) == {"even": "blocked", "odd": "failed"}


def test_cases_that_run_into_an_unavailable_function_convict_nobody(lab):
    lab.record(LAYERS)
    verdicts = lab.check(layers(low="raise NotImplementedError('not migrated: low')"), unavailable=["low"])
    assert (verdicts["top"].status, verdicts["top"].blocked_on) == (Status.BLOCKED, ("Main.low(int)",))


def test_an_accepted_difference_is_set_aside_in_its_callers(lab):
    lab.record(LAYERS)
    verdict = lab.check(layers(low="return 0 if n == 1 else n & 7"), accepted=["low"])["top"]
    assert (verdict.status, verdict.set_aside) == (Status.VERIFIED, 1)


def test_a_private_function_is_not_failed_on_arguments_that_it_never_gets(lab):
    lab.record("""
        public class Halves {
            public static int of(int n) { return half(n & 255); }
            private static int half(int n) { return n / 2; }
        }
    """)
    verdicts = lab.check(
        "def of(n): return _half(n & 255)\ndef _half(n): return n // 2", names={"half": "_half"}
    )
    assert statuses(verdicts) == {"of": "verified", "half": "verified"}


def test_a_ports_own_fields_are_judged_through_its_observers(lab):
    lab.record(
        """
        public class Tally {
            private int total;
            public Tally() {}
            public void add(int n) { total += n & 15; }
            public int getTotal() { return total; }
        }
    """,
        exposed={"Tally.<init>()", "Tally.add(int)", "Tally.getTotal()"},
    )
    port = """
        class Tally:
            def __init__(self): self._seen = []
            def add(self, n): self._seen.append(n & MASK)
            @property
            def total(self): return sum(self._seen)
    """
    assert set(statuses(lab.check(port.replace("MASK", "15"))).values()) == {"verified"}
    assert lab.check(port.replace("MASK", "7"))["add"].status is Status.FAILED


def test_a_result_that_follows_hash_order_is_neither_verified_nor_failed(lab):
    lab.record("""
        import java.util.*;
        static List<String> distinct(List<String> all) { return new ArrayList<>(new HashSet<>(all)); }
    """)
    verdict = lab.check("def distinct(all): return list(dict.fromkeys(all))")["distinct"]
    assert verdict.status is Status.UNVERIFIED
    assert "order" in verdict.reason


def test_a_slip_in_a_ports_constructor_does_not_hide_its_other_verdicts(lab):
    java = """
        public class Tag {
            private final String name;
            public Tag(String name) { this.name = name == null ? "" : name; }
            public boolean isNamed() { return hasText(); }
            public int code(int n) { return n & 7; }
            private boolean hasText() { return !name.isEmpty(); }
        }
    """
    lab.record(java, exposed={"Tag.<init>(String)", "Tag.isNamed()", "Tag.code(int)"})
    verdicts = lab.check("""
        class Tag:
            def __init__(self, name): self._length = len(name)
            def is_named(self): return self._length > 0
            def code(self, n): return n & 3
    """)
    assert sorted(statuses(verdicts).values()) == ["failed", "failed", "verified", "verified"]
    assert verdicts["code"].status is Status.FAILED


def test_a_visible_failure_is_never_shrunk_into_a_hidden_case(lab):
    for seed in range(3):
        lab.record("static int half(short n) { return n / 2; }", Settings(seed=seed))
        assert lab.check("def half(n): return n // 2")["half"].counterexample


def test_the_order_of_a_given_set_is_not_held_against_a_port(lab):
    function = "Main.head(Collection)"
    call = Script((Step(function, (Items("set", (16, 8, 1)),)),))
    java = "static int head(java.util.Collection<Integer> all) { return all.iterator().next() & 31; }"
    lab.record(java, seeds={function: [call]})
    port = (
        "def head(all):\n    if not all: raise KeyError\n"
        "    return (min(all) if type(all) is set else next(iter(all))) & 31"
    )
    verdict = lab.check(port)["head"]
    assert verdict.status is Status.UNVERIFIED
    assert "order" in verdict.reason


def test_a_difference_on_a_librarys_class_as_a_value_is_only_a_doubt(lab):
    lab.record("static int rank(Class<?> kind) { return kind == java.util.List.class ? 2 : 1; }")
    verdict = lab.check("def rank(kind): return 1")["rank"]
    assert verdict.status is Status.UNVERIFIED
    assert "class as a value" in verdict.reason


def test_a_port_of_a_random_function_must_at_least_return(lab):
    lab.record("static double noisy(int n) { return n + Math.random(); }")
    assert (
        lab.check("import random\ndef noisy(n): return n + random.random()")["noisy"].status
        is Status.UNVERIFIED
    )
    assert (
        lab.check("import random\ndef noisy(n): return n + random()")["noisy"].category
        is Category.RUNTIME_ERROR
    )


def test_a_difference_in_the_environment_is_only_a_doubt(lab):
    lab.record('static String path() { return System.getenv("PATH"); }')
    verdict = lab.check("import os\ndef path(): return os.environ['PATH']")["path"]
    assert verdict.status is Status.UNVERIFIED
    assert "environment" in verdict.reason
