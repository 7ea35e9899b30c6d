"""Pivot types in C#.

`held` gives the type that C# keeps a value in, still in the pivot's terms. It is applied once: what is
spelled, converted or carried by a `Code` has been through it.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from codeferry.languages.csharp.writer.representation import key
from codeferry.languages.planning.error_kinds import is_error
from codeferry.languages.planning.generics import plain, substituted
from codeferry.languages.planning.refusals import UnwritableError
from codeferry.pivot.declarations import Declaration, Field, Function, TypeDeclaration
from codeferry.pivot.operations.type_names import parse_type
from codeferry.pivot.types import (
    Array,
    Builtin,
    Char,
    Declared,
    Float,
    Foreign,
    Int,
    Nullable,
    Signature,
    Simple,
    Text,
    Type,
    Variable,
)

if TYPE_CHECKING:
    from codeferry.languages.csharp.writer.plan import Plan

TEXT, CHAR, ERROR = Text(), Char(), Builtin("error")
_KEYWORDS = {
    "i8": "sbyte",
    "i16": "short",
    "i32": "int",
    "i64": "long",
    "bigint": "BigInteger",
    "u8": "byte",
    "u16": "ushort",
    "u32": "uint",
    "u64": "ulong",
    "f32": "float",
    "f64": "double",
    "bool": "bool",
    "char": "char",
    "text": "string",
    "void": "void",
}


def is_number(kind: Type) -> bool:
    return isinstance(kind, Int | Float | Char)


def iterable(element: Type) -> Type:
    return Builtin("iterable", (element,))


class Types:
    """Types as the code within one declaration sees them."""

    def __init__(self, plan: "Plan", place: Declaration | None) -> None:
        self._plan, self._library, self._representation = plan, plan.library, plan.representation
        self.owner = place if isinstance(place, TypeDeclaration | None) else plan.owner(place)
        is_static = isinstance(place, Field | Function) and place.static
        around = plan.erasure.parameters(self.owner) if self.owner and not is_static else ()
        own = plan.erasure.parameters(place) if isinstance(place, Function) else ()
        self._variables = {each.name for each in (*around, *own)}

    def held(self, kind: Type) -> Type:
        match kind:
            case Text():
                return TEXT
            case Char():
                return CHAR
            case Nullable(inner) | Builtin("optional", (inner,)):
                return self.nullable(self.held(inner))
            case Array(element):
                return Array(self.held(element))
            case Variable(name, bound):
                return Variable(name, self.held(bound)) if name in self._variables else self.held(bound)
            case Signature(parameters, result):
                return Signature(tuple(map(self.item, parameters)), self._result(result))
            case Builtin() | Declared():
                named = self.builtin(kind) if isinstance(kind, Builtin) else self._declared(kind)
                return self.nullable(named) if key(named) in self._representation.nullable else named
            case Foreign() | Simple.UNKNOWN:
                return Simple.ANY
        return kind

    def item(self, kind: Type) -> Type:
        """As an element of a collection, which is nullable only where the program puts null in one."""
        held = self.held(kind)
        if held in (Simple.NULL, Simple.VOID):
            return Simple.ANY
        is_optional = isinstance(kind, Builtin) and kind.name == "optional"
        return held if is_optional or key(held) in self._representation.nullable_items else plain(held)

    def builtin(self, kind: Builtin, *, is_held: bool = False) -> Type:
        """With `is_held`, its arguments are so already."""
        row = self._library.types.get("error" if is_error(kind) else kind.name)
        if row is None:
            return Simple.ANY
        if row.like:
            other = parse_type(row.like)
            if not isinstance(other, Builtin):
                return other
            return self.builtin(replace(other, arguments=other.arguments or kind.arguments), is_held=is_held)
        given = kind.arguments if len(kind.arguments) == row.arity else (Simple.ANY,) * row.arity
        return (
            ERROR
            if is_error(kind)
            else Builtin(kind.name, given if is_held else tuple(map(self.item, given)))
        )

    def is_struct(self, kind: Type) -> bool:
        match kind:
            case Declared(name):
                return name in self._representation.plain_enums
            case Builtin(name):
                return name in self._library.types and self._library.types[name].is_struct
        return is_number(kind) or kind is Simple.BOOL

    def nullable(self, kind: Type) -> Type:
        return Nullable(kind) if self.is_struct(kind) else kind

    def own(self, declaration: TypeDeclaration) -> Declared:
        """The type of `this`."""
        types = self._plan.types_in(declaration)
        return Declared(declaration.id, tuple(map(types.held, self._plan.erasure.parameters(declaration))))

    def bindings(self, kind: Declared) -> dict[str, Type]:
        parameters = self._plan.erasure.parameters(self._plan.program.types[kind.name])
        return {each.name: given for each, given in zip(parameters, kind.arguments, strict=False)}

    def lineage(self, kind: Type) -> Iterator[Type]:
        """A type, and all that a value of it fits without a conversion, `object` aside."""
        yield kind
        match kind:
            case Declared(name) if name in self._plan.program.types:
                for parent in self._plan.parents(self._plan.program.types[name]):
                    yield from self.lineage(substituted(parent, self.bindings(kind)))
            case Builtin("map", (_, _) as parts):
                yield from self.lineage(Builtin("collection", (Builtin("entry", parts),)))
            case Builtin(name, arguments) if name in self._library.types and self._library.types[name].parent:
                yield from self.lineage(Builtin(self._library.types[name].parent, arguments))
            case Array(element):
                yield from self.lineage(Builtin("list", (element,)))
            case Text():
                yield iterable(CHAR)
            case Variable(_, bound) if bound is not Simple.ANY:
                yield from self.lineage(bound)

    def seen_as(self, kind: Type, name: str) -> Builtin | Declared | None:
        named = (each for each in self.lineage(kind) if isinstance(each, Builtin | Declared))
        return next((each for each in named if each.name == name), None)

    def element(self, kind: Type) -> Type:
        items = self.seen_as(kind, "iterable") or self.seen_as(kind, "iterator")
        return items.arguments[0] if items else Simple.ANY

    def of(self, kind: Type) -> str:
        match kind:
            case Nullable(inner):
                return f"{self.of(inner)}?"
            case Array(element):
                return f"{self.of(element)}[]"
            case Variable(name):
                return self._plan.names.variable(name)
            case Declared(name, arguments):
                return self.applied(self._plan.names.reference(name, self.owner), arguments)
            case Builtin(name, arguments) if name in self._library.types:
                return self.applied(self.qualified_type(self._library.types[name].name), arguments)
            case Signature(parameters, Simple.VOID):
                return self.applied(self.qualified_type("Action"), parameters)
            case Signature(parameters, result):
                return self.applied(self.qualified_type("Func"), (*parameters, result))
        return self.qualified_type(_KEYWORDS.get(str(kind), "object"))

    def annotated(self, kind: Type, *, may_be_null: bool) -> str:
        is_reference = not (
            self.is_struct(kind) or isinstance(kind, Nullable | Variable) or kind is Simple.VOID
        )
        return self.of(kind) + "?" * (may_be_null and is_reference)

    def applied(self, name: str, arguments: Collection[Type]) -> str:
        return f"{name}<{', '.join(map(self.of, arguments))}>" if arguments else name

    def exact_class(self, kind: Type) -> str:
        """The class of a pivot type, for `new`, `is` and `typeof`, where `object` would be wrong."""
        if isinstance(kind, Builtin) and is_error(kind) and kind.name in self._library.types:
            return self.qualified_type(self._library.types[kind.name].name)
        held = plain(self.held(kind))
        if held is Simple.ANY and kind is not Simple.ANY and not isinstance(kind, Variable):
            raise UnwritableError(f"the type {kind} has no counterpart in C#", key(kind))
        return self.of(held)

    def literal(self, kind: Type) -> str:
        row = self._library.types.get(str(kind))
        return self.qualified_type(row.literal) if row and row.literal else self.exact_class(kind)

    def qualified_type(self, text: str) -> str:
        return self._library.qualified(text, self._plan.names.hiding_types)

    def qualified(self, text: str) -> str:
        """For an expression, in which a member hides a class too."""
        return self._library.qualified(text, self._plan.names.hiding(self.owner))

    def _result(self, kind: Type) -> Type:
        return kind if kind is Simple.VOID else self.item(kind)

    def _declared(self, kind: Declared) -> Type:
        declaration = self._plan.program.types.get(kind.name)
        if declaration is None:
            return Simple.ANY
        given = dict(zip((each.name for each in declaration.type_parameters), kind.arguments, strict=False))
        hold = self.held if "T" in self._representation.nullable else self.item
        arguments = (given.get(each.name, each) for each in self._plan.erasure.parameters(declaration))
        return Declared(
            kind.name, tuple(Simple.ANY if each is Simple.VOID else hold(each) for each in arguments)
        )
