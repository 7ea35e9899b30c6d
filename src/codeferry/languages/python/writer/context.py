"""What a translator is told about a slot: its signature, and the declarations in its reach."""

import ast
from collections.abc import Iterable, Iterator

from codeferry.languages.planning.hierarchy import fields, initialisers
from codeferry.languages.python.library.helpers import helpers
from codeferry.languages.python.writer.bases import Bases
from codeferry.languages.python.writer.blocks import indented
from codeferry.languages.python.writer.hints import Hints
from codeferry.languages.python.writer.imports import parse_imports
from codeferry.languages.python.writer.plan import Plan
from codeferry.languages.python.writer.signatures import Signatures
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
            if each.id in owners and self._plan.is_top_level(each)
        ]
        used = (
            each.name
            for line in imports
            for each in parse_imports(line)
            if each.module == self._plan.layout.support
        )
        own = {self._plan.names[each.id] for each in (*members, *types)}
        lines = [
            *(line for each in members if self._plan.is_top_level(each) for line in self._declaration(each)),
            *(line for each in types for line in self._class(each, members)),
            *(_outline(helpers()[name].source) for name in used if name in helpers() and name not in own),
            *self._notes(function),
        ]
        return "\n".join(lines)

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
        return [*Bases(self._plan).header(owner), *indented(body or ["..."])]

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


def _outline(source: str) -> str:
    """A helper's signatures and documentation, without its code or its private parts."""
    return ast.unparse(_without_code(ast.parse(source).body[0]))


def _without_code(node: ast.stmt) -> ast.stmt:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        inner = node.body if isinstance(node, ast.ClassDef) else []
        public = [each for each in inner if isinstance(each, ast.FunctionDef) and not _is_private(each.name)]
        kept = node.body[:1] if ast.get_docstring(node) else []
        node.body = [*kept, *map(_without_code, public)] or [ast.Expr(ast.Constant(...))]
    return node


def _is_private(name: str) -> bool:
    return name.startswith("_") and not name.endswith("__")
