"""Recorded cases as ordinary JUnit tests: those of public functions whose values Java can spell."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from codeferry.languages.braces.code import braced
from codeferry.languages.java.writer.files import Files, path_of
from codeferry.languages.java.writer.plan import Plan
from codeferry.languages.java.writer.statements import Statements
from codeferry.languages.java.writer.types import held, is_primitive, plain
from codeferry.languages.planning.refusals import UnwritableError
from codeferry.languages.planning.words import Scope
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
from codeferry.pivot.statements import Declare, Evaluate, Statement
from codeferry.pivot.testing import Check
from codeferry.pivot.types import Array, Builtin, Char, Declared, Float, Int, Simple, Text, Type
from codeferry.records import values
from codeferry.records.cases import Case, Evidence, Outcome, Step

_MOST_CASES = 6
_MOST_STEPS = 6
_MOST_WORK = 20_000
_LONGEST_TEST = 600


def shipped_cases(
    plan: Plan, files: Files, evidence: Iterable[Evidence], unavailable: Collection[str]
) -> dict[str, str]:
    """A class for each of the program's files, in the same package."""
    tests: dict[str, list[tuple[str, list[str]]]] = defaultdict(list)
    for each in sorted(evidence, key=lambda each: each.function):
        subject = plan.program.functions.get(each.function)
        if subject and subject.kind is not FunctionKind.INITIALISER and not each.inexact:
            fit = (case for case in each.cases if _is_fit(case, unavailable))
            tests[plan.names.outermost[subject.owner or ""]] += [
                (_stem(plan, subject), lines) for lines in _chosen(plan, fit)
            ]
    written = {}
    for owner, bodies in tests.items():
        scope, name = Scope(), f"{plan.names[owner]}CasesTest"
        methods = (
            braced(f"void {scope.claim(*(f'{stem}{n}' for n in range(1, 999)))}()", lines)
            for stem, lines in bodies
        )
        lines = [line for method in methods for line in ("", "@Test", *method)][1:]
        if lines:
            text = files.text(
                plan.package(owner),
                "",
                ["/** What the original did on these calls. */", *braced(f"class {name}", lines)],
                is_test=True,
            )
            written[path_of(f"{plan.package(owner)}.{name}", is_test=True)] = text
    return written


def _stem(plan: Plan, subject: Function) -> str:
    return "construct" if subject.kind is FunctionKind.CONSTRUCTOR else plan.names[subject.id]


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
    return (
        not touches_more
        and expected.ending == "finished"
        and len(expected.outcomes) == len(script.steps) <= _MOST_STEPS
    )


def _chosen(plan: Plan, cases: Iterable[Case]) -> list[list[str]]:
    """The shortest cases that each take a new branch."""
    written = []
    for case in cases:
        with suppress(UnwritableError):
            written.append((_lines(plan, case), case.expected.trace))
    chosen: list[list[str]] = []
    covered: set[tuple[str, int]] = set()
    for lines, trace in sorted(written, key=lambda each: sum(map(len, each[0]))):
        taken = {
            (name, branch)
            for name, branches in (trace.branches if trace else {}).items()
            for branch in branches
        }
        if (not chosen or not taken <= covered) and sum(map(len, lines)) <= _LONGEST_TEST:
            chosen.append(lines)
            covered |= taken
    return chosen[:_MOST_CASES]


def _lines(plan: Plan, case: Case) -> list[str]:
    steps = list(zip(case.script.steps, case.expected.outcomes, strict=True))
    statements = [
        statement for position, pair in enumerate(steps) for statement in _statements(plan, position, *pair)
    ]
    if not statements or not isinstance(statements[-1], Check):
        raise UnwritableError("it would assert nothing")
    return Statements(plan, plan.program.functions[steps[-1][0].function], (), from_outside=True).block(
        tuple(statements)
    )


def _statements(plan: Plan, position: int, step: Step, outcome: Outcome) -> Iterator[Statement]:
    function = plan.program.functions.get(step.function)
    if function is None or outcome.raised or not _is_open(plan, function):
        raise UnwritableError("it is no ordinary call")
    arguments = tuple(
        _spelled(plan, value, each.type)
        for value, each in zip(step.arguments, function.parameters, strict=True)
    )
    owner = Declared(function.owner or "")
    call: Expression = New(function.id, arguments, type=owner)
    if function.kind is FunctionKind.METHOD:
        call = Call(
            function.id,
            arguments,
            None if function.static else _spelled(plan, step.receiver, owner),
            type=function.result,
        )
    if call.type is Simple.VOID:
        yield Evaluate(call)
    elif isinstance(call.type, Declared) and not isinstance(outcome.returned, values.Constant | None):
        yield Declare(Local(f"object{position + 1}", type=call.type), call)
    else:
        expected = _spelled(plan, outcome.returned, call.type)
        yield Check(Operation("check.equal", (expected, call), type=Simple.BOOL))


def _is_open(plan: Plan, function: Function) -> bool:
    """Whether a test reaches this very function by an ordinary call, and nothing else affects it."""
    owner = plan.owner(function)
    is_visible = plan.access.modifier(function) == "public"
    is_made = function.kind is FunctionKind.METHOD or (
        function.kind is FunctionKind.CONSTRUCTOR and not owner.abstract
    )
    is_exact = function.body is None or not any(
        function.id in each.overrides for each in plan.hierarchy.family(function)
    )
    is_generic = plan.type_parameters[owner.id] or function.type_parameters
    return is_visible and is_made and is_exact and not is_generic and function.protocol != "main"


def _spelled(plan: Plan, value: values.Value, kind: Type) -> Expression:
    match value, plain(kind):
        case values.Handle(step), Declared():
            return Local(f"object{step + 1}", type=kind)
        case values.Constant(field), Declared() if plan.program.fields[field].enum_member:
            return FieldAccess(field, type=kind)
        case None, _ if not is_primitive(held(kind)):
            return Literal(None, type=kind)
        case (bool(given), Simple.BOOL) | (int(given), Int()) | (str(given), Text() | Char()):
            return Literal(given, type=kind)
        case (values.Sized(number), Int()):
            return Literal(number, type=kind)
        case values.Real(text), Float():
            return Literal(float(text), type=kind)
        case values.Char(code), Char():
            return Literal(chr(code), type=kind)
        case values.Items("array" | "list") as items, (Array(element) | Builtin("list", (element,))) as whole:
            array = ArrayLiteral(
                tuple(_spelled(plan, each, element) for each in items.in_full), type=Array(element)
            )
            return array if isinstance(whole, Array) else Operation("list.copy", (array,), type=whole)
    raise UnwritableError("a value has no literal")
