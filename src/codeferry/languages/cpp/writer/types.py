"""The C++ type for each of the pivot's, and how it is spelled."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from codeferry.languages.cpp.writer import shapes
from codeferry.languages.cpp.writer.holding.places import Place, is_container, is_scalar, item
from codeferry.languages.cpp.writer.shapes import ANY, CHAR, ERROR, STRING, maybe, shared
from codeferry.languages.planning.error_kinds import is_error
from codeferry.languages.planning.generics import plain
from codeferry.languages.planning.hierarchy import methods
from codeferry.pivot.types import (
    Array,
    Builtin,
    Char,
    Declared,
    Float,
    Int,
    Signature,
    Simple,
    Text,
    Type,
    Variable,
)

if TYPE_CHECKING:
    from codeferry.languages.cpp.writer.plan import Plan

_SIMPLE = {
    "any": "support::Any",
    "unknown": "auto",
    "null": "std::nullptr_t",
    "char": "char16_t",
    "i32": "int",
    "u32": "unsigned",
    "bigint": "support::BigInt",
    "f32": "float",
    "f64": "double",
}
_FOR_ANY_KEY = {
    "std::unordered_map": "support::HashMap",
    "std::unordered_set": "support::HashSet",
    "std::map": "support::TreeMap",
    "std::set": "support::TreeSet",
}


class Types:
    """Types as code sees them in which some type `variables` are in scope. Any other stands for its bound.

    `prefix` qualifies the names of the program's classes.
    """

    def __init__(self, plan: "Plan", variables: Collection[str], prefix: str = "") -> None:
        self._plan, self._variables, self._prefix = plan, variables, prefix

    def value(self, kind: Type, place: Place | None = None) -> Type:
        """What holds a value that is neither null nor shared."""
        match kind := plain(kind):
            case Text():
                return STRING
            case Char():
                return CHAR
            case Int() | Float() | Simple.BOOL | Simple.VOID | Simple.NULL:
                return kind
            case Array(element):
                return shapes.vector(self.stored(element))
            case Variable(name, bound):
                return Variable(name) if name in self._variables else self.value(bound)
            case Signature(parameters, result):
                return Signature(tuple(map(self.stored, parameters)), self.stored(result))
            case Declared(name) if name in self._plan.program.types:
                if self._plan.is_error(name):
                    return ERROR
                return Declared(name) if name in self._plan.plain_enums else shared(self.declared(kind))
            case Builtin():
                return self._library(kind, place)
        return ANY

    def at(self, place: Place, kind: Type) -> Type:
        holdings, value = self._plan.holdings, self.value(kind, place)
        if is_container(plain(kind)) and shapes.is_container(value) and place in holdings.shared:
            return shared(value)
        if value is shapes.NULL:
            return ANY
        return maybe(value) if place in holdings.nullable and not is_scalar(kind) else value

    def stored(self, kind: Type) -> Type:
        """As an item of a container or a type argument. A template's argument has its own room for null."""
        return self.value(kind) if isinstance(plain(kind), Variable) else self.at(item(kind), kind)

    def declared(self, kind: Declared) -> Declared:
        """The class itself, and no pointer to it."""
        parameters = self._plan.type_parameters[kind.name]
        own = len(self._plan.program.types[kind.name].type_parameters)
        given = kind.arguments if len(kind.arguments) == own else (ANY,) * own
        return Declared(kind.name, tuple(map(self.stored, (*given, *parameters[own:]))) if parameters else ())

    def item(self, kind: Type) -> Type:
        """What iterating gives, over a class of the program too."""
        plan = self._plan
        if isinstance(kind, Declared) and kind.name in plan.program.types:
            for method in (each for owner in plan.hierarchy.lineage(kind.name) for each in methods(owner)):
                if method.protocol in ("iterate", "iterator.next"):
                    is_next = method.protocol != "iterate"
                    given = (
                        plan.signatures.result(method)
                        if is_next
                        else plan.types_in(method).item(method.result)
                    )
                    return shapes.instantiated(
                        given, plan.signatures.bindings(self.declared(kind), method.owner or "")
                    )
        given = shapes.item_of(self.value(kind))
        return ANY if given is shapes.AUTO else given

    def container_base(self, kind: Type) -> Type | None:
        """The container that a class extends. Its methods cannot be overridden in C++."""
        plan = self._plan
        if not isinstance(kind, Declared) or plan.type_parameters.get(kind.name, True):
            return None
        lineage = plan.hierarchy.lineage(kind.name)
        overrides = any("." in (each.protocol or "") for owner in lineage for each in methods(owner))
        bases = (each.base for each in lineage if each.base and is_container(each.base))
        return None if overrides else next(map(self.value, bases), None)

    def error_class(self, kind: Type) -> Type:
        if isinstance(kind, Declared):
            return self.declared(kind)
        return Builtin(self._plan.library.error_class(kind.name if isinstance(kind, Builtin) else "error"))

    def _library(self, kind: Builtin, place: Place | None) -> Type:
        if is_error(kind) or kind.name == "expectation":
            return ERROR
        if kind.name == "tokens":
            return Builtin("std::deque", (STRING,))
        name = self._plan.holdings.kind(place, kind.name)
        if name in ("map", "set") and kind.arguments and plain(kind.arguments[0]) in self._plan.walked_keys:
            name = f"sorted_{name}"
        row = self._plan.library.types.get(name)
        if row is None:
            return ANY
        given = kind.arguments if len(kind.arguments) == row.arity else (ANY,) * row.arity
        value = Builtin(row.name, tuple(map(self.stored, given)))
        return shared(value) if row.object else value

    def spelled(self, kind: Type) -> str:
        match kind:
            case Builtin(shapes.POINTER, (inner,)):
                return f"{self.spelled(inner)}*"
            case Builtin(name, arguments):
                return self._applied(*self._with_policies(name, arguments))
            case Declared(name, arguments):
                return self._applied(self._prefix + self._plan.names[name], arguments)
            case Signature(parameters, result):
                return f"std::function<{self.spelled(result)}({', '.join(map(self.taken, parameters))})>"
            case Int(int(bits), signed) if bits != 32:
                return f"std::{'' if signed else 'u'}int{bits}_t"
        return _SIMPLE.get(str(kind), str(kind))

    def taken(self, kind: Type) -> str:
        """As a parameter that is only read."""
        is_enum = isinstance(shapes.unwrapped(kind), Declared)
        return self.spelled(kind) if shapes.is_cheap(kind) or is_enum else f"const {self.spelled(kind)}&"

    def _with_policies(self, name: str, arguments: tuple[Type, ...]) -> tuple[str, tuple[Type, ...]]:
        if name not in _FOR_ANY_KEY:
            return shapes.OPTIONAL if name == shapes.OPTION else name, arguments
        key = arguments[0]
        if "unordered" not in name and self._plan.has_custom_orders:
            return name, (*arguments, Builtin("support::Order", (key,)))
        is_plain = (
            key in (STRING, CHAR, shapes.BOOL)
            or isinstance(key, Declared)
            or (isinstance(key, Int) and key.bits)
        )
        return name if is_plain else _FOR_ANY_KEY[name], arguments

    def _applied(self, name: str, arguments: tuple[Type, ...]) -> str:
        return f"{name}<{', '.join(map(self.spelled, arguments))}>" if arguments else name
