"""Gives every call into a test library, within one function, its meaning."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from codeferry.languages.reading.test_calls import (
    NOTHING,
    LibraryCall,
    Locals,
    expecting,
    library_call,
    operation,
    run,
    steps,
)
from codeferry.languages.tables.files import load_sections
from codeferry.languages.tables.formulas import Application
from codeferry.languages.tables.reading import ReadingTable
from codeferry.pivot import expressions as pivot
from codeferry.pivot.declarations import Function
from codeferry.pivot.expressions import (
    Convert,
    Expression,
    IsInstance,
    Lambda,
    Literal,
    Local,
    Operation,
    TypeLiteral,
    Unsupported,
)
from codeferry.pivot.passes.building import negate
from codeferry.pivot.statements import Block, Declare, Evaluate, Statement
from codeferry.pivot.testing import Check
from codeferry.pivot.traversal import Node, map_children
from codeferry.pivot.types import I32, Array, Builtin, Foreign, Nullable, Simple, Text, Type

_XUNIT, _NUNIT, _FLUENT = "Xunit.", "NUnit.Framework.", "FluentAssertions."
_COLLECTIONS = frozenset({"iterable", "collection", "list", "deque", "stack"})
_THROWS = ("Throws", "ThrowsAny", "Catch")


def without_test_libraries(function: Function) -> Block:
    names = Locals((each.name for each in function.parameters), function.body or ())

    def visit(node: Node) -> Node | Block:
        if isinstance(node, Evaluate) and (call := _call(node.expression, _FLUENT)):
            node = Evaluate(_fluent(call, names) or node.expression)
        elif call := _call(node, _XUNIT, _NUNIT):
            node = _assertion(call, names) or node
        match node := map_children(node, visit):
            case Evaluate(pivot.Sequence(statements, Literal() | Local() | Operation("test.raised"))):
                return statements
        return node

    return map_children(function.body or (), visit)


def _call(node: Node | None, *libraries: str) -> LibraryCall | None:
    """A property, such as `And` or `Is.Null`, counts as a call without arguments."""
    if isinstance(node, Unsupported) and node.member and not node.member.endswith(")"):
        node = replace(node, member=f"{node.member}()")
    call = library_call(node, *libraries)
    return call and replace(call, arguments=tuple(map(_unboxed, call.arguments)))


def _links(last: LibraryCall, library: str) -> list[LibraryCall]:
    earlier = _call(last.receiver, library)
    return [*(_links(earlier, library) if earlier else []), last]


def _unboxed(value: Expression) -> Expression:
    return value.value if isinstance(value, Convert) and value.type == Nullable(value.value.type) else value


def _assertion(call: LibraryCall, names: Locals) -> Expression | None:
    if call.name == "WriteLine":  # a test's own log
        return NOTHING
    if not call.owner.endswith("Assert"):
        return None
    if call.owner.endswith("StringAssert"):
        call = replace(call, owner=_XUNIT)
    if holds := _row(call.owner.partition(".")[0], call, call.arguments):
        return steps([Check(holds)])
    match call.name, call.arguments:
        case "Fail", _:
            return operation("test.fail", *call.arguments[:1] or (NOTHING,))
        case name, (action,) if name in _THROWS:
            statement, error = expecting(TypeLiteral(call.result, type=Builtin("type")), run(action), names)
            return steps([statement], error)
        case "DoesNotThrow", (action, *_):
            return steps(run(action))
        case "IsType" | "IsAssignableFrom", (subject,):
            before: list[Statement] = []
            subject = names.saved(subject, before)
            return steps(
                [*before, Check(IsInstance(subject, call.result, type=Simple.BOOL))],
                replace(subject, type=call.result),
            )
        case "Single", (subject,):
            before = []
            items = names.saved(
                operation("check.items", subject, type_=Builtin("list", (call.result,))), before
            )
            is_single = _row("links", replace(call, name="ContainSingle"), (items,))
            return is_single and steps(
                [*before, Check(is_single)], operation("check.last", items, type_=call.result)
            )
        case "All", (items, action):
            return operation("iterable.for_each", items, action)
        case "That", (subject, constraint, *_) if last := _call(constraint, _NUNIT):
            return _constrained(subject, _links(last, _NUNIT))
    return None


def _constrained(subject: Expression, links: list[LibraryCall]) -> Expression | None:
    """`Is.EqualTo(1)`, `Is.Not.Null` or `Has.Count.EqualTo(2)`."""
    *prefixes, last = links
    if last.name == "Within" and [each.name for each in prefixes] == ["EqualTo"]:
        return steps(
            [
                Check(
                    operation(
                        "check.close",
                        *prefixes[0].own_arguments,
                        subject,
                        *last.own_arguments,
                        type_=Simple.BOOL,
                    )
                )
            ]
        )
    if any(each.name not in ("Not", "No", "Count", "Length") for each in prefixes):
        return None
    if any(each.name in ("Count", "Length") for each in prefixes):
        subject = operation("check.size", subject, type_=I32)
    holds = _row("links", last, (subject, *last.own_arguments))
    is_negated = sum(each.name in ("Not", "No") for each in prefixes) % 2
    return holds and steps([Check(negate(holds) if is_negated else holds)])


def _fluent(last: LibraryCall, names: Locals) -> Expression | None:
    first, *links = _links(last, _FLUENT)
    if first.name != "Should" or not links:
        return None
    statements: list[Statement] = []
    subject = _action(first.arguments[0])
    if links[0].name in ("Throw", "ThrowExactly", "NotThrow"):
        return _throwing(subject, links, names)
    links = [each for each in links if each.name != "And"]
    subject = names.saved(subject, statements) if len(links) > 1 else subject
    for link in links:
        if link.name in ("BeOfType", "BeAssignableTo") and isinstance(link.result, Foreign):
            holds: Expression | None = IsInstance(subject, link.result.arguments[-1], type=Simple.BOOL)
        else:
            holds = _row("links", link, (subject, *link.own_arguments))
        if holds is None:
            return None
        statements.append(Check(holds))
    return steps(statements)


def _action(subject: Expression) -> Expression:
    """`x.Invoking(y => y.F())` is the action `x.F()`."""
    call = _call(subject, _FLUENT)
    match call and call.name, call and call.arguments:
        case "Invoking", (Expression() as action,):
            return action
        case "Invoking", (Expression() as target, Lambda((parameter,), body) as action):
            return replace(action, parameters=(), body=(Declare(parameter, target), *body))
    return subject


def _throwing(action: Expression, links: list[LibraryCall], names: Locals) -> Expression | None:
    first, *rest = links
    if first.name == "NotThrow":
        return steps(run(action))
    if not isinstance(first.result, Foreign) or any(each.name != "WithMessage" for each in rest):
        return None
    statement, error = expecting(
        TypeLiteral(first.result.arguments[0], type=Builtin("type")), run(action), names
    )
    statements: list[Statement] = [statement]
    for link in rest:
        if not isinstance(wildcard := link.own_arguments[0], Literal):
            return None
        source = "(?is)" + re.sub(
            r"[^\w\s]", lambda mark: {"*": ".*", "?": "."}.get(mark[0], "\\" + mark[0]), str(wildcard.value)
        )
        pattern = operation(
            "pattern.new", Literal(source, type=Text()), Literal(0, type=I32), type_=Builtin("pattern")
        )
        statements.append(
            Check(
                operation(
                    "text.matches",
                    operation("error.message", error, type_=Text()),
                    pattern,
                    type_=Simple.BOOL,
                )
            )
        )
    return steps(statements)


def _row(section: str, call: LibraryCall, arguments: Sequence[Expression]) -> Expression | None:
    formula = _table().formula(section, call.name, call.parameters)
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
        return operation


def _is_collection(kind: Type) -> bool:
    return isinstance(kind, Array) or (isinstance(kind, Builtin) and kind.name in _COLLECTIONS)


@cache
def _table() -> ReadingTable:
    return ReadingTable(load_sections(Path(__file__).with_name("tables"), "csharp", {}))
