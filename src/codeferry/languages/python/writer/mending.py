"""Slips that need no model to put right: names in another convention, and what is left out."""

import ast
import collections
import importlib
import sys
from collections.abc import Iterator
from functools import cache

from codeferry.languages.planning.hierarchy import fields, methods
from codeferry.languages.planning.words import spelling_key
from codeferry.languages.python.writer.analysis import bound_by, shape
from codeferry.languages.python.writer.excerpts import replaced
from codeferry.languages.python.writer.foreign_habits import first_foreign_habit
from codeferry.languages.python.writer.imports import Directory, Import
from codeferry.languages.python.writer.plan import Plan
from codeferry.languages.python.writer.vocabulary import BUILTINS
from codeferry.languages.python_syntax import module_tree
from codeferry.pivot.declarations import Declaration, Function

# The modules whose members are often used without being imported, the likeliest first.
_FORGOTTEN = (
    "collections",
    "typing",
    "itertools",
    "functools",
    "heapq",
    "bisect",
    "math",
    "decimal",
    "fractions",
)
_LITERALS = {"true": "True", "false": "False", "null": "None"}
_NATIVE_ATTRIBUTES = frozenset(
    name for kind in (str, list, dict, set, int, float, collections.deque) for name in dir(kind)
)


def forgotten_import(name: str) -> Import | None:
    if name in _members_of_modules():
        return Import(_members_of_modules()[name], name)
    return Import(name) if name in sys.stdlib_module_names and name != "this" else None


@cache
def _members_of_modules() -> dict[str, str]:
    members = {
        name: module for module in reversed(_FORGOTTEN) for name in dir(importlib.import_module(module))
    }
    return {
        name: module
        for name, module in members.items()
        if len(name) > 2 and name[0] != "_" and name not in sys.stdlib_module_names
    }


class Mending:
    def __init__(self, plan: Plan, directory: Directory, function: Function, defined: set[str]) -> None:
        """`defined` are the names that the code brings with it."""
        self._plan, self._directory, self._function, self._defined = plan, directory, function, defined
        self._module = plan.layout.module_of(function.id)
        called = plan.references.uses(function)
        used = [plan.declarations[name] for name in sorted(called.called | called.fields)]
        lineage = plan.hierarchy.lineage(function.owner or "")
        own = [member for owner in lineage for member in (*fields(owner), *methods(owner))]
        self._members: list[Declaration] = [
            each for each in (*used, function, *own) if each.id not in plan.conventions.accessors
        ]

    def mended(self, code: str) -> str:
        code = self._without_foreign_habits(code)
        tree = module_tree(code)
        called = {node.func for node in ast.walk(tree) if isinstance(node, ast.Call)}
        code = replaced(code, self._edits(tree, shape(code).evaluated, called))
        return self._with_globals(code)

    def _without_foreign_habits(self, code: str) -> str:
        """One at a time, since they can nest. A class that the code brings along may have any member."""
        if any(name.lstrip("_")[:1].isupper() for name in self._defined):
            return code
        real = {
            spelling_key(name)
            for name in (*self._defined, *(self._plan.names[each.id] for each in self._members))
        }
        while edit := first_foreign_habit(module_tree(code), real):
            code = replaced(code, [edit])
        return code

    def _edits(
        self, node: ast.AST, free: frozenset[str], called: set[ast.expr]
    ) -> Iterator[tuple[ast.expr, str]]:
        better = None
        if isinstance(node, ast.Name) and node.id in free:
            better = self._for_name(node.id, is_called=node in called)
        elif (
            isinstance(node, ast.Attribute)
            and isinstance(node.value, ast.Name)
            and node.lineno == node.end_lineno
        ):
            better = self._for_attribute(
                node.value.id, node.attr, is_free=node.value.id in free, is_called=node in called
            )
        if better and isinstance(node, ast.expr):
            yield node, better
        elif not isinstance(node, ast.JoinedStr) or node.lineno == node.end_lineno:
            for child in ast.iter_child_nodes(node):
                yield from self._edits(child, free, called)

    def _for_name(self, name: str, *, is_called: bool) -> str | None:
        if name in BUILTINS or name in self._defined or name in self._directory.own[self._module]:
            return None
        member = self._member(name, is_called=is_called)
        if member is None or (self._directory.lookup(name) and not member.static):
            return _LITERALS.get(name)
        if member.static:
            return self._static(member)
        return f"self.{self._plan.names[member.id]}"

    def _for_attribute(self, owner: str, name: str, *, is_free: bool, is_called: bool) -> str | None:
        member = None if name in self._defined else self._member(name, is_called=is_called)
        if member is None:
            return None
        is_ours = owner in ("self", "cls") or (
            is_free and spelling_key(owner) == spelling_key(self._plan.owner(member).name)
        )
        if member.static:
            is_right = (
                not is_free and not self._plan.is_top_level(member) and name == self._plan.names[member.id]
            )
            return self._static(member) if is_ours and not is_right else None
        is_native = name in _NATIVE_ATTRIBUTES and not is_ours
        return None if is_free or is_native else f"{owner}.{self._plan.names[member.id]}"

    def _static(self, member: Declaration) -> str:
        field = self._plan.program.fields.get(self._function.initialises or "")
        in_class_body = (
            field is not None and self._plan.placement.is_in_place(field) and field.owner == member.owner
        )
        return self._plan.names[member.id] if in_class_body else self._plan.names.path(member)

    def _member(self, name: str, *, is_called: bool) -> Declaration | None:
        alike = [
            each
            for each in self._members
            if spelling_key(name) in (spelling_key(each.name), spelling_key(self._plan.names[each.id]))
        ]
        alike.sort(
            key=lambda each: (isinstance(each, Function) != is_called, self._plan.names[each.id] != name)
        )
        return next(iter(alike), None)

    def _with_globals(self, code: str) -> str:
        opening, (function, *_) = shape(code).opening, module_tree(code).body
        if opening is None or not isinstance(function, ast.FunctionDef):
            return code
        stored = (
            self._plan.program.fields[name] for name in self._plan.references.uses(self._function).stored
        )
        shared = {self._plan.names[each.id] for each in stored if self._plan.is_top_level(each)}
        declared = {
            name for node in ast.walk(function) if isinstance(node, ast.Global) for name in node.names
        }
        assigned = {name for statement in function.body for name in bound_by(statement)}
        missing = sorted((shared & assigned) - declared - {each.arg for each in function.args.args})
        lines = code.split("\n")
        lines[opening.first : opening.first] = (
            [f"{opening.indent}global {', '.join(missing)}"] if missing else []
        )
        return "\n".join(lines)
