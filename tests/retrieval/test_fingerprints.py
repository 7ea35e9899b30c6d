import pytest

from codeferry.records.errors import CannotRunError
from codeferry.retrieval.fingerprints import fingerprints


def subtrees(code):
    return fingerprints("java", code).subtrees


def test_names_values_layout_and_comments_make_no_difference():
    assert subtrees("int f(int a) { return a + 1; }") == subtrees(
        "int g(int b)\r\n{ /* more */ return b+2; }"
    )


def test_operators_and_the_order_of_children_do():
    assert len({frozenset(subtrees(f"int x = {value};")) for value in ("a + 1", "1 + a", "a - 1")}) == 3


def test_a_subtree_counts_each_time_that_it_occurs():
    assert sorted(fingerprints("python", "a\nb").subtrees.values()) == [2, 2]


def test_fingerprints_do_not_depend_on_the_process():
    assert [each.hex() for each in fingerprints("python", "a").subtrees] == [
        "d54e5ea7c8d75fc2",
        "979aa75a0bcd361c",
    ]


@pytest.mark.parametrize(
    ("language", "one", "same", "other"),
    [
        ("java", "a.size();", "b.c.size();", "a.length();"),
        ("java", "new HashMap<>();", "new HashMap<A, B>();", "new TreeMap<>();"),
        ("python", "a.sort()", "b.sort(1)", "a.pop()"),
    ],
)
def test_calls_are_known_by_the_name_called(language, one, same, other):
    one, same, other = (fingerprints(language, code).calls for code in (one, same, other))
    assert one == same != other


def test_deep_code_does_not_overflow_the_stack():
    assert subtrees("int x = " + "1 + " * 5000 + "1;").total() > 15_000


def test_a_missing_grammar_is_named():
    with pytest.raises(CannotRunError, match="tree-sitter-cobol"):
        fingerprints("cobol", "")
