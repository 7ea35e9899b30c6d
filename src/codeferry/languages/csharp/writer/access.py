"""Access modifiers, widened where the source's language let more code in than C# would."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from codeferry.languages.planning.generics import parts_of
from codeferry.pivot.declarations import (
    Declaration,
    Field,
    Function,
    FunctionKind,
    TypeDeclaration,
    TypeKind,
    Visibility,
)
from codeferry.pivot.expressions import Assign, Call, FieldAccess, Lambda, New, This
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import Declared

if TYPE_CHECKING:
    from codeferry.languages.csharp.writer.plan import Plan

_OPEN = ("public", "protected", "protected internal")


class Access:
    def __init__(self, plan: "Plan") -> None:
        self._plan, self._program, self._hierarchy = plan, plan.program, plan.hierarchy
        suites = plan.program.suites
        self._run_by_xunit = {
            name
            for each in suites
            for name in (each.type, each.constructor, *(test.function for test in each.tests))
        }

    def modifier(self, declaration: Declaration) -> str:
        if isinstance(declaration, TypeDeclaration):
            return "public" if declaration.id in self._public_types else "internal"
        family = self._hierarchy.family(declaration) if isinstance(declaration, Function) else (declaration,)
        wishes = set(map(self._needed, family))
        if "public" in wishes:
            return "public"
        if wishes & {"protected", "protected internal"}:
            return "protected" if wishes == {"protected"} else "protected internal"
        return "private" if wishes == {"private"} and len(family) == 1 else "internal"

    def is_read_only(self, field: Field) -> bool:
        """Whether it is final, and assigned only where C# allows that."""

        def may_assign(function: Function) -> bool:
            if function.kind is FunctionKind.INITIALISER:
                return (
                    function.initialises == field.id and function.id not in self._plan.initialisers.deferred
                )
            lambdas = (node for node in walk(function.body or ()) if isinstance(node, Lambda))
            is_direct = not any(isinstance(node, Assign) for each in lambdas for node in walk(each))
            is_own = function.kind is FunctionKind.CONSTRUCTOR and function.owner == field.owner
            return is_own and is_direct and not field.static

        return field.final and all(map(may_assign, self._plan.usage.writers[field.id]))

    def _needed(self, member: Declaration) -> str:
        plan, owner = self._plan, self._plan.owner(member)
        is_method = isinstance(member, Function) and member.kind is not FunctionKind.INITIALISER
        is_demanded = isinstance(member, Function) and member.protocol is not None
        if isinstance(member, Function) and not is_method:
            return "private"
        if owner.kind is TypeKind.INTERFACE or is_demanded or member.id in self._run_by_xunit:
            return "public"
        users = plan.usage.users[member.id] - {owner.id}
        if member.visibility is Visibility.PROTECTED and not plan.is_in_companion(member):
            is_inherited = all(self._hierarchy.inherits(each, owner.id) for each in users)
            return (
                "protected"
                if is_inherited and member.id not in self._used_on_others
                else "protected internal"
            )
        if member.visibility is not Visibility.PRIVATE:
            return "public" if member.visibility is Visibility.PUBLIC else "internal"
        is_inside = all(plan.names.outermost[each] == owner.id for each in users)
        is_split = owner.id in plan.names.generic and (
            member.static or users or member.id in self._used_by_statics
        )
        return "private" if is_inside and not is_split and member.id not in plan.doubled else "internal"

    @cached_property
    def _used_by_statics(self) -> set[str]:
        uses = (self._plan.references.uses(each) for each in self._program.functions.values() if each.static)
        return {name for each in uses for name in each.called | each.fields}

    @cached_property
    def _used_on_others(self) -> set[str]:
        """The members that another class uses on an object other than its own."""
        used = set()
        for function in self._program.functions.values():
            for node in walk(function.body or ()):
                match node:
                    case Call(_, receiver=This() | None) | FieldAccess(_, This() | None):
                        pass
                    case Call(name) | FieldAccess(name) | New(name):
                        member = self._program.functions.get(name) or self._program.fields.get(name)
                        used.update([name] if member and member.owner != function.owner else [])
        return used

    @cached_property
    def _public_types(self) -> set[str]:
        """A public type's bases and signatures may name only public types."""
        types = self._program.types
        pending = [
            name
            for name, each in types.items()
            if name in self._run_by_xunit
            or (each.visibility is Visibility.PUBLIC and not (each.synthetic and each.owner))
        ]
        public: set[str] = set()
        while pending:
            if (name := pending.pop()) not in public and name in types:
                public.add(name)
                pending += [self._plan.names.outermost[name], *self._exposed(types[name])]
        return public

    def _exposed(self, declaration: TypeDeclaration) -> Iterator[str]:
        kinds = [*self._plan.parents(declaration), *(each.bound for each in declaration.type_parameters)]
        for member in declaration.members:
            if isinstance(member, Field) and self.modifier(member) in _OPEN:
                kinds.append(member.type)
            elif isinstance(member, Function) and self.modifier(member) in _OPEN:
                shape = self._plan.shapes.of(member)
                kinds += [*shape.parameters, shape.result, *(each.bound for each in shape.variables)]
        return (part.name for kind in kinds for part in parts_of(kind) if isinstance(part, Declared))
