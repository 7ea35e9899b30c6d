"""C++'s own types, made of the pivot's classes. A `Builtin` here has the name that C++ gives it."""

from collections.abc import Mapping
from dataclasses import replace

from codeferry.pivot.types import Builtin, Char, Declared, Float, Int, Signature, Simple, Type, Variable

ANY, AUTO, BOOL, NULL, VOID = Simple.ANY, Simple.UNKNOWN, Simple.BOOL, Simple.NULL, Simple.VOID
CHAR = Char()
STRING = Builtin("std::string")
CHARS = Builtin("const char*")
UNITS = Builtin("std::u16string")
ERROR = Builtin("std::exception_ptr")

SHARED, OPTIONAL, MAYBE, POINTER = "std::shared_ptr", "std::optional", "support::Maybe", "*"
VECTOR, PAIR, SEQUENCE, ITERATOR = "std::vector", "std::pair", "support::Sequence", "support::Iterator"
# The source's own optional type, which is a value like any other and never null.
OPTION = "option"
_MAPS = ("std::unordered_map", "std::map", "support::OrderedMap")
_CONTAINERS = (VECTOR, "std::deque", "std::unordered_set", "std::set", "support::OrderedSet", "support::Heap")


def name_of(kind: Type) -> str:
    return kind.name if isinstance(kind, Builtin) else ""


def shared(kind: Type) -> Type:
    return Builtin(SHARED, (kind,))


def pointer(kind: Type) -> Type:
    return Builtin(POINTER, (kind,))


def vector(kind: Type) -> Type:
    return Builtin(VECTOR, (kind,))


def sequence(kind: Type) -> Type:
    return Builtin(SEQUENCE, (kind,))


def maybe(kind: Type) -> Type:
    """The type, or null."""
    if isinstance(kind, Variable):
        return Builtin(MAYBE, (kind,))
    return kind if is_nullable(kind) or kind in (VOID, AUTO) else Builtin(OPTIONAL, (kind,))


def is_nullable(kind: Type) -> bool:
    is_holder = name_of(kind) in (SHARED, OPTIONAL, MAYBE, POINTER, SEQUENCE)
    return is_holder or isinstance(kind, Signature) or kind in (ANY, ERROR, NULL)


def is_map(kind: Type) -> bool:
    return name_of(kind) in _MAPS


def is_container(kind: Type) -> bool:
    return name_of(kind) in _CONTAINERS or is_map(kind) or kind == UNITS


def is_number(kind: Type) -> bool:
    return isinstance(kind, Int | Float | Char)


def is_builtin_number(kind: Type) -> bool:
    return is_number(kind) and kind != Int(None)


def is_cheap(kind: Type) -> bool:
    """Whether it is passed by value."""
    return is_builtin_number(unwrapped(kind)) or unwrapped(kind) is BOOL or name_of(kind) in (SHARED, POINTER)


def pointee(kind: Type) -> Type | None:
    return kind.arguments[0] if isinstance(kind, Builtin) and kind.name in (SHARED, POINTER) else None


def unwrapped(kind: Type) -> Type:
    """The value that an optional or a pointer holds. An object is its pointer."""
    match kind:
        case Builtin(name, (inner,)) if name in (OPTIONAL, MAYBE) or (
            name in (SHARED, POINTER) and is_container(inner)
        ):
            return inner
    return kind


def is_object(kind: Type) -> bool:
    return pointee(kind) is not None and unwrapped(kind) == kind


def item_of(kind: Type) -> Type:
    """What iterating over it gives, or `AUTO`."""
    match unwrapped(kind):
        case Builtin(_, (Builtin(name, (element,)),)) as holder if name == ITERATOR and is_object(holder):
            return element
        case Builtin(_, (_, _) as halves) as whole if is_map(whole):
            return Builtin(PAIR, halves)
        case Builtin(name, (element,)) if name in (*_CONTAINERS, SEQUENCE, OPTION):
            return element
        case other:
            return CHAR if other in (STRING, CHARS, UNITS) else ANY if other is ANY else AUTO


def halves_of(kind: Type) -> tuple[Type, ...]:
    """The key and the value of a map or a pair."""
    whole = unwrapped(kind)
    return whole.arguments if isinstance(whole, Builtin) and len(whole.arguments) == 2 else (AUTO, AUTO)


def instantiated(kind: Type, bindings: Mapping[str, Type]) -> Type:
    match kind:
        case Variable(name):
            return bindings.get(name, kind)
        case Builtin(name, (inner,)) if name == MAYBE:
            return maybe(instantiated(inner, bindings))
        case Builtin(_, parts) | Declared(_, parts):
            return replace(kind, arguments=tuple(instantiated(each, bindings) for each in parts))
        case Signature(parameters, result):
            return Signature(
                tuple(instantiated(each, bindings) for each in parameters), instantiated(result, bindings)
            )
    return kind
