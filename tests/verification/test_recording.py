from msgspec.structs import replace

from codeferry.config.settings import Settings
from codeferry.records.cases import Case, Evidence, Observation, Script, Step
from codeferry.records.values import Instance, within
from codeferry.verification.scripts import returns_normally, starts_from_snapshot

GUARDED = """
    static int price(String code, int amount) {
        if (code.equals("gift-card") && amount == 7919) return -1;
        return code.length() * 2 + (amount > 100 ? 1 : 0);
    }
"""
ACCOUNT = """
    public class Account {
        private int balance;
        private int entries;
        public void deposit(int amount) { if (amount > 0 && amount < 1000) enter(amount); }
        public int balance() { return balance; }
        public boolean isBusy() { return entries >= 3; }
        private void enter(int amount) { balance += amount; entries++; }
    }
"""


def test_constants_in_the_code_open_its_branches(lab):
    evidence = lab.record(GUARDED)["price"]
    assert (evidence.branch_coverage, evidence.shortfall) == (1.0, None)


def test_a_seed_decides_the_evidence(lab):
    first, again, other = (lab.record(GUARDED, Settings(seed=seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_some_cases_are_hidden_but_never_all_that_take_a_branch(lab):
    evidence = lab.record(GUARDED)["price"]
    shown = [case.expected.trace.branches[evidence.function] for case in evidence.cases if not case.hidden]
    assert len(shown) < len(evidence.cases)
    assert len(set().union(*shown)) == evidence.branches


def test_a_length_beside_an_array_mostly_fits_it(lab):
    cases = lab.record("static int last(int[] items, int n) { return items[n - 1]; }")["last"].cases
    fitting = [case for case in cases if case.script.inputs[2] == len(case.script.inputs[1].items) > 0]
    assert len(fitting) > len(cases) / 3


def test_null_is_passed_only_where_the_original_tests_for_it(lab):
    cases = lab.record("static String label(String a, String b) { return a == null ? b : a + b; }")[
        "label"
    ].cases
    assert any(case.script.steps[0].arguments[0] is None for case in cases)
    assert all(case.script.steps[0].arguments[1] is not None for case in cases)


def test_objects_are_only_ever_in_states_that_the_original_made(lab):
    evidence = lab.record(ACCOUNT)
    assert all(each.shortfall is None for each in evidence.values())
    given = (
        value for each in evidence.values() for case in each.cases for value in within(case.script.inputs)
    )
    states = [tuple(value.fields.values()) for value in given if isinstance(value, Instance)]
    assert states
    assert all(
        entries <= balance < 1000 * entries or (balance, entries) == (0, 0) for balance, entries in states
    )


def test_a_private_method_is_called_alone_on_what_its_callers_pass(lab):
    evidence = lab.record(ACCOUNT)["enter"]
    alone = [
        case.script.steps[0] for case in evidence.cases if case.script.steps[0].function == evidence.function
    ]
    assert alone
    assert all(0 < step.arguments[0] < 1000 for step in alone)


def test_a_public_method_keeps_cases_that_need_no_snapshot(lab):
    cases = lab.record(ACCOUNT)["deposit"].cases
    assert any(
        not starts_from_snapshot(case.script) and case.script.steps[-1].function.endswith("balance()")
        for case in cases
    )


def test_interfaces_and_functions_get_made_up_implementations(lab):
    evidence = lab.record("""
        import java.util.function.IntUnaryOperator;
        public class Rules {
            public interface Rule { boolean allows(int n); }
            public static int first(Rule rule) { return rule.allows(1) ? 1 : rule.allows(2) ? 2 : 0; }
            public static int twice(IntUnaryOperator f, int n) { return f.applyAsInt(f.applyAsInt(n)); }
        }
    """)
    assert [(each.branch_coverage, each.shortfall) for each in evidence.values()] == [(1.0, None)] * 2


def test_an_original_with_two_answers_is_reported(lab):
    evidence = lab.record("static boolean flip(int n) { return Math.random() < 0.5; }")["flip"]
    assert (evidence.cases, evidence.shortfall) == ((), "the original is not deterministic")


def test_cases_on_which_the_original_never_ends_are_dropped(lab):
    evidence = lab.record(
        "static int halvings(int n) { int k = 0; while (n != 1) { n /= 2; k++; } return k; }"
    )["halvings"]
    assert evidence.shortfall is None
    assert all(case.script.steps[0].arguments[0] > 0 for case in evidence.cases)


def test_native_integers_set_overflowing_cases_aside_and_count_them(lab):
    evidence = lab.record("static int square(int n) { return n * n; }", Settings(integers="native"))["square"]
    assert evidence.set_aside > 0
    assert all(abs(case.script.steps[0].arguments[0]) < 46_341 for case in evidence.cases)


def test_thin_evidence_says_why(lab):
    evidence = lab.record("""
        static int locked(String key) {
            if (key.hashCode() * 31 != 123456789) return 0;
            return key.isEmpty() ? 1 : key.length() > 9 ? 2 : 3;
        }
        static int broken(int n) { return (new int[0])[n]; }
    """)
    assert evidence["locked"].shortfall.startswith("its cases reach")
    assert evidence["locked"].unreached_lines
    assert evidence["broken"].shortfall == "the original raises in every case"


def test_an_earlier_counterexample_is_kept_with_todays_answer(lab):
    java = "static int next(int n) { return n + 1; }"
    function = lab.record(java)["next"].function
    stale = Case(Script((Step(function, (987_654,)),)), Observation(), "counterexample")
    gone = replace(stale, script=Script((Step("Main.removed()"),)))
    cases = lab.record(java, earlier=[Evidence(function, (stale, gone))])["next"].cases
    assert [case.expected.outcomes[0].returned for case in cases if case.origin == "counterexample"] == [
        987_655
    ]


PROGRAM = """
    import java.util.Scanner;
    public class Totals {
        public static void main(String[] args) {
            Scanner in = new Scanner(System.in);
            int n = in.nextInt(), limit = Integer.parseInt(in.next()), over = 0;
            for (int i = 0; i < n; i++) if (in.nextInt() > limit) over++;
            System.out.println(in.next() + over);
        }
    }
"""


def test_input_is_laid_out_as_the_program_reads_it(lab):
    evidence = lab.record(PROGRAM)["main"]
    assert evidence.shortfall is None
    for case in evidence.cases:
        header, numbers, _ = case.script.stdin.splitlines()
        assert len(numbers.split()) == int(header.split()[0])
        assert returns_normally(case)


def test_inputs_keep_the_shape_of_their_samples(lab):
    cases = lab.record(PROGRAM, samples=["3\n50\n10 60 70\nover\n"])["main"].cases
    assert len(cases) > 10
    assert {tuple(len(line.split()) for line in case.script.stdin.splitlines()) for case in cases} == {
        (1, 1, 3, 1)
    }


def test_packing_a_case_drops_its_echoes_and_loses_nothing(lab):
    cases = [case for each in lab.record(ACCOUNT).values() for case in each.cases]
    assert any(outcome.as_given for case in cases for outcome in case.packed().expected.outcomes)
    assert [case.packed().unpacked() for case in cases] == cases


def kinds_raised(evidence):
    return {end.raised.kinds[0] for case in evidence.cases for end in case.expected.outcomes if end.raised}


def test_a_failed_cast_is_evidence_only_where_the_function_itself_refuses_by_it(lab):
    evidence = lab.record("""
        static int size(Object text) { return ((String) text).length(); }
        static int twice(Object text) { return 2 * size(text); }
        static long wide(Object number) { return (Long) number; }
        static <T extends Comparable<T>> int order(Object value, T other) {
            return ((T) value).compareTo(other);
        }
    """)
    assert [name for name, each in evidence.items() if "error.cast" in kinds_raised(each)] == ["size"]


def test_a_message_that_wraps_another_error_is_not_compared(lab):
    evidence = lab.record("""
        static void plain(int n) { if (n > 0) throw new IllegalStateException("too many"); }
        static void wrapped(int n) { if (n > 0) throw new IllegalStateException(new Exception("too many")); }
    """)
    worded = {
        name: {end.raised.worded for case in each.cases for end in case.expected.outcomes if end.raised}
        for name, each in evidence.items()
    }
    assert worded == {"plain": {True}, "wrapped": {False}}


def test_an_open_file_as_a_result_is_no_evidence(lab):
    evidence = lab.record("""
        static InputStream source(boolean real) throws IOException {
            return real ? new FileInputStream("/dev/null") : null;
        }
    """)["source"]
    assert {case.script.steps[-1].arguments for case in evidence.cases} == {(False,)}
