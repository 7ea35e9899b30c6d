"""Plainer forms of library operations, where constants or types allow one."""

from dataclasses import replace

from codeferry.pivot.expressions import Concatenate, Convert, Expression, Literal, Operation
from codeferry.pivot.types import Builtin, Nullable, Text, Type


def text_of(value: Expression) -> Expression:
    """A value as Java turns it into text for `+`."""
    match value:
        case Convert(inner, type=Nullable(boxed)) if inner.type == boxed:
            return text_of(inner)
        case Literal(None):
            return Literal("null", type=Text())
        case Literal(bool() as truth):
            return Literal(str(truth).lower(), type=Text())
        case Literal(str() | int() as constant):
            return Literal(str(constant), type=Text())
        case Concatenate() | Operation("value.text"):
            return value
    return Operation("value.text", (value,), type=Text())


def narrowed(value: Expression, target: Type) -> Expression:
    """A reference that is stored as a `target`. A new linked list that is only a queue becomes a plain one."""
    match value, target:
        case Operation("linked_list.new"), Builtin("queue" | "deque", arguments):
            return replace(value, name="deque.new", type=Builtin("deque", arguments))
    return value


def simplified(value: Expression) -> Expression:
    return value
