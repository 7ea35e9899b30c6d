"""Running cases on a translation."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from msgspec import structs

from codeferry.languages.protocol import Driver
from codeferry.records.cases import Case, Evidence, Observation, Script
from codeferry.records.verdicts import Category
from codeferry.verification.comparison import Difference, Place, Strictness, compare
from codeferry.verification.excuses import Excuses
from codeferry.verification.scripts import calls_only, starts_from_snapshot, work_of

NOT_MIGRATED = "not migrated:"
_BY_ENDING = {
    "time_limit": Category.TIME_LIMIT,
    "memory_limit": Category.MEMORY_LIMIT,
    "crashed": Category.RUNTIME_ERROR,
    "undefined": Category.RUNTIME_ERROR,
}


@dataclass(frozen=True)
class Trial:
    """One case of one function, and how the translation answered.

    `missing` is the message of a unit without code that it ran into. `doubt` says why a difference
    neither fails the function nor lets it be verified.
    """

    evidence: Evidence
    case: Case
    actual: Observation
    difference: Difference | None = None
    missing: str | None = None
    doubt: str | None = None

    @property
    def agrees(self) -> bool:
        return not (self.difference or self.missing or self.doubt or self.actual.ending == "void")

    @property
    def raising_call(self) -> str | None:
        """The function whose own call raised, or failed to, unlike the original."""
        if self.difference and self.difference.place is Place.EXCEPTION:
            return self.case.script.steps[self.difference.step].function
        return None

    @property
    def category(self) -> Category:
        if self.actual.ending != "finished":
            return _BY_ENDING.get(self.actual.ending, Category.WRONG_ANSWER)
        steps = zip(self.case.expected.outcomes, self.actual.outcomes, strict=False)
        crashed = any(got.raised and not want.raised for want, got in steps)
        return Category.RUNTIME_ERROR if crashed else Category.WRONG_ANSWER


class Replayer:
    def __init__(
        self, driver: Driver, excuses: Excuses, *, state: bool, exposed: Collection[str] | None
    ) -> None:
        self._excuses = excuses
        self._driver = driver
        self.state = state
        self._exposed = exposed

    def can_run(self, script: Script) -> bool:
        return calls_only(script, self._exposed) and (self.state or not starts_from_snapshot(script))

    def run(self, cases: Sequence[tuple[Evidence, Case]]) -> list[Trial]:
        """Gives each case little time, and only a function's first case that needs more gets plenty."""
        trials = self._run(cases, patience=2)
        hung: set[str] = set()
        for index, trial in enumerate(trials):
            if trial.actual.ending == "time_limit" and trial.evidence.function not in hung:
                [trials[index]] = self._run([cases[index]], patience=4, least=50_000)
                if trials[index].actual.ending == "time_limit":
                    hung.add(trial.evidence.function)
        return trials

    def _run(self, cases: Sequence[tuple[Evidence, Case]], patience: int, least: int = 1) -> list[Trial]:
        scripts = [structs.replace(case.script, work=least + patience * work_of(case)) for _, case in cases]
        observations = self._driver.run(scripts, state=self.state) if scripts else []
        return [self._judge(*pair, actual) for pair, actual in zip(cases, observations, strict=True)]

    def _judge(self, evidence: Evidence, case: Case, actual: Observation) -> Trial:
        if actual.ending == "void":
            return Trial(evidence, case, actual)
        messages = [actual.detail, *(each.raised.message for each in actual.outcomes if each.raised)]
        if missing := next((text for text in messages if NOT_MIGRATED in text), None):
            return Trial(evidence, case, actual, missing=missing[missing.index(NOT_MIGRATED) :])
        strictness = Strictness(self.state, evidence.inexact)
        if not (difference := compare(case.expected, actual, strictness)):
            return Trial(evidence, case, actual)
        if doubt := self._excuses.doubt(evidence, case, actual, strictness, self._answer):
            return Trial(evidence, case, actual, doubt=doubt)
        if callee := self._excuses.swallowed(evidence.function, case):
            return Trial(evidence, case, actual, missing=f"{NOT_MIGRATED} {callee}: its error may be caught")
        return Trial(evidence, case, actual, difference)

    def _answer(self, script: Script) -> Observation:
        return self._driver.run([script], state=self.state)[0]
