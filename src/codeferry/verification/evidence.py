"""From the chosen cases to the evidence: observed from outside, confirmed, and judged."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from codeferry.pivot.declarations import Function, FunctionKind
from codeferry.pivot.expressions import Literal
from codeferry.pivot.statements import Return, Throw
from codeferry.pivot.types import Simple
from codeferry.records.cases import Case, Evidence, Script
from codeferry.records.values import Token
from codeferry.verification.comparison import Strictness, compare
from codeferry.verification.generation.composer import Stock
from codeferry.verification.generation.observers import observed
from codeferry.verification.oracle import Flaw, Oracle
from codeferry.verification.scripts import (
    branches_taken,
    key,
    reached,
    returns_normally,
    starts_from_snapshot,
    without_steps,
)
from codeferry.verification.selection import Choice, answer
from codeferry.verification.sufficiency import ENOUGH_CASES, coverage, thin_coverage

_OBSERVED = 3  # cases of one function that end in observers, where its fields can be compared anyway
_HIDDEN_EVERY = 3
_RERUNS_IF_RANDOM = 4
_UNREPEATABLE_KEPT = 8


@dataclass(frozen=True)
class Findings:
    """`flaws` counts the scripts that gave no evidence, and `sound` those that did."""

    function: Function
    choice: Choice
    counterexamples: Sequence[Script]
    flaws: Counter[Flaw]
    sound: int
    caveat: str
    undefined: str


class Clerk:
    """For a `foreign` port, whose fields cannot be compared, every case ends in observers."""

    def __init__(
        self,
        oracle: Oracle,
        stock: Stock,
        branches: Mapping[str, Sequence[int]],
        random: Random,
        *,
        foreign: bool,
    ) -> None:
        self._oracle, self._stock, self._branches, self._random = oracle, stock, branches, random
        self._survey = oracle.survey
        self._foreign = foreign

    def evidence(self, findings: Sequence[Findings]) -> dict[str, Evidence]:
        chosen = {each.function.id: self._cases(each) for each in findings}
        self._add_observers(chosen)
        unsteady = self._unsteady([case for cases in chosen.values() for case in cases])
        return {each.function.id: self._judge(each, chosen[each.function.id], unsteady) for each in findings}

    def _cases(self, findings: Findings) -> list[Case]:
        asked = self._oracle.ask(findings.counterexamples)
        kept = [replace(case, origin="counterexample") for case in asked if not self._oracle.flaw(case)]
        others = [
            replace(case, hidden=True) if place % _HIDDEN_EVERY == _HIDDEN_EVERY - 1 else case
            for place, case in enumerate(findings.choice.others)
        ]
        distinct: dict[bytes, Case] = {}
        for case in (*kept, *findings.choice.essential, *others):
            distinct.setdefault(key(case.script), case)
        return list(distinct.values())

    def _add_observers(self, chosen: Mapping[str, list[Case]]) -> None:
        """An observer that raises says little and is dropped, as is one that spoils the case."""
        places, scripts = [], []
        for function, cases in chosen.items():
            fitting = [place for place, case in enumerate(cases) if self._can_observe(function, case)]
            for place in fitting if self._foreign else fitting[:_OBSERVED]:
                if len((script := observed(cases[place], self._stock, self._random)).steps) > len(
                    cases[place].script.steps
                ):
                    places.append((cases, place))
                    scripts.append(script)
        quiet = [without_steps(case.script, _raising_steps(case)) for case in self._oracle.ask(scripts)]
        for (cases, place), case in zip(places, self._oracle.ask(quiet), strict=True):
            before = cases[place]
            if len(case.script.steps) > len(before.script.steps) and not self._oracle.flaw(case):
                if self._foreign or len(before.script.steps) > 1:
                    cases[place] = replace(before, script=case.script, expected=case.expected)
                else:
                    cases.append(case)

    def _can_observe(self, function: str, case: Case) -> bool:
        last = case.script.steps[-1].function
        direct = (
            (last == function or self._foreign)
            and last in self._survey.functions
            and case.origin != "counterexample"
        )
        return (
            direct
            and returns_normally(case)
            and case.expected.exit_status is None
            and not starts_from_snapshot(case.script)
        )

    def _unsteady(self, cases: Sequence[Case]) -> set[tuple[str, ...]]:
        """The sequences of calls to which the original gives more than one answer."""
        distinct = list({key(case.script): case for case in cases}.values())
        risky = [case for case in distinct if case.expected.trace and case.expected.trace.environment]
        asked = [*distinct, *risky * _RERUNS_IF_RANDOM]
        return {
            _calls(first)
            for first, again in zip(asked, self._oracle.ask([case.script for case in asked]), strict=True)
            if again.expected.ending == "finished" and compare(first.expected, again.expected, Strictness())
        }

    def _judge(self, findings: Findings, chosen: Sequence[Case], unsteady: set[tuple[str, ...]]) -> Evidence:
        function, survey = findings.function.id, self._survey
        cases = [self._oracle.finish(case, function) for case in chosen if _calls(case) not in unsteady]
        wavers = (function,) in unsteady or (len(cases) < len(chosen) / 2)
        varying = [case for case in chosen if _calls(case) == (function,) and returns_normally(case)]
        shown = varying[:_UNREPEATABLE_KEPT] if (function,) in unsteady else []
        lines = self._branches.get(function, ())
        taken = {branch for case in cases for branch in branches_taken(case, function)}
        ran = {each for case in cases for each in reached(case)}
        alone = {each for case in cases if _calls(case) == (function,) for each in reached(case)}
        callees = (alone | ran.intersection(survey.reach(function))) - {function}
        share = coverage(function, cases, len(lines))
        return Evidence(
            function,
            tuple(cases),
            share,
            tuple(sorted({line for branch, line in enumerate(lines) if branch not in taken})),
            Flaw.UNREPEATABLE.value if wavers else self._shortfall(findings, cases, share),
            findings.flaws[Flaw.OVERFLOWS],
            max(len(lines), 1),
            tuple(sorted(callees)),
            inexact=any(survey.body(each).inexact for each in ran),
            unordered=any(survey.body(each).unordered for each in ran) and survey.has_unordered,
            caveat="; ".join(_caveats(findings, cases)),
            unrepeatable=tuple(self._oracle.finish(case, function) for case in shown),
        )

    def _shortfall(self, findings: Findings, cases: Sequence[Case], share: float) -> str | None:
        function, flaws = findings.function, findings.flaws
        if function.error:
            return f"the original does not compile: {function.error.splitlines()[0]}"
        commonest = flaws.most_common(1)[0][0].value if flaws else None
        if not cases:
            return f"it has no cases: {commonest or 'no call was found that reaches it'}"
        if thin := thin_coverage(share):
            return (
                f"{thin}; in other cases {commonest}"
                if commonest and flaws.total() > findings.sound
                else thin
            )
        if findings.sound < min(ENOUGH_CASES, flaws.total()):
            return f"it has only {len(cases)} cases: in the others {commonest}"
        nodes = self._survey.body(function.id).nodes
        always_raises = not any(isinstance(node, Return) for node in nodes) and isinstance(
            (function.body or (None,))[-1], Throw
        )
        if not always_raises and not any(map(returns_normally, cases)):
            return "the original raises in every case"
        return self._sameness(
            function,
            [case for case in cases if _calls(case)[-1:] == (function.id,) and returns_normally(case)],
        )

    def _sameness(self, function: Function, cases: Sequence[Case]) -> str | None:
        if function.result is Simple.VOID or function.kind is not FunctionKind.METHOD or not cases:
            return None
        results = [case.expected.outcomes[-1].returned for case in cases]
        if all(isinstance(each, Token) for each in results):
            return "its result is of a type that cases cannot look into"
        returned = [node.value for node in self._survey.body(function.id).nodes if isinstance(node, Return)]
        computes = len(set(returned)) > 1 or not all(isinstance(each, Literal) for each in returned)
        if computes and len(cases) >= ENOUGH_CASES and len({answer(case) for case in cases}) == 1:
            return "the original gives the same answer in every case"
        return None


def _caveats(findings: Findings, cases: Sequence[Case]) -> Iterator[str]:
    if findings.caveat and any(case.script.stdin for case in cases):
        yield findings.caveat
    if count := findings.flaws[Flaw.UNDEFINED]:
        cause = f"{Flaw.UNDEFINED.value} on them, as by {findings.undefined}"
        yield f"{count} inputs were dropped because {cause}"


def _calls(case: Case) -> tuple[str, ...]:
    return tuple(step.function for step in case.script.steps)


def _raising_steps(case: Case) -> set[int]:
    return {index for index, outcome in enumerate(case.expected.outcomes) if outcome.raised}
