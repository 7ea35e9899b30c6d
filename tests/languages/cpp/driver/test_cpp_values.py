import pytest

from codeferry.languages.cpp.notation import CppNotation
from codeferry.records.cases import Script
from codeferry.records.values import Alias, Char, Constant, Entries, Handle, Instance, Items, Real, Stub

VALUES = """
enum class Colour { red, green };
struct Refused : std::invalid_argument { Refused() : std::invalid_argument("no") {} };
struct Shape { virtual ~Shape() {} virtual int area() const = 0; };
struct Named { virtual ~Named() {} string name; };
class Square : public Named, public Shape {
    int side;
    int doubled() const { return 2 * side; }
public:
    explicit Square(int side) : side(side) {}
    int area() const override { return doubled() * side / 2; }
};
struct Node { int value; Node* next; };
int area_of(const Shape& shape) { return shape.area(); }
int length(Node* node) {
    int count = 1;
    for (Node* at = node->next; at != node; at = at->next) count++;
    return count;
}
Colour other(Colour colour) { return colour == Colour::red ? Colour::green : Colour::red; }
map<string, vector<int>> places(vector<string> words) {
    map<string, vector<int>> found;
    for (int at = 0; at < words.size(); at++) found[words[at]].push_back(at);
    words.clear();
    return found;
}
void grow(vector<int>& one, vector<int>& two, int& total) { one.push_back(1); total = two.size(); }
int corner(int grid[][8], int at) { return grid[at][at]++; }
string bytes(string text, char last) { return to_string(text.size()) + text + last; }
float half(float number) { return number / 2; }
unsigned long before(unsigned long number) { return number - 1; }
int twice(function<int(int)> step, int from) { return step(step(from)); }
void refuse(bool own) { if (own) throw Refused(); vector<int>().at(0); }
int signs(int a, int b) {
    if (a > 0 && b > 0) return 1;
    for (int i = 0; i < a; i++) b--;
    return b < 0 ? -1 : 0;
}
"""


@pytest.fixture(scope="module")
def values(load):
    return load(VALUES)


def listed(*items):
    return Items("list", items)


def square(values, side):
    return Instance("Square", {values.id("side"): side, values.id("name"): ""})


def test_containers_cross_and_an_argument_by_value_is_left_as_given(values):
    words = listed("b", "a", "b")
    [outcome] = values.call("places", words).outcomes
    assert outcome.returned == Entries("sorted_map", (("a", listed(1)), ("b", listed(0, 2))))
    assert outcome.arguments == (words,)


def test_references_keep_their_aliasing(values):
    shared, total = Items("list", (), label=1), Items("array", (0,), element="i32")
    [outcome] = values.call("grow", shared, Alias(1), total).outcomes
    assert outcome.arguments == (Items("list", (1,), label=1), Alias(1), Items("array", (1,), element="i32"))


def test_rows_of_a_fixed_width_are_as_long_as_the_case_makes_them(values):
    row = Items("array", (5, 6), element="i32")
    grid = Items("array", (row, row, row), element="i32[]")
    [after] = values.call("corner", grid, 1).outcomes[0].arguments[:1]
    assert [each.items for each in after.items] == [(5, 6), (5, 7), (5, 6)]
    assert values.call("corner", grid, 2).ending == "undefined"


def test_scalars_keep_their_widths_and_text_its_bytes(values):
    assert values.result("bytes", "\xe9\0", Char(255)) == "2\xe9\0\xff"
    assert values.result("half", Real("0.1", 32)) == Real("0.05000000074505806", 32)
    assert values.result("before", 0) == 2**64 - 1
    assert values.result("other", Constant(values.id("red"))) == Constant(values.id("green"))


def test_an_object_is_made_from_private_fields_and_dispatches_through_any_base(values):
    assert values.result("doubled", on=square(values, 4)) == 8
    assert values.result("area_of", square(values, 3)) == 9


def test_a_handle_is_the_object_that_a_constructor_made(values):
    seen = values.run(values.step("Square.<init>", 5), values.step("area_of", Handle(0)))
    assert seen.outcomes[1].returned == 25
    assert seen.outcomes[1].arguments == (Alias(seen.outcomes[0].returned.label),)


def test_a_cycle_of_pointers_survives(values):
    value, after = values.id("value"), values.id("next")
    ring = Instance("Node", {value: 1, after: Instance("Node", {value: 2, after: Alias(1)})}, label=1)
    [outcome] = values.call("length", ring).outcomes
    assert (outcome.returned, outcome.arguments) == (2, (ring,))


def test_made_up_functions_answer_and_note_their_calls(values):
    [outcome] = values.call("twice", Stub(answers={"": (7, 9)}), 1).outcomes
    assert (outcome.returned, outcome.arguments[0].calls) == (9, ((1,), (7,)))


def test_exceptions_have_the_kinds_of_their_classes(values):
    own, library = (values.call("refuse", flag).outcomes[0].raised for flag in (True, False))
    assert (own.kinds[:2], own.message) == (("Refused", "error.argument"), "no")
    assert library.kinds[0] == "error.index"


def test_probes_tell_each_way_through_each_condition(values):
    signs = values.id("signs")
    traces = [values.call("signs", *pair).trace for pair in ((1, 1), (3, 0), (0, 0))]
    taken = [set(each.branches[signs]) for each in traces]
    assert set.union(*taken) == set(range(9)) == set(range(len(values.branches("signs"))))
    assert len(taken[0]) == 3
    assert traces[1].work - traces[2].work == 3


def test_a_private_call_is_heard_with_its_receiver(values):
    script = Script((values.step("Square.<init>", 5), values.step("area_of", Handle(0))))
    [snapshot] = values.driver.calls([script], [values.id("doubled")])[values.id("doubled")]
    assert values.driver.run([snapshot])[0].outcomes[0].returned == 10


def test_a_case_is_spelled_as_code_that_compiles_and_does_the_same(values, load):
    script = Script((values.step("bytes", '"\xe9\x001', Char(39)),))
    spelled = CppNotation(values.program, values.program.symbols).script(script)
    expected = values.driver.run([script])[0].outcomes[0].returned
    assert load(f"{VALUES}\nstring pasted() {{ return {spelled} }}").result("pasted") == expected
