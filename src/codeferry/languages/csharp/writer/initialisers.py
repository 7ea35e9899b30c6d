"""Which initialisers can stand beside their fields, and which become methods that a constructor calls.

C# runs those beside fields before the base's constructor, and they cannot see the object.
"""

from functools import cached_property

from codeferry.languages.planning.hierarchy import constructors, initialisers
from codeferry.languages.planning.layout import Layout
from codeferry.pivot.declarations import Field, Function, FunctionKind, TypeDeclaration, TypeKind
from codeferry.pivot.expressions import (
    Assign,
    Call,
    Expression,
    FieldAccess,
    Literal,
    Operation,
    Sequence,
    This,
)
from codeferry.pivot.statements import Evaluate
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import BIGINT, Char, Float, Int, Simple, Text

_SHOWING = ("printer.", "writer.")


def initial_value(function: Function) -> Expression | None:
    match function.body:
        case (Evaluate(Assign(FieldAccess(function.initialises), value)),):
            return value
    return None


def is_constant(field: Field) -> bool:
    is_simple = isinstance(field.type, Int | Float | Char | Text) or field.type is Simple.BOOL
    return field.static and isinstance(field.constant, Literal) and is_simple and field.type != BIGINT


class Initialisers:
    def __init__(self, layout: Layout) -> None:
        self._layout, self._program = layout, layout.program

    @cached_property
    def deferred(self) -> set[str]:
        every = self._program.types.values()
        return {
            each.id for owner in every for static in (True, False) for each in self._deferred(owner, static)
        }

    def called_by(self, declaration: TypeDeclaration, *, static: bool) -> list[Function]:
        return [each for each in initialisers(declaration, static=static) if each.id in self.deferred]

    def is_timed(self, declaration: TypeDeclaration) -> bool:
        """Whether it shows when a class's statics are set, which is otherwise left to the runtime."""
        reached = self._layout.references.reach(initialisers(declaration, static=True))
        uses = [self._layout.references.uses(each) for each in reached]
        stored = (self._program.fields.get(name) for each in uses for name in each.stored)
        prints = any(name.startswith(_SHOWING) for each in uses for name in each.operations)
        return prints or any(
            each and each.static and not each.final and each.owner != declaration.id for each in stored
        )

    def timed_base(self, declaration: TypeDeclaration) -> TypeDeclaration | None:
        """The nearest base whose statics must be set before this class's."""
        bases = (
            each for each in self._layout.hierarchy.ancestors[declaration.id] if each.kind is TypeKind.CLASS
        )
        return next(filter(self.is_timed, bases), None)

    def _deferred(self, owner: TypeDeclaration, static: bool) -> list[Function]:
        """From the first that must be a method on, they all are, which keeps their order."""
        own = [each for each in initialisers(owner, static=static) if not self._is_fixed(each)]
        if not own or (self.timed_base(owner) if static else self._base_runs_code(owner)):
            return own
        first = next((place for place, each in enumerate(own) if not _can_stand_alone(each)), len(own))
        return own[first:]

    def _is_fixed(self, function: Function) -> bool:
        field = self._program.fields.get(function.initialises or "")
        return field is not None and (field.enum_member or field.constant is not None)

    def _base_runs_code(self, owner: TypeDeclaration) -> bool:
        """Whether a base's constructor could see this class's fields, or be seen by their initialisers."""
        layout = self._layout
        made = (each for base in layout.hierarchy.ancestors[owner.id] for each in constructors(base))
        reached = layout.references.reach(made)
        dispatches = any(len(layout.hierarchy.family(each)) > 1 for each in reached)
        values = filter(None, map(initial_value, initialisers(owner, static=False)))
        calls = any(isinstance(node, Call) for value in values for node in walk(value))
        return dispatches or (
            calls and any(each.kind is not FunctionKind.CONSTRUCTOR or each.body for each in reached)
        )


def _can_stand_alone(function: Function) -> bool:
    value = initial_value(function)
    return value is not None and not any(
        isinstance(node, This | Sequence)
        or (isinstance(node, Operation) and node.name == "iterable.generated")
        for node in walk(value)
    )
