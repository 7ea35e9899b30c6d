"""Moq's doubles. A `Mock<T>` stands for its object, and a call that is described is made on a stand-in."""

from dataclasses import replace

from codeferry.languages.csharp.testing.calls import links_of
from codeferry.languages.reading.building import number, type_literal
from codeferry.languages.reading.test_calls import NOTHING, LibraryCall, Locals, operation
from codeferry.languages.tables.reading import CONSTRUCTOR
from codeferry.pivot.expressions import (
    ArrayLiteral,
    Call,
    Cast,
    Convert,
    Expression,
    Invoke,
    Lambda,
    Operation,
)
from codeferry.pivot.passes.building import code
from codeferry.pivot.statements import Evaluate, Return, Statement
from codeferry.pivot.types import Array, Signature, Simple

MOQ = "Moq."
_MATCHERS = {"IsAny": "mock.anything", "IsNotNull": "mock.any_value", "Is": "mock.matching"}
_COUNTS = {"Exactly": "mock.times", "AtLeast": "mock.at_least", "AtMost": "mock.at_most"}
_FIXED_COUNTS = {
    "Never": ("mock.times", 0),
    "Once": ("mock.times", 1),
    "AtLeastOnce": ("mock.at_least", 1),
    "AtMostOnce": ("mock.at_most", 1),
}


def mocked(call: LibraryCall, names: Locals) -> Expression | None:
    call = replace(call, parameters=call.parameters[1:]) if call.owner.endswith("Extensions") else call
    match call.name, call.arguments:
        case name, (*_, ArrayLiteral(())) | () if name in (CONSTRUCTOR, "Of"):
            return operation("mock.new", type_literal(call.result), type_=call.result)
        case "Object" | "Get", (double,):
            return double
        case name, arguments if name in _MATCHERS:
            return operation(_MATCHERS[name], *arguments, type_=call.result)
        case name, (count,) if name in _COUNTS:
            return operation(_COUNTS[name], count, type_=Simple.ANY)
        case name, () if name in _FIXED_COUNTS:
            return operation(_FIXED_COUNTS[name][0], number(_FIXED_COUNTS[name][1]), type_=Simple.ANY)
        case "VerifyNoOtherCalls", (double,):
            return operation("mock.verify_no_more", ArrayLiteral((double,), type=Array(Simple.ANY)))
        case "Verify" | "VerifyGet", (double, Lambda() as described, *given):
            count = _result(given[0]) if given else operation("mock.at_least", number(1), type_=Simple.ANY)
            return _made_on(_result(described), operation("mock.verify", double, count, type_=double.type))
    return _stubbed(links_of(call, MOQ), names)


def _stubbed(links: list[LibraryCall], names: Locals) -> Expression | None:
    start = next((at for at, each in enumerate(links) if each.name.startswith("Setup")), None)
    if start is None or len(links[start].arguments) != 2:
        return None
    (double, described), answers = links[start].arguments, _answers(links[start + 1 :], names)
    if answers is None:
        return None
    listed = ArrayLiteral(tuple(answers), type=Array(Simple.ANY))
    return (
        _made_on(_result(described), operation("mock.stub", double, listed, type_=double.type))
        if answers
        else NOTHING
    )


def _answers(links: list[LibraryCall], names: Locals) -> list[Expression] | None:
    call = names.fresh("call", Simple.ANY)

    def invoked(action: Expression) -> Expression:
        kind = action.type if isinstance(action.type, Signature) else Signature((), Simple.VOID)
        given = (
            operation("mock.argument", call, number(at), type_=each)
            for at, each in enumerate(kind.parameters)
        )
        return Invoke(action, tuple(given), type=kind.result)

    first: list[Statement] = [
        Evaluate(invoked(each.own_arguments[0])) for each in links if each.name == "Callback"
    ]

    def answering(value: Expression) -> Expression:
        action = Lambda((call,), (*first, Return(value)), type=Signature((Simple.ANY,), Simple.ANY))
        return operation("mock.answering", action, type_=Simple.ANY)

    answers = []
    for link in (each for each in links if each.name != "Callback"):
        match link.name.removesuffix("Async"), link.own_arguments:
            case "Returns", (value,) if link.parameters[0].startswith("Func"):
                answers.append(answering(invoked(value)))
            case "Returns", (value,):
                answers.append(
                    answering(value) if first else operation("mock.returning", value, type_=Simple.ANY)
                )
            case "Throws", (error,) if not first:
                answers.append(operation("mock.raising", error, type_=Simple.ANY))
            case _:
                return None
    return answers or [answering(NOTHING)] * bool(first)


def _result(value: Expression) -> Expression:
    """What a lambda of one expression gives."""
    match code(value.body) if isinstance(value, Lambda) else ():
        case (Return(Expression() as result) | Evaluate(result),):
            return result
    return value


def _made_on(described: Expression, stand_in: Expression) -> Expression | None:
    match described:
        case Convert(inner) | Cast(inner):
            return _made_on(inner, stand_in)
        case Call(receiver=Expression()):
            return replace(described, receiver=stand_in)
        case Operation(_, (_, *rest)):
            return replace(described, arguments=(stand_in, *rest))
    return None
