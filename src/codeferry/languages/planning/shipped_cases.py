"""Recorded cases as the bodies of ordinary tests: those of public functions whose values have literals."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress

from codeferry.languages.planning.generics import captured_parameters, plain
from codeferry.languages.planning.layout import Layout
from codeferry.languages.planning.refusals import UnwritableError
from codeferry.pivot.declarations import Function, FunctionKind
from codeferry.pivot.expressions import (
    ArrayLiteral,
    Call,
    Expression,
    FieldAccess,
    Literal,
    Local,
    New,
    Operation,
)
from codeferry.pivot.statements import Block, Declare, Evaluate, Statement
from codeferry.pivot.testing import Check
from codeferry.pivot.types import Array, Builtin, Char, Declared, Float, Int, Simple, Text, Type
from codeferry.records import values
from codeferry.records.cases import Case, Evidence, Outcome, Step

_MOST_CASES = 6
_MOST_STEPS = 6
_MOST_WORK = 20_000
_LONGEST_TEST = 600

Write = Callable[[Function, Block], list[str]]


def shipped_cases(
    layout: Layout,
    evidence: Iterable[Evidence],
    unavailable: Collection[str],
    is_open: Callable[[Function], bool],
    write: Write,
) -> Iterator[tuple[Function, list[str]]]:
    """Each test's subject and lines. A test may call what `is_open`, and `write` spells it from outside."""
    tests = _Tests(layout, is_open, write)
    for each in sorted(evidence, key=lambda each: each.function):
        subject = layout.program.functions.get(each.function)
        if subject and subject.kind is not FunctionKind.INITIALISER and not each.inexact:
            fit = (case for case in each.cases if _is_fit(case, unavailable))
            yield from ((subject, lines) for lines in tests.chosen(fit))


def _is_fit(case: Case, unavailable: Collection[str]) -> bool:
    script, expected, trace = case.script, case.expected, case.expected.trace
    if trace and (
        trace.work > _MOST_WORK
        or trace.environment
        or trace.overflowed
        or not trace.branches.keys().isdisjoint(unavailable)
    ):
        return False
    touches_more = script.statics or script.stdin or expected.statics or expected.output
    is_whole = expected.ending == "finished" and len(expected.outcomes) == len(script.steps)
    return is_whole and not touches_more and len(script.steps) <= _MOST_STEPS


class _Tests:
    def __init__(self, layout: Layout, is_open: Callable[[Function], bool], write: Write) -> None:
        self._layout, self._program, self._is_open, self._write = layout, layout.program, is_open, write

    def chosen(self, cases: Iterable[Case]) -> list[list[str]]:
        """The shortest cases that each take a new branch."""
        written = []
        for case in cases:
            with suppress(UnwritableError):
                written.append((self._lines(case), case.expected.trace))
        chosen: list[list[str]] = []
        covered: set[tuple[str, int]] = set()
        for lines, trace in sorted(written, key=lambda each: sum(map(len, each[0]))):
            branches = trace.branches if trace else {}
            taken = {(name, branch) for name, numbers in branches.items() for branch in numbers}
            if (not chosen or not taken <= covered) and sum(map(len, lines)) <= _LONGEST_TEST:
                chosen.append(lines)
                covered |= taken
        return chosen[:_MOST_CASES]

    def _lines(self, case: Case) -> list[str]:
        steps = list(zip(case.script.steps, case.expected.outcomes, strict=True))
        statements = tuple(self._statement(position, *pair) for position, pair in enumerate(steps))
        if not statements or not isinstance(statements[-1], Check):
            raise UnwritableError("it would assert nothing")
        return self._write(self._program.functions[steps[-1][0].function], statements)

    def _statement(self, position: int, step: Step, outcome: Outcome) -> Statement:
        function = self._program.functions.get(step.function)
        if function is None or outcome.raised or not (self._is_open(function) and self._is_plain(function)):
            raise UnwritableError("it is no ordinary call")
        given = zip(step.arguments, function.parameters, strict=True)
        arguments = tuple(self._spelled(value, each.type) for value, each in given)
        owner = Declared(function.owner or "")
        call: Expression = New(function.id, arguments, type=owner)
        if function.kind is FunctionKind.METHOD:
            receiver = None if function.static else self._spelled(step.receiver, owner)
            call = Call(function.id, arguments, receiver, type=function.result)
        if call.type is Simple.VOID:
            return Evaluate(call)
        if isinstance(call.type, Declared) and not isinstance(outcome.returned, values.Constant | None):
            return Declare(Local(f"object{position + 1}", type=call.type), call)
        expected = self._spelled(outcome.returned, call.type)
        return Check(Operation("check.equal", (expected, call), type=Simple.BOOL))

    def _is_plain(self, function: Function) -> bool:
        """Whether an ordinary call reaches this very function, and nothing else affects it."""
        owner, family = self._layout.owner(function), self._layout.hierarchy.family(function)
        is_made = function.kind is FunctionKind.METHOD or (
            function.kind is FunctionKind.CONSTRUCTOR and not owner.abstract
        )
        is_exact = function.body is None or not any(function.id in each.overrides for each in family)
        is_generic = captured_parameters(self._program, owner) or function.type_parameters
        return is_made and is_exact and not is_generic and function.protocol != "main"

    def _spelled(self, value: values.Value, kind: Type) -> Expression:
        match value, plain(kind):
            case values.Handle(step), Declared():
                return Local(f"object{step + 1}", type=kind)
            case values.Constant(field), Declared() if self._program.fields[field].enum_member:
                return FieldAccess(field, type=kind)
            case None, _ if not (isinstance(kind, Int | Float | Char) or kind is Simple.BOOL):
                return Literal(None, type=kind)
            case (bool(given), Simple.BOOL) | (int(given), Int()) | (str(given), Text() | Char()):
                return Literal(given, type=kind)
            case (values.Sized(number), Int()):
                return Literal(number, type=kind)
            case values.Real(text), Float():
                return Literal(float(text), type=kind)
            case values.Char(code), Char():
                return Literal(chr(code), type=kind)
            case values.Items("array" | "list") as items, (
                Array(element) | Builtin("list", (element,))
            ) as whole:
                spelled = tuple(self._spelled(each, element) for each in items.in_full)
                array = ArrayLiteral(spelled, type=Array(element))
                return array if isinstance(whole, Array) else Operation("list.copy", (array,), type=whole)
        raise UnwritableError("a value has no literal")
