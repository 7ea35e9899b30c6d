"""Guards that keep a function from answering in the kind of situation where it is known to be wrong."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeAlias

from codeferry.pivot import expressions as e
from codeferry.pivot.declarations import Function, FunctionKind
from codeferry.pivot.statements import Block, Evaluate, Handler, If, Throw, Try
from codeferry.pivot.types import Simple, Text, Type


@dataclass(frozen=True)
class EntryFence:
    """Refuses a call for which a condition holds."""

    condition: e.Expression
    description: str


@dataclass(frozen=True)
class ErrorFence:
    """Takes the place of the errors of a kind whose messages have some opening."""

    kind: Type
    opening: str = ""


Fence: TypeAlias = EntryFence | ErrorFence


def fenced(function: Function, fences: Iterable[Fence]) -> Function:
    whole, start = function.body or (), _after_chaining(function)
    guards: Block = ()
    body = whole[start:]
    for fence in fences:
        if isinstance(fence, ErrorFence):
            body = (Try(body, (_handler(function, fence),)),)
        else:
            guards += (If(fence.condition, (_differs(function, fence.description),)),)
    return replace(function, body=(*whole[:start], *guards, *body))


def hole(function: Function, reason: str) -> e.Operation:
    """Raises, as a function that was not migrated does."""
    message = e.Literal(f"{function.id}: {reason}", type=Text())
    return e.Operation("error.not_migrated", (message,), type=Simple.VOID)


def _differs(function: Function, situation: str) -> Evaluate:
    return Evaluate(hole(function, f"differs where {situation}"))


def _handler(function: Function, fence: ErrorFence) -> Handler:
    error = e.Local("doubtfulError", type=fence.kind)
    refusal = _differs(function, "it raises this error")
    if not fence.opening:
        return Handler((fence.kind,), error, (refusal, Throw(error)))
    message = e.Operation("value.text", (e.Operation("error.message", (error,), type=Text()),), type=Text())
    opens = e.Operation(
        "text.starts_with", (message, e.Literal(fence.opening, type=Text())), type=Simple.BOOL
    )
    return Handler((fence.kind,), error, (If(opens, (refusal,)), Throw(error)))


def _after_chaining(function: Function) -> int:
    """A constructor's call of another one must stay first."""
    for position, statement in enumerate(function.body or (), 1):
        match statement:
            case Evaluate(e.Call(receiver=e.This(), exact=True)) if function.kind is FunctionKind.CONSTRUCTOR:
                return position
    return 0
