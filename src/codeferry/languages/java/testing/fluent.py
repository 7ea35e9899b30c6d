"""AssertJ's chains of assertions."""

from dataclasses import replace

from codeferry.languages.java.library.format_strings import unboxed
from codeferry.languages.java.testing.calls import row
from codeferry.languages.reading.test_calls import (
    NOTHING,
    LibraryCall,
    Locals,
    chain,
    expecting,
    operation,
    run,
    steps,
)
from codeferry.pivot.expressions import ArrayLiteral, Expression, Invoke, Lambda, TypeLiteral
from codeferry.pivot.statements import Evaluate, ForEach, Statement
from codeferry.pivot.testing import Check
from codeferry.pivot.types import I32, Array, Builtin, Signature, Simple, Text, Type

ASSERTJ = "org.assertj."
_DESCRIPTIONS = frozenset({"as", "describedAs", "withFailMessage", "overridingErrorMessage"})
_KINDS_RAISED = {
    "assertThatIllegalArgumentException": "error.argument",
    "assertThatIllegalStateException": "error.state",
    "assertThatNullPointerException": "error.null",
    "assertThatIndexOutOfBoundsException": "error.index",
    "assertThatIOException": "error.io",
    "assertThatRuntimeException": "error.runtime",
    "assertThatException": "error.exception",
}
_ERROR = Builtin("error")
_LIST = Builtin("list", (Simple.ANY,))


def fluent_assertion(last: LibraryCall, names: Locals) -> Expression | None:
    """Of a whole chain, whose value is not used."""
    first, *links = (link for link in chain(last, ASSERTJ) if link.name not in _DESCRIPTIONS)
    if first.name in ("fail", "failBecauseExceptionWasNotThrown") and not links:
        return operation("test.fail", next(iter(first.arguments), NOTHING))
    statements: list[Statement] = []
    subject = None if first.receiver else _subject(first, links, names, statements)
    for position, link in enumerate(links):
        if subject is None:
            return None
        if position + 1 < len(links):
            subject = names.saved(subject, statements)
        subject = _follow(link, subject, names, statements)
    return subject and steps(statements)


def _subject(
    first: LibraryCall, links: list[LibraryCall], names: Locals, statements: list[Statement]
) -> Expression | None:
    """Takes out of `links` those that say what is raised, and by what."""
    kind: Expression = TypeLiteral(Builtin(_KINDS_RAISED.get(first.name, "error")), type=Builtin("type"))
    following = links[0].name if links else None
    match first.name, following:
        case "assertThat" | "then" | "assertThatObject" | "assertThatCollection" | "assertThatList", _:
            subject = unboxed(first.arguments[0])
            is_stream = isinstance(subject.type, Builtin) and subject.type.name == "stream"
            return operation("check.items", subject, type_=_LIST) if is_stream else subject
        case ("assertThatCode", "doesNotThrowAnyException") | ("assertThatNoException", "isThrownBy"):
            statements += run((first.arguments or links[0].own_arguments)[0])
            del links[0]
            return NOTHING
        case "assertThatThrownBy" | "assertThatCode", _:
            function = first.arguments[0]
            kind = links.pop(0).own_arguments[0] if following == "isInstanceOf" else kind
        case _, "isThrownBy" if first.name == "assertThatExceptionOfType" or first.name in _KINDS_RAISED:
            kind, function = next(iter(first.arguments), kind), links.pop(0).own_arguments[0]
        case _:
            return None
    statement, error = expecting(kind, run(function), names)
    statements.append(statement)
    return error


def _follow(
    link: LibraryCall, subject: Expression, names: Locals, statements: list[Statement]
) -> Expression | None:
    """Adds what a link asserts, and gives the value that the next one examines."""
    if link.name.startswith("with"):  # `withMessage` says of an expected error what `hasMessage` does
        link = replace(link, name=f"has{link.name.removeprefix('with')}")
    own = tuple(map(unboxed, link.own_arguments))
    arguments = (subject, *own)
    if holds := row(link, f"fluent.{_kind(subject.type)}", arguments) or row(link, "fluent", arguments):
        statements.append(Check(holds))
        return subject
    match link.name, own:
        case "satisfies", (ArrayLiteral((function,)) | function,) if isinstance(function.type, Signature):
            statements.append(
                Evaluate(Invoke(function, (names.saved(subject, statements),), type=Simple.VOID))
            )
            return subject
        case "allSatisfy", (Lambda((item,), body),):
            statements.append(ForEach(item, subject, run(Lambda((), body, type=Simple.UNKNOWN))))
            return subject
        case "extracting" | "map", (Expression(type=Signature(_, result)) as function,):
            if "Object" in link.owner and "Array" not in link.owner:
                return Invoke(function, (subject,), type=result)
            return operation("check.mapped", subject, function, type_=Builtin("list", (result,)))
    return row(link, "navigation", arguments, _navigated(link.name, subject.type))


def _kind(type_: Type) -> str:
    match type_:
        case Text():
            return "text"
        case Array():
            return "array"
        case Builtin(name):
            return "map" if name.endswith(("map", "properties")) else name
    return ""


def _navigated(name: str, type_: Type) -> Type:
    match name, type_:
        case "size", _:
            return I32
        case "filteredOn", _:
            return _LIST
        case "cause" | "getCause", _:
            return _ERROR
        case _, Array(element) | Builtin(_, (element,)):
            return element
    return Simple.ANY
