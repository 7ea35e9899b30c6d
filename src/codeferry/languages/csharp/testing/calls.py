"""Calls into the test libraries, and the conditions that the tables give them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from codeferry.languages.reading.building import any_of, helper, type_literal
from codeferry.languages.reading.test_calls import (
    LibraryCall,
    Locals,
    expecting,
    library_call,
    operation,
    run,
)
from codeferry.languages.tables.files import load_sections
from codeferry.languages.tables.formulas import Application
from codeferry.languages.tables.reading import ReadingTable
from codeferry.pivot.expressions import Cast, Convert, Expression, IsInstance, Lambda, Operation, Unsupported
from codeferry.pivot.statements import Declare, Statement
from codeferry.pivot.testing import Check
from codeferry.pivot.traversal import Node
from codeferry.pivot.types import Array, Builtin, Char, Nullable, Signature, Simple, Text, Type

XUNIT, NUNIT, MSTEST = "Xunit.", "NUnit.Framework.", "Microsoft.VisualStudio.TestTools.UnitTesting."
EXCEPTION = Builtin("error.exception")
_COLLECTIONS = frozenset({"iterable", "collection", "list", "deque", "stack"})
_BLAMING = tuple(Builtin(f"error.{name}") for name in ("argument", "null", "index"))


def call_into(node: Node | None, *libraries: str) -> LibraryCall | None:
    """A property, such as `And` or `Is.Null`, counts as a call without arguments."""
    if isinstance(node, Unsupported) and node.member and not node.member.endswith(")"):
        node = replace(node, member=f"{node.member}()")
    call = library_call(node, *libraries)
    if call and call.parameters[-2:] == ("string", "object[]"):  # a message, with what to put into it
        dropped = 2 if len(call.parameters) > 2 else 1
        call = replace(call, parameters=call.parameters[:-dropped], arguments=call.arguments[:-dropped])
    return call and replace(call, arguments=tuple(map(unboxed, call.arguments)))


def links_of(last: LibraryCall, library: str) -> list[LibraryCall]:
    earlier = call_into(last.receiver, library)
    return [*(links_of(earlier, library) if earlier else []), last]


def unboxed(value: Expression) -> Expression:
    return value.value if isinstance(value, Convert) and value.type == Nullable(value.value.type) else value


def raising(
    kind: Type, action: Expression, names: Locals, *, exactly: bool
) -> tuple[list[Statement], Expression]:
    """Statements that fail unless the action raises, and then the error.

    Two of ArgumentException's subclasses are not below it in the pivot.
    """
    if exactly or kind != _BLAMING[0]:
        statement, error = expecting(type_literal(kind), run(action), names)
        return [statement], error
    thrown = names.fresh("thrown", EXCEPTION)
    fits = any_of([IsInstance(thrown, each, type=Simple.BOOL) for each in _BLAMING])
    return [Declare(thrown, raised_by(action)), Check(fits)], thrown


def raised_by(action: Expression) -> Expression:
    return operation(
        "test.raised_by", Lambda((), run(action), type=Signature((), Simple.VOID)), type_=EXCEPTION
    )


def narrowed(subject: Expression, kind: Type) -> tuple[Expression, Expression]:
    """Whether a value is of a type, and the value as one."""
    return IsInstance(subject, kind, type=Simple.BOOL), Cast(subject, type=kind)


def element_of(kind: Type) -> Type:
    match kind:
        case Array(element) | Builtin(_, (element,)):
            return element
    return Simple.ANY


def message_of(error: Expression) -> Expression:
    return operation("error.message", error, type_=Text())


def parameter_of(error: Expression) -> Expression:
    return helper("Texts.Blamed(string)", Text(), message_of(error))


def condition(
    section: str, name: str, parameters: tuple[str, ...], arguments: Sequence[Expression]
) -> Expression | None:
    formula = _table().formula(section, name, parameters)
    return Application(_Vocabulary(), tuple(arguments), Simple.BOOL).of(formula) if formula else None


class _Vocabulary:
    def text_of(self, value: Expression) -> Expression:
        return value

    def prelude_function(self, name: str, arity: int) -> str:
        raise LookupError(f"an assertion cannot use {name}")

    def simplified(self, operation: Operation) -> Expression:
        """These libraries compare collections by their items."""
        if operation.name == "check.equal" and all(_is_collection(each.type) for each in operation.arguments):
            return replace(operation, name="check.equal_items")
        if operation.name == "check.equal" and {each.type for each in operation.arguments} == {
            Text(),
            Array(Char()),
        }:
            texts = (
                each if each.type == Text() else Operation("text.of_chars", (each,), type=Text())
                for each in operation.arguments
            )
            return replace(operation, arguments=tuple(texts))
        return operation


def _is_collection(kind: Type) -> bool:
    return isinstance(kind, Array) or (isinstance(kind, Builtin) and kind.name in _COLLECTIONS)


@cache
def _table() -> ReadingTable:
    return ReadingTable(load_sections(Path(__file__).with_name("tables"), "csharp", {}))
