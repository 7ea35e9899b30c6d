"""Guards that keep a function from running on the kind of argument for which it is known to be wrong."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from codeferry.pivot import expressions as e
from codeferry.pivot.declarations import Function, FunctionKind, Parameter
from codeferry.pivot.statements import Evaluate, If
from codeferry.pivot.types import Float, Int, Simple, Text
from codeferry.records.cases import Script
from codeferry.records.values import Real, Sized, Value


@dataclass(frozen=True)
class Fence:
    condition: e.Expression
    description: str


def fences_around(function: Function, script: Script) -> list[Fence]:
    """For each unusual argument that a failing script gives the function: null, negative or not finite."""
    calls = (step.arguments for step in script.steps if step.function == function.id)
    found = (
        _fence(*given) for arguments in calls for given in zip(function.parameters, arguments, strict=False)
    )
    return [fence for fence in found if fence]


def fenced(function: Function, fences: Iterable[Fence]) -> Function:
    guards = (
        If(fence.condition, (Evaluate(hole(function, f"differs where {fence.description}")),))
        for fence in fences
    )
    body = function.body or ()
    start = _after_chaining(function)
    return replace(function, body=(*body[:start], *guards, *body[start:]))


def hole(function: Function, reason: str) -> e.Operation:
    """Raises, as a function that was not migrated does."""
    message = e.Literal(f"{function.id}: {reason}", type=Text())
    return e.Operation("error.not_migrated", (message,), type=Simple.VOID)


def _fence(parameter: Parameter, argument: Value) -> Fence | None:
    local = e.Local(parameter.name, type=parameter.type)
    match parameter.type, argument:
        case _, None:
            is_null = e.Compare(e.Comparison.SAME, local, e.Literal(None, type=Simple.NULL), type=Simple.BOOL)
            return Fence(is_null, f"{parameter.name} is null")
        case Int(), int(number) | Sized(number) if number < 0:
            negative = e.Compare(
                e.Comparison.LESS, local, e.Literal(0, type=parameter.type), type=Simple.BOOL
            )
            return Fence(negative, f"{parameter.name} is negative")
        case Float(), Real("nan" | "inf" | "-inf"):
            finite = e.Operation("float.is_finite", (local,), type=Simple.BOOL)
            return Fence(
                e.Unary(e.UnaryOperator.NOT, finite, type=Simple.BOOL), f"{parameter.name} is not finite"
            )
    return None


def _after_chaining(function: Function) -> int:
    """A constructor's call of another one must stay first."""
    for position, statement in enumerate(function.body or (), 1):
        match statement:
            case Evaluate(e.Call(receiver=e.This(), exact=True)) if function.kind is FunctionKind.CONSTRUCTOR:
                return position
    return 0
