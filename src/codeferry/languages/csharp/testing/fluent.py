"""FluentAssertions and Shouldly, whose assertions are called on the value that they examine."""

import re
from dataclasses import replace

from codeferry.languages.csharp.testing.calls import (
    call_into,
    condition,
    links_of,
    message_of,
    narrowed,
    parameter_of,
    raising,
)
from codeferry.languages.reading.building import number, words
from codeferry.languages.reading.test_calls import LibraryCall, Locals, operation, run, steps
from codeferry.pivot.expressions import Expression, Invoke, Lambda, Literal
from codeferry.pivot.statements import Declare, Statement
from codeferry.pivot.testing import Check
from codeferry.pivot.types import Builtin, Foreign, Signature, Simple

FLUENT, SHOULDLY = "FluentAssertions.", "Shouldly."
_TYPE_TESTS = ("BeOfType", "BeAssignableTo")


def fluent(last: LibraryCall, names: Locals) -> Expression | None:
    first, *links = links_of(last, FLUENT)
    if first.name != "Should" or not links:
        return None
    statements: list[Statement] = []
    subject = _action(first.arguments[0])
    if links[0].name.removesuffix("Async") in ("Throw", "ThrowExactly", "NotThrow"):
        return _throwing(subject, links, names)
    links = [each for each in links if each.name != "And"]
    subject = names.saved(subject, statements) if len(links) > 1 else subject
    for link in links:
        if link.name in _TYPE_TESTS and isinstance(link.result, Foreign):
            holds: Expression | None = narrowed(subject, link.result.arguments[-1])[0]
        else:
            holds = condition("links", link.name, link.parameters, (subject, *link.own_arguments))
        if holds is None:
            return None
        statements.append(Check(holds))
    return steps(statements)


def should(call: LibraryCall, names: Locals) -> Expression | None:
    """Shouldly's `ShouldBe` and its kin are the others' `Be`, as extension methods."""
    name, (subject, *_) = call.name.removeprefix("Should").removesuffix("Async"), call.arguments
    if name == "Throw":
        return steps(*raising(call.result, subject, names, exactly=False))
    if name == "NotThrow":
        return steps(run(subject))
    if name in _TYPE_TESTS:
        before: list[Statement] = []
        fits, value = narrowed(names.saved(subject, before), call.result)
        return steps([*before, Check(fits)], value)
    parameters = call.parameters[1:]
    holds = condition("Shouldly", name, parameters, call.arguments) or condition(
        "links", name, parameters, call.arguments
    )
    return holds and steps([Check(holds)])


def _action(subject: Expression) -> Expression:
    """`x.Invoking(y => y.F())` is the action `x.F()`."""
    call = call_into(subject, FLUENT)
    match call and call.name in ("Invoking", "Awaiting") and call.arguments:
        case (Expression() as action,):
            return action
        case (Expression() as target, Lambda((parameter,), body, type=Signature(_, result)) as action):
            return replace(
                action, parameters=(), body=(Declare(parameter, target), *body), type=Signature((), result)
            )
    return subject


def _throwing(action: Expression, links: list[LibraryCall], names: Locals) -> Expression | None:
    first, *rest = links
    if first.name.startswith("NotThrow"):
        return steps(run(action))
    if not isinstance(first.result, Foreign):
        return None
    statements, error = raising(first.result.arguments[0], action, names, exactly="Exactly" in first.name)
    for link in rest:
        match link.name, link.own_arguments:
            case "WithMessage", (Literal(str(wildcard)), *_):
                holds: Expression = operation(
                    "text.matches", message_of(error), _pattern(wildcard), type_=Simple.BOOL
                )
            case "WithParameterName", (name, *_):
                holds = operation("check.equal", name, parameter_of(error), type_=Simple.BOOL)
            case "Where", (test, *_):
                holds = Invoke(test, (error,), type=Simple.BOOL)
            case _:
                return None
        statements.append(Check(holds))
    return steps(statements)


def _pattern(wildcard: str) -> Expression:
    source = re.sub(r"[^\w\s]", lambda mark: {"*": ".*", "?": "."}.get(mark[0], "\\" + mark[0]), wildcard)
    return operation("pattern.new", words(f"(?is){source}"), number(0), type_=Builtin("pattern"))
