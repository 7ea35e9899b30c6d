"""Brings pytest's and unittest's many forms down to one: test classes with `assert` and `with raises`."""

import ast
import copy
import itertools
from collections.abc import Iterator

from codeferry.languages.planning.words import pascal_case
from codeferry.languages.python.reader.indexing import decorators
from codeferry.languages.python.reader.source import Class, Function
from codeferry.pivot.testing import Suite, Test

_COMPARISONS: dict[str, type[ast.cmpop]] = {
    "assertEqual": ast.Eq,
    "assertListEqual": ast.Eq,
    "assertDictEqual": ast.Eq,
    "assertTupleEqual": ast.Eq,
    "assertSetEqual": ast.Eq,
    "assertNotEqual": ast.NotEq,
    "assertIs": ast.Is,
    "assertIsNot": ast.IsNot,
    "assertIn": ast.In,
    "assertNotIn": ast.NotIn,
    "assertLess": ast.Lt,
    "assertLessEqual": ast.LtE,
    "assertGreater": ast.Gt,
    "assertGreaterEqual": ast.GtE,
}


def normalise(tree: ast.Module, name: str) -> None:
    """Loose test functions become the methods of a class that is named after their module."""
    tree.body = [
        each
        for each in _Assertions().visit(tree).body
        if "__name__" not in ast.unparse(getattr(each, "test", ast.Pass()))
    ]
    fixtures = {
        each.name for each in tree.body if isinstance(each, ast.FunctionDef) and "fixture" in decorators(each)
    }
    loose = [each for each in tree.body if _is_test(each) and isinstance(each, ast.FunctionDef)]
    if loose:
        for function in loose:
            function.args.args.insert(0, ast.arg("self"))
        holder = ast.copy_location(
            ast.ClassDef(pascal_case(name.rpartition(".")[2]), [], [], [*loose], []), loose[0]
        )
        tree.body = [*(each for each in tree.body if each not in loose), holder]
    for owner in (each for each in tree.body if isinstance(each, ast.ClassDef)):
        owner.body = [
            form
            for each in owner.body
            for form in (
                _unrolled(each, fixtures) if isinstance(each, ast.FunctionDef) and _is_test(each) else [each]
            )
        ]
    ast.fix_missing_locations(tree)


def suite_of(owner: Class) -> Suite | None:
    methods = {
        name: each
        for ancestor in reversed(owner.lineage)
        for name, each in ancestor.names.items()
        if isinstance(each, Function)
    }
    tests = tuple(
        Test(each.id, skipped="" if "skip" in decorators(each.node) else None)
        for each in methods.values()
        if _is_test(each.node)
    )

    def named(*names: str) -> tuple[str, ...]:
        return tuple(methods[name].id for name in names if name in methods)

    if not tests:
        return None
    return Suite(
        type=owner.id,
        tests=tests,
        constructor=methods["__init__"].id,
        before_all=named("setUpClass", "setup_class"),
        before_each=named("setUp", "setup_method"),
        after_each=named("tearDown", "teardown_method"),
        after_all=named("tearDownClass", "teardown_class"),
    )


def _is_test(node: ast.AST) -> bool:
    return isinstance(node, ast.FunctionDef) and node.name.startswith("test")


def _unrolled(test: ast.FunctionDef, fixtures: set[str]) -> Iterator[ast.FunctionDef]:
    """A test for each row of its parameters, since rows need not be of one type."""
    tables = [
        _rows(each)
        for each in test.decorator_list
        if isinstance(each, ast.Call) and ast.unparse(each.func).endswith("parametrize")
    ]
    for number, rows in enumerate(itertools.product(*tables), 1):
        given = {name: value for row in rows for name, value in row.items()}
        given |= {
            each.arg: ast.Call(ast.Name(each.arg, ast.Load()), [], [])
            for each in test.args.args
            if each.arg in fixtures
        }
        form = copy.deepcopy(test)
        for node in (
            each
            for each in ast.walk(form)
            if isinstance(each, ast.Name) and each.id in given.keys() & fixtures
        ):
            node.id = f"the_{node.id}"
        setup = [
            ast.Assign(
                [ast.Name(f"the_{name}" if name in fixtures else name, ast.Store())], copy.deepcopy(value)
            )
            for name, value in given.items()
        ]
        form.body[:0] = [ast.copy_location(each, test) for each in setup]
        form.args.args = [each for each in form.args.args if each.arg not in given]
        form.name += f"_{number}" if tables else ""
        yield form


def _rows(mark: ast.Call) -> list[dict[str, ast.expr]]:
    """One empty row if they cannot be read, which leaves the test with parameters that nothing gives."""
    match mark.args:
        case [ast.Constant(str(listed)), ast.List(rows) | ast.Tuple(rows)]:
            names = listed.replace(",", " ").split()
        case [ast.List(listed) | ast.Tuple(listed), ast.List(rows) | ast.Tuple(rows)]:
            names = [str(getattr(each, "value", "")) for each in listed]
        case _:
            return [{}]
    return [
        dict(zip(names, [row] if len(names) == 1 else getattr(row, "elts", ()), strict=False)) for row in rows
    ]


class _Assertions(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        match node.value:
            case ast.Call(
                ast.Attribute(attr="raises" | "assertRaises") as raises, [kind, function, *rest], keywords
            ):
                attempt = ast.copy_location(ast.Expr(ast.Call(function, rest, keywords)), node)
                return ast.copy_location(
                    ast.With([ast.withitem(ast.Call(raises, [kind], []))], [attempt]), node
                )
            case ast.Call(ast.Attribute(ast.Name("self"), name), arguments, keywords):
                places = [each.value for each in keywords if each.arg == "places"]
                if all(each.arg in ("msg", "places") for each in keywords) and (
                    test := _condition(name, arguments + places)
                ):
                    return ast.copy_location(ast.Assert(test), node)
        return node


def _condition(name: str, arguments: list[ast.expr]) -> ast.expr | None:
    match name, arguments:
        case _, [left, right, *_] if name in _COMPARISONS:
            return ast.Compare(left, [_COMPARISONS[name]()], [right])
        case "assertTrue", [value, *_]:
            return value
        case "assertFalse", [value, *_]:
            return ast.UnaryOp(ast.Not(), value)
        case "assertIsNone" | "assertIsNotNone", [value, *_]:
            return ast.Compare(
                value, [ast.Is() if name == "assertIsNone" else ast.IsNot()], [ast.Constant(None)]
            )
        case "assertIsInstance", [value, kind, *_]:
            return ast.Call(ast.Name("isinstance", ast.Load()), [value, kind], [])
        case "assertAlmostEqual", [left, right, *places]:
            gap = ast.BinOp(left, ast.Sub(), right)
            rounded = ast.Call(ast.Name("round", ast.Load()), [gap, *(places[:1] or [ast.Constant(7)])], [])
            return ast.Compare(rounded, [ast.Eq()], [ast.Constant(0)])
    return None
