"""Gives each row of each test a method of its own, which sets up its own fixtures."""

import ast
import copy
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias, TypeGuard

from codeferry.languages.planning.words import pascal_case
from codeferry.languages.python.reader.indexing import decorators
from codeferry.languages.python.reader.rewriting.names import parsed, substituted
from codeferry.languages.python.reader.testing.assertions import Assertions

_Row: TypeAlias = dict[str, ast.expr]
Fixtures: TypeAlias = dict[str, tuple[ast.FunctionDef, str]]  # by name, each with its module


def fixtures_of(body: Iterable[ast.stmt], module: str) -> Fixtures:
    functions = (each for each in body if isinstance(each, ast.FunctionDef))
    return {each.name: (each, module) for each in functions if "fixture" in decorators(each)}


def normalise(tree: ast.Module, name: str, shared: Fixtures) -> None:
    """Loose test functions become the methods of a class that is named after their module."""
    body = [
        each
        for each in Assertions().visit(tree).body
        if "__name__" not in ast.unparse(getattr(each, "test", ast.Pass()))
    ]
    loose = [each for each in body if is_test(each)]
    if loose:
        for function in loose:
            function.args.args.insert(0, ast.arg("self"))
        holder = ast.ClassDef(pascal_case(name.rpartition(".")[2]), [], [], [*loose], [])
        body = [*(each for each in body if each not in loose), ast.copy_location(holder, loose[0])]
    tables = {ast.unparse(each.targets[0]): each.value for each in body if isinstance(each, ast.Assign)}
    fixtures = shared | fixtures_of(body, name)
    for owner in [each for each in body if isinstance(each, ast.ClassDef)]:
        unroller = _Unroller(fixtures | fixtures_of(owner.body, ""), tables, owner.decorator_list)
        owner.body = [
            form for each in owner.body for form in (unroller.forms(each) if is_test(each) else [each])
        ]
        body[body.index(owner) : body.index(owner)] = unroller.hoisted
    needed = [ast.Import([ast.alias(each)]) for each in ("pytest", "re")]
    needed += [
        ast.Import([ast.alias(module, _alias(module))]) for module in {each for _, each in fixtures.values()}
    ]
    tree.body = [*body, *needed]
    ast.fix_missing_locations(tree)


def is_test(node: ast.AST) -> TypeGuard[ast.FunctionDef]:
    return (
        isinstance(node, ast.FunctionDef)
        and node.name.startswith("test")
        and "fixture" not in decorators(node)
    )


def _alias(module: str) -> str:
    return f"fixtures of {module}"


class _Unroller:
    """`hoisted` gathers the classes that tests declare inside themselves."""

    def __init__(self, fixtures: Fixtures, tables: Mapping[str, ast.expr], marks: list[ast.expr]) -> None:
        self._fixtures, self._tables, self._marks = fixtures, tables, marks
        self.hoisted: list[ast.stmt] = []

    def forms(self, test: ast.FunctionDef) -> Iterator[ast.FunctionDef]:
        """A test for each row of its parameters, since rows need not be of one type."""
        test = self._without_classes(test)
        marks = [each for each in (*test.decorator_list, *self._marks) if isinstance(each, ast.Call)]
        tables = [self._rows(each) for each in marks if ast.unparse(each.func).endswith("parametrize")]
        test.decorator_list = [
            each for each in test.decorator_list if "parametrize(" not in ast.unparse(each)[:40]
        ]
        for number, rows in enumerate(itertools.product(*tables), 1):
            given = {name: copy.deepcopy(value) for row in rows for name, value in row.items()}
            for each in test.args.args:
                self._provide(each.arg, given)
            form = copy.deepcopy(test)
            setup = [ast.Assign([ast.Name(name, ast.Store())], value) for name, value in given.items()]
            form.body[:0] = [ast.copy_location(each, test) for each in setup]
            form.args.args = [each for each in form.args.args if each.arg not in given]
            form.name += f"_{number}" if tables else ""
            yield form

    def _provide(self, name: str, given: _Row, depth: int = 8) -> None:
        """One that yields has work left for after the test, which a call cannot stand for."""
        if name in given or name not in self._fixtures or not depth:
            return
        fixture, module = self._fixtures[name]
        needs = [each.arg for each in fixture.args.args if each.arg != "self"]
        for each in needs:
            self._provide(each, given, depth - 1)
        if given.keys() >= set(needs) and not any(isinstance(each, ast.Yield) for each in ast.walk(fixture)):
            function = ast.Attribute(
                ast.Name(_alias(module) if module else "self", ast.Load()), name, ast.Load()
            )
            given[name] = ast.Call(function, list(map(parsed, needs)), [])

    def _rows(self, mark: ast.Call) -> list[_Row]:
        """One empty row if they cannot be read, which leaves the test with parameters that nothing gives."""
        match [self._tables.get(getattr(each, "id", ""), each) for each in mark.args]:
            case [ast.Constant(str(listed)), ast.List(rows) | ast.Tuple(rows)]:
                names = listed.replace(",", " ").split()
            case [ast.List(listed) | ast.Tuple(listed), ast.List(rows) | ast.Tuple(rows)]:
                names = [str(getattr(each, "value", "")) for each in listed]
            case _:
                return [{}]
        return [dict(zip(names, _cells(row, len(names)), strict=False)) for row in rows]

    def _without_classes(self, test: ast.FunctionDef) -> ast.FunctionDef:
        for inner in [each for each in test.body if isinstance(each, ast.ClassDef)]:
            test.body[test.body.index(inner)] = ast.copy_location(ast.Pass(), inner)
            taken = {getattr(each, "name", "") for each in self.hoisted}
            if inner.name in taken:
                renamed = {inner.name: ast.Name(f"{inner.name}{len(taken) + 1}")}
                test, inner = substituted(test, renamed), substituted(inner, renamed)
                inner.name = renamed[inner.name].id
            self.hoisted.append(inner)
        return test


def _cells(row: ast.expr, width: int) -> Sequence[ast.expr]:
    if isinstance(row, ast.Call) and ast.unparse(row.func) == "pytest.param":
        return row.args
    return [row] if width == 1 else getattr(row, "elts", ())
