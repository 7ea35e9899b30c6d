import ast

from hypothesis import given, settings
from hypothesis import strategies as st

from codeferry.languages.python.writer.printer import OPERATORS, show

ATOMS = st.one_of(
    st.sampled_from("abc").map(ast.Name),
    st.integers(0, 9).map(ast.Constant),
    st.text(max_size=4).map(ast.Constant),
)


def compound(inner):
    return st.one_of(
        st.builds(ast.BinOp, inner, st.sampled_from([each() for each in OPERATORS]), inner),
        st.builds(ast.UnaryOp, st.sampled_from([ast.Not(), ast.USub(), ast.Invert()]), inner),
        st.builds(
            ast.BoolOp, st.sampled_from([ast.And(), ast.Or()]), st.lists(inner, min_size=2, max_size=2)
        ),
        st.builds(lambda left, right: ast.Compare(left, [ast.Lt()], [right]), inner, inner),
        st.builds(ast.IfExp, inner, inner, inner),
        st.builds(ast.Attribute, inner, st.just("real")),
    )


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.recursive(ATOMS, compound, max_leaves=8))
def test_a_printed_expression_parses_back_to_the_same_tree(tree):
    assert ast.dump(ast.parse(show(tree), mode="eval")) == ast.dump(ast.parse(ast.unparse(tree), mode="eval"))
