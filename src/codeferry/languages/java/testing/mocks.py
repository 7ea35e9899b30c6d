"""Mockito's doubles. A call that is stubbed or verified is made on a stand-in for its receiver."""

from dataclasses import replace

from codeferry.languages.java.library.format_strings import unboxed
from codeferry.languages.java.testing.calls import row
from codeferry.languages.java.testing.matchers import predicate
from codeferry.languages.reading.test_calls import NOTHING, LibraryCall, Locals, chain, operation
from codeferry.pivot.expressions import (
    ArrayLiteral,
    Call,
    Cast,
    Convert,
    Expression,
    Invoke,
    Operation,
    TypeLiteral,
)
from codeferry.pivot.types import Array, Signature, Simple, Type

MOCKITO = "org.mockito."
_ANSWERS = {
    "mock.returning": ("thenReturn", "doReturn", "willReturn"),
    "mock.raising": ("thenThrow", "doThrow", "willThrow"),
    "mock.answering": ("thenAnswer", "doAnswer", "willAnswer", "then", "will"),
}
_NAMING_THE_CALL = ("when", "given")


def mock_call(call: LibraryCall, names: Locals) -> Expression | None:
    links = [link for link in chain(call, MOCKITO) if link.name != "lenient"]
    match [link.name for link in links], call.own_arguments:
        case ["mock"], (kind, *_) if call.parameters in (("Class",), ("Class", "String")):
            return new_mock(kind, call.result)
        case ["then", "should"], mode if "InOrder" not in call.parameters:
            return operation("mock.verify", links[0].arguments[0], *(mode or (NOTHING,)), type_=call.result)
        case ["when" | "given", _, *_], _:
            answers = _answers(links[1:])
            return answers and _on_stand_in(links[0].own_arguments[0], answers)
        case [_, *_, "when" | "given"], (double,):
            answers = _answers(links[:-1])
            return answers and operation("mock.stub", double, answers, type_=call.result)
    arguments = tuple(map(unboxed, call.arguments))
    if known := row(call, call.owner, arguments, call.result) or row(
        call, "org.mockito", arguments, call.result
    ):
        return known
    accepts = predicate(names, lambda value: row(call, "org.mockito.matchers", (value, *arguments)))
    return accepts and operation("mock.matching", accepts, type_=call.result)


def new_mock(kind: Expression, result: Type) -> Expression:
    if isinstance(kind, TypeLiteral) and isinstance(kind.named, Signature):
        return operation("mock.function", type_=result)
    return operation("mock.new", kind, type_=result)


def _answers(links: list[LibraryCall]) -> ArrayLiteral | None:
    answers: list[Expression] = []
    for link in links:
        name = next((name for name, spellings in _ANSWERS.items() if link.name in spellings), None)
        if name:
            answers += [operation(name, unboxed(value), type_=Simple.ANY) for value in _values(link)]
        elif link.name.endswith("DoNothing") or link.name == "doNothing":
            answers.append(operation("mock.returning", NOTHING, type_=Simple.ANY))
        elif link.name.endswith("CallRealMethod"):
            answers.append(operation("mock.calling_real", type_=Simple.ANY))
        else:
            return None
    return ArrayLiteral(tuple(answers), type=Array(Simple.ANY))


def _values(link: LibraryCall) -> list[Expression]:
    values = list(link.own_arguments)
    if link.parameters[-1].endswith("[]") and isinstance(values[-1], ArrayLiteral):
        return [*values[:-1], *values[-1].items]
    return values


def _on_stand_in(stubbed: Expression, answers: Expression) -> Expression | None:
    def stand_in(double: Expression) -> Expression:
        return operation("mock.stub", double, answers, type_=double.type)

    match stubbed:
        case Convert(inner) | Cast(inner):
            return _on_stand_in(inner, answers)
        case Call(receiver=Expression() as double):
            return replace(stubbed, receiver=stand_in(double))
        case Invoke(double):
            return replace(stubbed, function=stand_in(double))
        case Operation(_, (double, *rest)):
            return replace(stubbed, arguments=(stand_in(double), *rest))
    return None
