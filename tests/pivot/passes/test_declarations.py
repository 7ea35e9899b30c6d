"""The analyses that writers use for signatures."""

import pytest

from codeferry.pivot.passes.default_arguments import telescopes
from codeferry.pivot.passes.nullability import Nullability

CODE = """public class Label {
    static final int WIDTH = 8;
    String text;
    String note;
    final String kind = "plain";

    Label() { this("none"); }
    Label(String text) { this(text, WIDTH); }
    Label(String text, int width) { this.text = text == null ? "" : text; }

    String find(java.util.Map<String, String> known) { return known.get(text); }
    String found(java.util.Map<String, String> known) { return find(known); }
    void require(String value) { if (value == null) throw new IllegalArgumentException(); text = value; }

    int pad() { return pad(text.length()); }
    int pad(int width) { return pad(width, ' '); }
    int pad(int width, char filler) { return width; }
}"""


@pytest.fixture(scope="module")
def program(reader):
    return reader.read(reader.wrap(CODE))


def test_null_is_expected_where_it_is_tested_for_but_not_where_it_is_refused(program):
    nullability = Nullability(program)
    assert nullability.parameter("Label.<init>(String,int)", 0)
    assert not nullability.parameter("Label.require(String)", 0)


def test_null_flows_from_a_lookup_through_results(program):
    assert Nullability(program).result("Label.found(Map)")


def test_only_a_field_that_may_stay_unset_is_nullable(program):
    assert [name for name in program.fields if Nullability(program).field(name)] == ["Label.note"]


def test_a_chain_of_constructors_is_one_with_defaults(program):
    found = telescopes(program, [each for each in program.functions.values() if "<init>(" in each.id])
    assert {each.target for each in found.values()} == {"Label.<init>(String,int)"}
    assert [len(found[name].defaults) for name in ("Label.<init>()", "Label.<init>(String)")] == [2, 1]


def test_an_argument_that_is_computed_is_no_default(program):
    found = telescopes(program, [each for each in program.functions.values() if each.name == "pad"])
    assert list(found) == ["Label.pad(int)"]
