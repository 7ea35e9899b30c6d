"""Finds the units in a project that was assembled here, and that people may have edited since."""

import ast
from collections.abc import Iterable, Iterator
from contextlib import suppress

from codeferry.languages.protocol import Definition
from codeferry.languages.python.modules import module_name
from codeferry.languages.python.writer.excerpts import first_line
from codeferry.languages.python_syntax import module_tree
from codeferry.pivot.declarations import Function, FunctionKind
from codeferry.pivot.program import Program
from codeferry.records.code import Project, Symbol, Symbols


def locate(project: Project, program: Program, symbols: Symbols) -> dict[str, Definition]:
    """A unit that is not where its symbol says, or whose file does not parse, is left out."""
    files: dict[str, tuple[str, list[str], ast.Module]] = {}
    for path, text in project.sources.items():
        with suppress(SyntaxError, ValueError):
            files[module_name(path)] = path, text.split("\n"), module_tree(text)
    found = {}
    for unit in program.units.values():
        symbol = symbols.functions.get(unit.id) or symbols.fields.get(unit.initialises or "")
        if symbol and symbol.container in files:
            path, lines, tree = files[symbol.container]
            if node := next(_statements_for(unit, tree, symbols), None):
                first, last = first_line(node), node.end_lineno or node.lineno
                found[unit.id] = Definition(path, first, last, "\n".join(lines[first - 1 : last]))
    return found


def _statements_for(unit: Function, tree: ast.Module, symbols: Symbols) -> Iterator[ast.stmt]:
    if symbol := symbols.functions.get(unit.id):
        owner, _, name = symbol.name.rpartition(".")
        scope = _class_body(tree, owner) if owner else tree.body
        lazy = _class_body(tree, symbols.types[unit.owner].name) if unit.owner in symbols.types else []
        nested = (each for holder in _functions(lazy, "_initialise") for each in holder.body)
        for wanted in (*symbol.signature, name):
            yield from _functions([*scope, *nested], wanted)
        if unit.kind is FunctionKind.CONSTRUCTOR and not unit.parameters and name == "__init__":
            # With no `__init__`, the line that opens the class is all there is of an empty constructor.
            opened = (each for each in tree.body if isinstance(each, ast.ClassDef) and each.name == owner)
            yield from (ast.Pass(lineno=each.lineno, end_lineno=each.lineno) for each in opened)
    if field := symbols.fields.get(unit.initialises or ""):
        yield from _assignments(tree, field, static=unit.static)


def _assignments(tree: ast.Module, field: Symbol, *, static: bool) -> Iterator[ast.stmt]:
    owner, _, name = field.name.rpartition(".")
    body = _class_body(tree, owner)
    if not static:
        constructors = sorted(_functions(body), key=lambda each: each.name != "__init__")
        yield from _assigning(f"self.{name}", (each for function in constructors for each in function.body))
        return
    lazy = (each for holder in _functions(body, "_initialise") for each in holder.body)
    # A declaration with a default comes before the initialiser that replaces it.
    yield from reversed([*_assigning(name, body), *_assigning(field.name, [*tree.body, *lazy])])


def _assigning(target: str, statements: Iterable[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in statements:
        match statement:
            case ast.Assign([stored]) | ast.AnnAssign(stored, _, ast.expr()) if ast.unparse(stored) == target:
                yield statement
            case ast.Try(body):
                yield from _assigning(target, body)


def _class_body(tree: ast.Module, path: str) -> list[ast.stmt]:
    body = tree.body
    for name in path.split("."):
        body = next((each.body for each in body if isinstance(each, ast.ClassDef) and each.name == name), [])
    return body


def _functions(statements: Iterable[ast.stmt], name: str | None = None) -> Iterator[ast.FunctionDef]:
    return (each for each in statements if isinstance(each, ast.FunctionDef) and name in (None, each.name))
