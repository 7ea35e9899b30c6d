"""The conditions under which a writing row applies, such as `unused, $0 list|deque, $1 non_negative`.

A clause is `unused`, `in_bounds`, `at_end`, or an argument or the `result` with tags of which it needs one.
`$0_1` is the second argument of the operation, or the second item of the array, that is the first argument.
"""

import re
from collections.abc import Iterator

from codeferry.pivot.expressions import (
    ArrayLiteral,
    Binary,
    BinaryOperator,
    Concatenate,
    Conditional,
    Convert,
    Expression,
    FieldAccess,
    Lambda,
    Literal,
    Local,
    New,
    NewArray,
    Operation,
    This,
)
from codeferry.pivot.operations import declared_operations
from codeferry.pivot.types import Array, Builtin, Char, Declared, Float, Int, Nullable, Simple, Text, Type

_CLAUSE = re.compile(r"\$(\d+(?:_\d+)*) (.+)")


def holds(condition: str, operation: Operation, *, unused: bool) -> bool:
    return all(_holds(clause, operation, unused) for clause in condition.split(", ") if clause)


def argument_at(operation: Expression, path: str) -> Expression:
    """Raises `LookupError` where there is none."""
    for place in path.split("_"):
        match operation:
            case Operation(arguments=parts) | ArrayLiteral(items=parts):
                operation = parts[int(place)]
            case _:
                raise LookupError(f"there is no argument ${path}")
    return operation


def _holds(clause: str, operation: Operation, unused: bool) -> bool:
    if found := _CLAUSE.fullmatch(clause):
        is_given = int(found[1].partition("_")[0]) < len(operation.arguments)
        return is_given and not set(found[2].split("|")).isdisjoint(_tags(argument_at(operation, found[1])))
    if clause.startswith("result "):
        return clause.removeprefix("result ") in _tags(operation)
    if clause == "at_end":
        return _is_last_place(*operation.arguments[:2])
    return {"unused": unused, "in_bounds": operation.facts.in_bounds}[clause]


def _is_last_place(items: Expression, index: Expression) -> bool:
    match _unconverted(index):
        case Binary(BinaryOperator.SUBTRACT, size, Literal(1)) if isinstance(items, Local | FieldAccess):
            size = _unconverted(size)
            return isinstance(size, Operation) and size.name.endswith(".size") and size.arguments == (items,)
    return False


def _unconverted(number: Expression) -> Expression:
    return _unconverted(number.value) if isinstance(number, Convert) else number


def _tags(value: Expression) -> Iterator[str]:
    yield from _type_tags(value.type)
    yield from (f"of_{tag}" for element in _elements(value.type)[:1] for tag in _type_tags(element))
    if not any(isinstance(each, Nullable) for each in _elements(value.type)[:1]):
        yield "of_unboxed"
    if _is_never_null(value):
        yield "not_null"
    lowest = value.value if isinstance(value, Literal) else value.facts.low
    if isinstance(lowest, int | float) and lowest >= 0:
        yield from ("non_negative", "positive") if lowest > 0 else ("non_negative",)
    match value:
        case Literal(constant):
            yield from ("literal", f"={constant!r}")
            if isinstance(constant, str) and constant:
                yield "not_empty"
        case Operation(name):
            yield name
        case ArrayLiteral(items):
            yield from ("items", f"items={len(items)}")
        case NewArray((Literal(0),)):
            yield "empty"
        case Lambda():
            yield "lambda"
        case This():
            yield "this"


def _type_tags(kind: Type) -> tuple[str, ...]:
    match kind:
        case Nullable(inner):
            return ("nullable", *_type_tags(inner))
        case Int():
            return ("int", str(kind))
        case Float():
            return ("float", str(kind))
        case Char() | Text() | Simple():
            return (str(kind),)
        case Array():
            return ("array",)
        case Builtin(name):
            return (name,)
        case Declared():
            return ("declared",)
    return ()


def _elements(kind: Type) -> tuple[Type, ...]:
    if isinstance(kind, Array):
        return (kind.element,)
    return kind.arguments if isinstance(kind, Builtin) else ()


def _is_never_null(value: Expression) -> bool:
    match value:
        case Literal(constant):
            return constant is not None
        case Convert(inner):
            return not isinstance(value.type, Nullable) or _is_never_null(inner)
        case Operation(name) if (row := declared_operations().get(name)) and not row.may_be_null:
            return True
        case Conditional(_, then, otherwise) if _is_never_null(then) and _is_never_null(otherwise):
            return True
        case Concatenate() | New() | NewArray() | ArrayLiteral() | Lambda() | This():
            return True
    return value.facts.not_null or isinstance(value.type, Int | Float | Char) or value.type is Simple.BOOL
