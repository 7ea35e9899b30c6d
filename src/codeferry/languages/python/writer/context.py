"""What a translator is told about a slot: its signature, and the declarations in its reach."""

import ast
import re
from collections.abc import Iterable, Iterator

from codeferry.languages.planning.error_kinds import is_error
from codeferry.languages.planning.hierarchy import fields, initialisers
from codeferry.languages.python.library.helpers import helpers
from codeferry.languages.python.writer.bases import Bases
from codeferry.languages.python.writer.blocks import indented
from codeferry.languages.python.writer.hints import Hints
from codeferry.languages.python.writer.imports import parse_imports
from codeferry.languages.python.writer.plan import Plan
from codeferry.languages.python.writer.signatures import Signatures
from codeferry.languages.python_syntax import module_tree
from codeferry.pivot.declarations import Declaration, Field, Function, FunctionKind, TypeDeclaration


class Context:
    def __init__(self, plan: Plan, signatures: Signatures) -> None:
        self._plan, self._signatures, self._hints = plan, signatures, Hints(plan)

    def name(self, function: Function) -> str:
        if field := self._signatures.field_of(function):
            return self._plan.names.path(field)
        return self._plan.symbols.functions[function.id].name

    def signature(self, function: Function) -> str:
        if field := self._signatures.field_of(function):
            return f"{self._signatures.left_side(function, field)} = ..."
        return "\n".join(self._signatures.header(self._plan.conventions.target(function.id)))

    def in_reach(self, function: Function, imports: Iterable[str]) -> str:
        """`imports` are those of the rules' draft, which show what support code the function can use."""
        members = self._members(function)
        owners = {each.owner or "" for each in members if not self._plan.is_top_level(each)}
        owners |= {
            name for name in self._plan.references.uses(function).named if name in self._plan.program.types
        }
        owners |= set() if self._plan.is_top_level(function) else {function.owner or ""}
        types = [
            each
            for each in self._plan.program.types.values()
            if each.id in owners and each.id in self._plan.symbols.types
        ]
        used = (
            each.name
            for line in imports
            for each in parse_imports(line)
            if each.module == self._plan.layout.support
        )
        own = {self._plan.names[each.id] for each in (*members, *types)}
        support = [name for name in used if name in helpers() and name not in own]
        lines = [
            *(line for each in members if self._plan.is_top_level(each) for line in self._declaration(each)),
            *(line for each in types for line in self._class(each, members)),
            *self._support(support),
            *self._errors(function),
            *self._notes(function),
        ]
        return "\n".join(lines)

    def _support(self, names: list[str]) -> Iterator[str]:
        if names:
            yield f"# From {self._plan.layout.support}. Any name shown here is imported for you."
        if "to_units" in names:
            names = list(dict.fromkeys([*names, "from_units"]))
            yield "# The original counts UTF-16 units. Arguments, results and fields hold ordinary str:"
            yield "# use to_units before measuring or indexing one, and from_units on a piece that is kept."
        yield from _outlines(names)

    def _members(self, function: Function) -> list[Declaration]:
        plan, uses = self._plan, self._plan.references.uses(function)
        accessors = plan.conventions.accessors
        names = {
            accessors.get(name) or plan.conventions.target(name).id for name in uses.called
        } | uses.fields
        if function.kind is FunctionKind.CONSTRUCTOR:
            names |= {each.id for each in fields(plan.owner(function)) if not each.static}
        return [
            plan.declarations[name] for name in sorted(names - {function.id}, key=plan.positions.__getitem__)
        ]

    def _class(self, owner: TypeDeclaration, members: list[Declaration]) -> list[str]:
        own = (each for each in members if each.owner == owner.id and not self._plan.is_top_level(each))
        body = [line for each in own for line in self._declaration(each)]
        lines = [*Bases(self._plan).header(owner), *indented(body or ["..."])]
        return (
            [f"class {self._plan.names[owner.owner or '']}:", *indented(lines)]
            if owner.id in self._plan.names.nested
            else lines
        )

    def _declaration(self, member: Declaration) -> list[str]:
        if isinstance(member, Field):
            name = self._plan.names[member.id]
            plain = member.enum_member or member.constant is not None
            hint = (
                self._hints.of(member.type) if plain else self._signatures.declared(member).partition(": ")[2]
            )
            return [f"{name} = ..." if member.enum_member else f"{name}: {hint}"]
        assert isinstance(member, Function)
        headers = [self._signatures.header(member)]
        headers += (
            [self._signatures.factory_header(member)] if member.id in self._plan.conventions.split else []
        )
        return [line for *decorators, opening in headers for line in (*decorators, f"{opening} ...")]

    def _errors(self, function: Function) -> list[str]:
        kinds = (each for each in self._plan.references.uses(function).tested_types if is_error(each))
        rows = sorted(
            {
                self._plan.library.types[str(kind)].name
                for kind in kinds
                if str(kind) in self._plan.library.types
            }
        )
        return (
            [f"# The library's exceptions that it throws or catches are, in Python: {', '.join(rows)}"]
            if rows
            else []
        )

    def _notes(self, function: Function) -> Iterator[str]:
        conventions = self._plan.conventions
        field = self._signatures.field_of(function)
        if field and field.enum_member:
            yield "# The member's value is the tuple of the arguments for __init__."
        if function.kind is not FunctionKind.CONSTRUCTOR:
            return
        if conventions.is_factory(function):
            made = (
                "cls(...) or another class method" if conventions.delegates(function) else "cls.__new__(cls)"
            )
            yield f"# Make the object with self = {made}, and return it."
        if initialisers(self._plan.owner(function), static=False):
            yield "# Fields that have an initial value in their declaration get it without your doing."


def _outlines(names: list[str]) -> list[str]:
    """The helpers' signatures, and those of the helper classes that they return."""
    lines = [line for name in names for line in _outline(module_tree(helpers()[name].source).body[0])]
    returned = {name for line in lines for name in re.findall(r"-> (\w+):", line)} & helpers().keys()
    more = (helpers()[name].source for name in sorted(returned - set(names)) if not _is_private(name))
    return lines + [line for source in more for line in _outline(module_tree(source).body[0])]


def _outline(node: ast.stmt) -> list[str]:
    if not isinstance(node, ast.FunctionDef | ast.ClassDef):
        return [ast.unparse(node)]
    summary = (ast.get_docstring(node) or "").partition("\n")[0]
    remark = f"  # {summary}" if summary else ""
    if isinstance(node, ast.FunctionDef):
        result = f" -> {ast.unparse(node.returns)}" if node.returns else ""
        decorators = (f"@{ast.unparse(each)}" for each in node.decorator_list if isinstance(each, ast.Name))
        return [*decorators, f"def {node.name}({ast.unparse(node.args)}){result}: ...{remark}"]
    public = (each for each in node.body if isinstance(each, ast.FunctionDef) and not _is_private(each.name))
    body = [line for each in public for line in _outline(each)]
    bases = f"({', '.join(map(ast.unparse, node.bases))})" if node.bases else ""
    return [f"class {node.name}{bases}:{'' if body else ' ...'}{remark}", *indented(body)]


def _is_private(name: str) -> bool:
    return name.startswith("_") and not name.endswith("__")
