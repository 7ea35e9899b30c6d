"""The types that a function takes and gives in C#, where an override must repeat its base's."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

from codeferry.languages.csharp.writer.library import ProtocolRow
from codeferry.languages.planning.generics import substituted
from codeferry.languages.planning.hierarchy import methods
from codeferry.pivot.declarations import Function, FunctionKind, TypeKind
from codeferry.pivot.operations.type_names import parse_type
from codeferry.pivot.types import I32, Declared, Int, Signature, Simple, Type, Variable

if TYPE_CHECKING:
    from codeferry.languages.csharp.writer.plan import Plan


@dataclass(frozen=True)
class Shape:
    parameters: tuple[Type, ...]
    result: Type
    variables: tuple[Variable, ...] = ()


class Shapes:
    def __init__(self, plan: "Plan") -> None:
        self._plan, self._hierarchy = plan, plan.hierarchy
        self._shapes: dict[str, Shape] = {}

    def of(self, function: Function) -> Shape:
        if function.id not in self._shapes:
            self._shapes[function.id] = self._inherited(function) or self._own(function)
        return self._shapes[function.id]

    def protocol(self, function: Function) -> ProtocolRow | None:
        """An `equals` for one class, beside another for all, is an ordinary overload."""
        name = next(filter(None, (each.protocol for each in self._hierarchy.family(function))), "")
        rivals = (each for each in methods(self._plan.owner(function)) if each is not function)
        is_narrow = name == "equals" and function.parameters[0].type is not Simple.ANY
        row = self._plan.library.protocols.get("stream.close" if self._plan.closes_stream(function) else name)
        return ProtocolRow("Equals") if is_narrow and any(each.protocol == name for each in rivals) else row

    def overridden(self, function: Function) -> list[Function]:
        """What it overrides or implements: those of classes first, and the nearest first among them."""
        if function.static or function.kind is not FunctionKind.METHOD:
            return []
        family = {each.owner: each for each in self._hierarchy.family(function)}
        found = [
            family[each.id] for each in self._hierarchy.ancestors[function.owner or ""] if each.id in family
        ]
        return sorted(found, key=lambda each: self._plan.owner(each).kind is TypeKind.INTERFACE)

    def root(self, function: Function) -> Function:
        inherited = self.overridden(function)
        return self.root(inherited[0]) if inherited else function

    def seen_from(self, kind: Type, function: Function) -> Shape:
        """With the type arguments that a receiver gives to the function's class."""
        types, shape = self._plan.types_in(function), self.of(function)
        receiver = types.seen_as(kind, function.owner or "")
        bindings = types.bindings(receiver) if isinstance(receiver, Declared) else {}
        bindings = {
            name: each for name, each in bindings.items() if all(name != own.name for own in shape.variables)
        }
        taken = tuple(substituted(each, bindings) for each in shape.parameters)
        return Shape(taken, substituted(shape.result, bindings), shape.variables)

    def _own(self, function: Function) -> Shape:
        types, row = self._plan.types_in(function), self.protocol(function)
        result = types.held(function.result) if function.kind is FunctionKind.METHOD else Simple.VOID
        taken = tuple(types.held(each.type) for each in function.parameters)
        if row and row.type:
            fixed = cast(Signature, parse_type(row.type))
            bindings = {"T": self._element(function), "S": taken[0] if taken else Simple.ANY}
            fixed = cast(Signature, substituted(fixed, bindings))
            taken, result = fixed.parameters[: len(taken)], fixed.result
        elif function.protocol == "main" and isinstance(result, Int):
            result = I32
        variables = tuple(
            cast(Variable, types.held(each)) for each in self._plan.erasure.parameters(function)
        )
        return Shape(taken, Simple.ANY if result is Simple.NULL else result, variables)

    def _element(self, function: Function) -> Type:
        """What the class that has a protocol holds or gives."""
        types = self._plan.types_in(function)
        own = types.own(self._plan.owner(function))
        cursor = types.seen_as(own, "iterator") if function.protocol == "iterator.next" else None
        return types.element(cursor or own)

    def _inherited(self, function: Function) -> Shape | None:
        inherited = self.overridden(function)
        if not inherited:
            return None
        types, own = self._plan.types_in(function), self._own(function)
        base = self.seen_from(types.own(self._plan.owner(function)), inherited[0])
        renamed: dict[str, Type] = {
            old.name: new for old, new in zip(base.variables, own.variables, strict=False)
        }
        result = substituted(base.result, renamed)
        in_classes = all(self._plan.owner(each).kind is not TypeKind.INTERFACE for each in inherited)
        is_covariant = isinstance(own.result, Declared) and not types.is_struct(own.result) and in_classes
        return Shape(
            tuple(substituted(each, renamed) for each in base.parameters),
            own.result
            if is_covariant and (result is Simple.ANY or result in types.lineage(own.result))
            else result,
            own.variables or base.variables,
        )
