"""Hamcrest's matchers, as conditions. One that is passed around becomes a predicate."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce

from codeferry.languages.java.library.format_strings import unboxed
from codeferry.languages.java.testing.calls import row
from codeferry.languages.reading.test_calls import LibraryCall, Locals, library_call
from codeferry.pivot.expressions import And, ArrayLiteral, Expression, Invoke, Lambda, Operation, Or
from codeferry.pivot.passes.building import negate
from codeferry.pivot.statements import Return
from codeferry.pivot.types import Array, Signature, Simple

HAMCREST = ("org.hamcrest.", "org.junit.matchers.")
_PREDICATE = Signature((Simple.ANY,), Simple.BOOL)
_JOINERS: dict[str, type[And | Or]] = {"allOf": And, "and": And, "anyOf": Or, "or": Or}


def condition_of(matcher: Expression, subject: Expression) -> Expression:
    """The subject may be evaluated any number of times. What has no meaning here stays in the result."""
    call = library_call(matcher, *HAMCREST)
    known = call and _condition(call, unboxed(subject))
    return known or Invoke(matcher, (subject,), type=Simple.BOOL)


def predicate_of(call: LibraryCall, names: Locals) -> Expression | None:
    return predicate(names, lambda value: _condition(call, value))


def predicate(names: Locals, condition: Callable[[Expression], Expression | None]) -> Lambda | None:
    value = names.fresh("value", Simple.ANY)
    holds = condition(value)
    return Lambda((value,), (Return(holds),), type=_PREDICATE) if holds else None


def _condition(call: LibraryCall, subject: Expression) -> Expression | None:
    match call.name, call.parameters:
        case ("is" | "both" | "either", ("Matcher",)) | ("describedAs", _):
            return condition_of(call.arguments[call.name == "describedAs"], subject)
        case "not", ("Matcher",):
            return negate(condition_of(call.arguments[0], subject))
        case name, _ if name in _JOINERS and "Iterable" not in call.parameters:
            parts = [part for each in call.arguments for part in _spread(each)]
            conditions = (condition_of(part, subject) for part in parts)
            return reduce(lambda left, right: _JOINERS[name](left, right, type=Simple.BOOL), conditions)
    arguments = (subject, *map(unboxed, call.arguments))
    found = row(call, "matchers", arguments)
    return found and with_items_compared(found)


def with_items_compared(condition: Expression) -> Expression:
    """For a library in which two arrays are equal if their items are."""
    match condition:
        case Operation("check.equal", (Expression(type=Array()), _)):
            return replace(condition, name="check.equal_items")
    return condition


def _spread(argument: Expression) -> tuple[Expression, ...]:
    return argument.items if isinstance(argument, ArrayLiteral) else (argument,)
