"""NUnit's constraints, such as `Is.Not.Null`, `Has.Count.EqualTo(2)` and `Throws.TypeOf<T>()`."""

from collections.abc import Sequence

from codeferry.languages.csharp.testing.calls import (
    EXCEPTION,
    NUNIT,
    condition,
    element_of,
    links_of,
    message_of,
    narrowed,
    parameter_of,
    raising,
)
from codeferry.languages.reading.building import function
from codeferry.languages.reading.test_calls import LibraryCall, Locals, operation, run, steps
from codeferry.pivot.expressions import And, Expression, Invoke, Literal, Or, TypeLiteral
from codeferry.pivot.passes.building import negate
from codeferry.pivot.statements import Statement
from codeferry.pivot.testing import Check
from codeferry.pivot.types import I32, Builtin, Foreign, Signature, Simple, Type

_THROWN = {
    "ArgumentException": Builtin("error.argument"),
    "ArgumentNullException": Builtin("error.null"),
    "InvalidOperationException": Builtin("error.state"),
    "Exception": EXCEPTION,
}
_JOINING = {"And": And, "With": And, "Or": Or}
_TYPE_TESTS = ("TypeOf", "InstanceOf")


def constrained(subject: Expression, last: LibraryCall, names: Locals) -> Expression | None:
    links = links_of(last, NUNIT)
    statements: list[Statement] = []
    if links[0].owner.endswith(".Throws"):
        if links[0].name == "Nothing":
            return steps(run(subject))
        links = (
            links[1:]
            if links[0].name == "Exception" and links[1:2] and links[1].name in _TYPE_TESTS
            else links
        )
        first, *links = links
        if (kind := _THROWN.get(first.name) or _named_type(first)) is None:
            return None
        statements, subject = raising(
            kind, subject, names, exactly=first.name not in ("InstanceOf", "Exception")
        )
        links = links[1:]
    elif isinstance(subject.type, Signature) and not subject.type.parameters:
        subject = Invoke(subject, type=subject.type.result)
    if not links:
        return steps(statements)
    subject = names.saved(subject, statements) if any(each.name in _JOINING for each in links) else subject
    holds = _holds(subject, links, names)
    return holds and steps([*statements, Check(holds)])


def _holds(subject: Expression, links: Sequence[LibraryCall], names: Locals) -> Expression | None:
    spelled = [each.name for each in links]
    if joint := next((spelled.index(name) for name in ("Or", "And", "With") if name in spelled), None):
        left, right = _holds(subject, links[:joint], names), _holds(subject, links[joint + 1 :], names)
        return left and right and _JOINING[spelled[joint]](left, right, type=Simple.BOOL)
    first, *rest = links
    match spelled, first.own_arguments:
        case ["Not" | "No", _, *_], _:
            inner = _holds(subject, rest, names)
            return inner and negate(inner)
        case ["All" | "Some", _, *_], _:
            item = names.fresh("item", element_of(subject.type))
            inner = _holds(item, rest, names)
            quantifier = "check.all" if first.name == "All" else "check.any"
            return inner and operation(quantifier, subject, function((item,), inner), type_=Simple.BOOL)
        case ["Property", _, *_], (Literal(str(name)),):
            part = _part(subject, name)
            return part and _holds(part, rest, names)
        case ["EqualTo", "Within"], (expected,):
            return operation("check.close", expected, subject, *rest[0].own_arguments, type_=Simple.BOOL)
        case ["EqualTo", "IgnoreCase"], (expected,):
            return operation("text.equals_ignoring_case", expected, subject, type_=Simple.BOOL)
        case [name, _, *_], ():
            part = _part(subject, name)
            return part and _holds(part, rest, names)
        case [name], _ if name in _TYPE_TESTS and (kind := _named_type(first)):
            return narrowed(subject, kind)[0]
        case [name], given:
            return condition("links", name, first.parameters, (subject, *given))
    return None


def _part(subject: Expression, name: str) -> Expression | None:
    match name:
        case "Count" | "Length":
            return operation("check.size", subject, type_=I32)
        case "Message":
            return message_of(subject)
        case "ParamName":
            return parameter_of(subject)
    return None


def _named_type(link: LibraryCall) -> Type | None:
    match link.own_arguments, link.result:
        case ((TypeLiteral(kind),), _) | ((), Foreign(_, (kind,))):
            return kind
    return None
