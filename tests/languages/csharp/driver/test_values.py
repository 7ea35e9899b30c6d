import pytest

from codeferry.records.values import (
    Alias,
    Char,
    Constant,
    Entries,
    Handle,
    Instance,
    Items,
    Library,
    Real,
    Sized,
    Stub,
    Token,
    Units,
)
from tests.loaded_project import unlabelled

SAME_BOTH_WAYS = [
    ("ulong", 2**64 - 1),
    ("int?", None),
    ("object", Sized(5, 64)),
    ("System.Numerics.BigInteger", 1 << 70),
    ("char", Char(0xD800)),
    ("double", Real("-inf")),
    ("float", Real("0.5", 32)),
    ("decimal", Library("decimal", ("1.50",))),
    ("string", Units((0x61, 0xD83D))),
    ("int[,]", Items("array", (Items("array", (1, 2), element="i32"),), element="i32[]")),
    ("char[]", Items("array", (Char(97), Char(0)), element="char", padding=100)),
    ("IReadOnlyList<int>", Items("list", (1, 2), immutable=True)),
    ("Stack<string>", Items("list", ("bottom", "top"))),
    ("Queue<string>", Items("deque", ("a", "b"))),
    ("ISet<string>", Items("sorted_set", ("a", "b"))),
    ("Dictionary<string, int>", Entries("ordered_map", (("b", 1), ("a", 2)))),
    ("(string, int)", Items("tuple", ("a", 1))),
    ("System.Text.StringBuilder", Library("builder", ("ab",))),
    ("System.IO.TextReader", Library("text_reader", ("one\ntwo",))),
    ("System.IO.TextWriter", Library("console", ("out",))),
    ("IEnumerator<string>", Library("iterator", ("a", "b"))),
    ("Exception", Library("error", ("error.argument", "why"))),
]


def test_every_kind_of_value_comes_back_as_it_went_in(load):
    loaded = load(
        "\n".join(f"static {kind} F{n}({kind} x) => x;" for n, (kind, _) in enumerate(SAME_BOTH_WAYS))
    )
    returned = [loaded.result(f"F{n}", value) for n, (_, value) in enumerate(SAME_BOTH_WAYS)]
    assert list(map(unlabelled, returned)) == [value for _, value in SAME_BOTH_WAYS]


SHAPES = """
using System; using System.Collections.Generic; using System.Linq;
enum Side { Left, Right }
struct Point { public int X; public void Move() { X++; } }
class Failure : Exception { public Failure(int code) : base("code " + code) {} }
class Base { public virtual string Who() => "base"; }
class Derived : Base { public override string Who() => "derived"; }
class Node {
    Node next; List<int> log; HashSet<Node> known; readonly int key;
    Node(int key) { throw new InvalidOperationException(); }
    public override int GetHashCode() => key;
    bool Push(Node other) { other.log.Add(2); return other.next == this && known.Contains(this); }
}
class Box<T> { T item; public Box(T item) { this.item = item; } public T Take() => item; }
interface IPrice { int Of(string name); }
static class Uses {
    static Side Other(Side side) => side == Side.Left ? Side.Right : Side.Left;
    static void Fail() => throw new Failure(4);
    static bool Halve(ref int n, out int rest) { rest = n % 2; n /= 2; return rest == 0; }
    static IEnumerable<int> Evens(int n) { for (int i = 0; i < n; i += 2) yield return i; }
    static long Sum(Func<string, long> f) => f("a") + f("b");
    static int Total(IPrice price) { try { return price.Of("x"); } catch (Exception) { return 0; } }
    static int Pick(IEnumerable<int> items) => 1;
    static int Pick(IEnumerable<long> items) => 2;
}
"""


@pytest.fixture(scope="module")
def shapes(load):
    return load(SHAPES)


def test_a_snapshot_keeps_sharing_and_cycles_without_running_a_constructor(shapes):
    other = Instance("Node", {"Node.next": Alias(1), "Node.log": Alias(3)}, label=2)
    fields = {"Node.known": Items("set", (Alias(1),)), "Node.next": other, "Node.log": Items("list", (1,), 3)}
    (outcome,) = shapes.call(
        "Push", Alias(2), on=Instance("Node", fields | {"Node.key": 9}, label=1)
    ).outcomes
    second = outcome.receiver.fields["Node.next"]
    assert (outcome.returned, outcome.arguments) == (True, (Alias(second.label),))
    assert second.fields["Node.log"].items == (1, 2)


def test_enum_members_structs_and_generic_classes(shapes):
    assert shapes.result("Other", Constant("Side.Right")) == Constant("Side.Left")
    moved = shapes.call("Move", on=Instance("Point", {"Point.X": 1})).outcomes[0].receiver
    assert moved == Instance("Point", {"Point.X": 2}, copied=True)
    boxed = shapes.run(shapes.step("Box.<init>", "x"), shapes.step("Take", on=Handle(0)))
    assert boxed.outcomes[1].returned == "x"


def test_a_virtual_method_is_called_exactly(shapes):
    assert shapes.result("Base.Who", on=Instance("Derived", {})) == "base"


def test_overloads_that_differ_in_type_arguments_are_told_apart(shapes):
    picks = [each for each in shapes.program.functions if ".Pick(" in each]
    assert [shapes.result(each, Items("list", ())) for each in picks] == [1, 2]


def test_an_exception_lists_its_kinds_nearest_first(shapes):
    raised = shapes.call("Fail").outcomes[0].raised
    assert (raised.kinds[0], raised.kinds[-1], raised.message) == ("Failure", "error", "code 4")


def test_ref_and_out_parameters_are_arrays_of_one(shapes):
    (outcome,) = shapes.call("Halve", Items("array", (7,)), Items("array", (0,))).outcomes
    assert [each.items for each in outcome.arguments] == [(3,), (1,)]


def test_a_lazy_sequence_is_run_to_its_end(shapes):
    assert shapes.result("Evens", 5).items == (0, 2, 4)


def test_stubs_answer_in_turn_and_tokens_void_the_case(shapes):
    (outcome,) = shapes.call("Sum", Stub(answers={"": (1, 10)})).outcomes
    assert (outcome.returned, outcome.arguments[0].calls) == (11, (("a",), ("b",)))
    assert shapes.result("Total", Stub(type="IPrice", answers={shapes.id("IPrice.Of"): (5,)})) == 5
    assert shapes.call("Total", Token("IPrice")).ending == "void"
