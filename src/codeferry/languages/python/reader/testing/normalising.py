"""Gives each test a method of its own, which sets up its own fixtures."""

import ast
import copy
from collections.abc import Collection, Iterable, Mapping
from typing import TypeAlias, TypeGuard

from codeferry.languages.planning.words import pascal_case
from codeferry.languages.python.reader.observed import Observed
from codeferry.languages.python.reader.rewriting.names import parsed, substituted
from codeferry.languages.python.reader.source import Module
from codeferry.languages.python.reader.syntax import assignment, decorators
from codeferry.languages.python.reader.testing.assertions import Assertions
from codeferry.languages.python.reader.testing.tables import Row, is_table, plain_columns, written_rows
from codeferry.pivot.declarations import Role

_Fixtures: TypeAlias = dict[str, tuple[ast.FunctionDef, str]]  # by name, each with its module


def normalise(modules: Collection[Module], observed: Observed) -> None:
    tests = sorted((each for each in modules if each.role is Role.TEST), key=lambda each: len(each.file))
    for module in tests:
        fixtures: _Fixtures = {}
        for other in (each for each in tests if each.file.endswith("conftest.py")):
            if module.file.startswith(other.file.removesuffix("conftest.py")):
                fixtures |= _fixtures_in(other.tree.body, other.name)
        _normalise(module, fixtures | _fixtures_in(module.tree.body, module.name), observed)


def is_test(node: ast.AST) -> TypeGuard[ast.FunctionDef]:
    return (
        isinstance(node, ast.FunctionDef)
        and node.name.startswith("test")
        and "fixture" not in decorators(node)
    )


def _normalise(module: Module, fixtures: _Fixtures, observed: Observed) -> None:
    """Loose test functions become the methods of a class that is named after their module."""
    body = Assertions().visit(module.tree).body
    body = [each for each in body if "__name__" not in ast.unparse(getattr(each, "test", ast.Pass()))]
    if loose := [each for each in body if is_test(each)]:
        for function in loose:
            function.args.args.insert(0, ast.arg("self"))
        holder = ast.ClassDef(pascal_case(module.name.rpartition(".")[2]), [], [], [*loose], [])
        body = [*(each for each in body if each not in loose), ast.copy_location(holder, loose[0])]
    for owner in [each for each in body if isinstance(each, ast.ClassDef)]:
        tests = _Tests(module, owner, fixtures | _fixtures_in(owner.body, ""), observed)
        owner.body = [
            form for each in owner.body for form in (tests.forms(each) if is_test(each) else [each])
        ]
        body[body.index(owner) : body.index(owner)] = tests.hoisted
    needed = [
        ast.alias("pytest"),
        ast.alias("re"),
        *(ast.alias(each, _alias(each)) for _, each in fixtures.values()),
    ]
    module.tree.body = [*body, ast.Import(needed)]
    ast.fix_missing_locations(module.tree)


def _fixtures_in(body: Iterable[ast.stmt], module: str) -> _Fixtures:
    functions = (each for each in body if isinstance(each, ast.FunctionDef))
    return {each.name: (each, module) for each in functions if "fixture" in decorators(each)}


def _alias(module: str) -> str:
    return f"fixtures of {module}"


class _Tests:
    """Those of one class. `hoisted` gathers the classes that they declare inside themselves."""

    def __init__(self, module: Module, owner: ast.ClassDef, fixtures: _Fixtures, observed: Observed) -> None:
        self._module, self._owner, self._fixtures, self._observed = module, owner, fixtures, observed
        self._constants = {name: value for name, value in map(assignment, module.tree.body) if value}
        self.hoisted: list[ast.stmt] = []

    def forms(self, test: ast.FunctionDef) -> list[ast.FunctionDef]:
        """Rows that are not all of one type become a test each."""
        rows = written_rows([*test.decorator_list, *self._owner.decorator_list], self._constants)
        if rows is None:
            seen = self._observed.rows_of(self._module.file, test.name)
            rows = [{name: parsed(value) for name, value in row.items()} for row in seen] or [{}]
        test = self._without_classes(test)
        test.decorator_list = [each for each in test.decorator_list if not is_table(each)]
        if len(rows) > 1 and (columns := plain_columns(rows)):
            form = self._form(test, {}, columns)
            names = [each.arg for each in form.args.args[1:]]
            if set(names) == columns.keys():
                self._module.rows[form] = [[ast.literal_eval(row[name]) for name in names] for row in rows]
                return [form]
        forms = [self._form(test, copy.deepcopy(row), {}) for row in rows]
        for number, form in enumerate(forms, 1):
            form.name += f"_{number}" if rows[0] else ""
        return forms

    def _form(self, test: ast.FunctionDef, given: Row, columns: Mapping[str, str]) -> ast.FunctionDef:
        form = copy.deepcopy(test)
        for each in form.args.args:
            if each.arg in columns:
                each.annotation = parsed(columns[each.arg])
            else:
                self._provide(each.arg, given)
        setup = [ast.Assign([ast.Name(name, ast.Store())], value) for name, value in given.items()]
        form.body[:0] = [ast.copy_location(each, test) for each in setup]
        form.args.args = [each for each in form.args.args if each.arg not in given]
        return form

    def _provide(self, name: str, given: Row, depth: int = 8) -> None:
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

    def _without_classes(self, test: ast.FunctionDef) -> ast.FunctionDef:
        for inner in [each for each in test.body if isinstance(each, ast.ClassDef)]:
            test.body[test.body.index(inner)] = ast.copy_location(ast.Pass(), inner)
            if any(getattr(each, "name", "") == inner.name for each in self.hoisted):
                renamed = {inner.name: ast.Name(f"{inner.name}{len(self.hoisted) + 1}")}
                test, inner = substituted(test, renamed), substituted(inner, renamed)
                inner.name = renamed[inner.name].id
            self.hoisted.append(inner)
        return test
