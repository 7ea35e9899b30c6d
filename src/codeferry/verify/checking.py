"""The check: replays the evidence on a translation, and gives each function its verdict."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec.structs import replace

from codeferry.config.settings import Settings
from codeferry.languages.protocol import Driver, Notation
from codeferry.pivot.program import Program
from codeferry.records.cases import Case, Evidence
from codeferry.records.verdicts import Status, Verdict
from codeferry.verify.blame import assign_blame, look_inside
from codeferry.verify.causes import likely_cause
from codeferry.verify.counterexamples import counterexample, reason_for
from codeferry.verify.oracle import Oracle
from codeferry.verify.replay import Replayer, Trial
from codeferry.verify.scripts import key, reached, returns_normally, work_of
from codeferry.verify.shrinking import shrink
from codeferry.verify.sufficiency import shortfall_of
from codeferry.verify.survey import Survey

_RANKED = 40
_FIRST_BATCH = 3  # batches grow from here, so that a hopeless candidate costs little


def check(
    program: Program,
    driver: Driver,
    evidence: Iterable[Evidence],
    settings: Settings,
    *,
    notation: Notation,
    oracle: Driver | None = None,
    unavailable: Collection[str] = (),
    accepted: Collection[str] = (),
    state: bool = True,
    exposed: Collection[str] | None = None,
    conceal: bool = True,
) -> dict[str, Verdict]:
    """Verdicts for the functions in `evidence`, and for any other that turns out to be at fault.

    `driver` has the translation loaded, and `oracle` the original, with probes. `unavailable` functions
    are pending or have failed. A difference in a case that reaches another, `accepted`, function is set
    aside. `state` says that the translation has the original's fields, and `exposed` which functions it has,
    if not all. With `conceal`, no hidden case
    becomes a counterexample as it stands.
    """
    survey = Survey(program)
    asked = Oracle(survey, oracle, settings) if oracle else None
    replayer = Replayer(driver, state=state, exposed=exposed)
    run = _Run({each.function: each for each in evidence}, replayer, asked, set(unavailable), set(accepted))
    while run.advance():
        pass
    failures = {function: trials[0] for function, trials in run.culprits.items()}
    if asked:
        failures = shrink(failures, asked, replayer, {*unavailable, *accepted, *failures})
    verdicts = {function: run.verdict(function) for function in run.evidence if function not in failures}
    for function, trial in failures.items():
        verdict = _failed(trial, run.tried(function), survey, notation, conceal)
        worth_ranking = conceal and trial.actual.ending == "finished" and function in run.evidence
        verdicts[function] = replace(verdict, agreement=run.agreement(function)) if worth_ranking else verdict
    return verdicts


class _Run:
    """Replays until something disagrees, settles who is at fault, and goes on without them."""

    def __init__(
        self,
        evidence: Mapping[str, Evidence],
        replayer: Replayer,
        oracle: Oracle | None,
        unavailable: set[str],
        accepted: set[str],
    ) -> None:
        self.evidence = evidence
        self.culprits: dict[str, list[Trial]] = {}
        self._replayer, self._oracle = replayer, oracle
        self._unavailable, self._accepted = unavailable, accepted
        self._trials: dict[str, list[Trial]] = {function: [] for function in evidence}
        self._waiting = {function: self._in_order(each.cases) for function, each in evidence.items()}

    def advance(self) -> bool:
        """Says whether there may be more to find."""
        self._replay()
        trials = [trial for each in self._trials.values() for trial in each if self._counts(trial)]
        if not any(trial.difference for trial in trials):
            return False
        if self._oracle:
            trials += look_inside(trials, self._oracle, self._replayer, self._unavailable | self._accepted)
        self.culprits |= assign_blame(trials)
        self._unavailable |= self.culprits.keys() - self._accepted
        return True

    def tried(self, function: str) -> int:
        return len(self._trials.get(function, ()))

    def agreement(self, function: str) -> float:
        """The share of a failed function's ordinary cases that agree, which ranks wrong candidates."""
        evidence, tried = self.evidence[function], self._trials[function]
        untried = [case for case in self._waiting[function] if not self._obstacles(function, case)]
        more = self._replayer.run([(evidence, case) for case in untried[: max(_RANKED - len(tried), 0)]])
        ordinary = [trial.agrees for trial in (*tried, *more) if returns_normally(trial.case)]
        return sum(ordinary) / max(len(ordinary), 1)

    def verdict(self, function: str) -> Verdict:
        evidence, trials = self.evidence[function], self._trials[function]
        agreed = [
            trial.case for trial in trials if trial.agrees and not self._obstacles(function, trial.case)
        ]
        set_aside = evidence.set_aside + sum(1 for trial in trials if self._is_excused(trial))
        shortfall = shortfall_of(evidence, agreed)
        if any(trial.reordered for trial in trials):
            shortfall = (
                "its result depends on the order of a hash collection, which the original leaves unspecified"
            )
        missing = sorted({trial.missing for trial in trials if trial.missing})
        obstacles = {each for case in evidence.cases for each in self._obstacles(function, case)}
        named = (
            {each for each in self._unavailable - {function} if any(each in text for text in missing)}
            if missing
            else set()
        )
        blockers = sorted(obstacles.intersection(evidence.callees) | named)
        if not blockers and shortfall != evidence.shortfall:
            blockers = sorted(obstacles)
        if blockers or missing:
            reason = f"its cases run into {', '.join(blockers)}" if blockers else missing[0]
            return Verdict(
                Status.BLOCKED,
                reason=reason,
                cases=len(agreed),
                set_aside=set_aside,
                blocked_on=tuple(blockers),
            )
        if shortfall != evidence.shortfall and not agreed and (void := self._void(trials)):
            shortfall = f"none of its cases can be run on this translation: {void}"
        status = Status.UNVERIFIED if shortfall else Status.VERIFIED
        return Verdict(status, reason=shortfall or evidence.caveat, cases=len(agreed), set_aside=set_aside)

    @staticmethod
    def _void(trials: Iterable[Trial]) -> str:
        return next((trial.actual.detail for trial in trials if trial.actual.ending == "void"), "")

    def _in_order(self, cases: Sequence[Case]) -> list[Case]:
        runnable = (case for case in cases if self._replayer.can_run(case.script))
        return sorted(
            runnable, key=lambda case: (not returns_normally(case), work_of(case) > 1000, case.hidden)
        )

    def _replay(self) -> None:
        size = _FIRST_BATCH
        while batch := [
            (self.evidence[each], case) for each in self.evidence for case in self._take(each, size)
        ]:
            for trial in self._replayer.run(batch):
                self._trials[trial.evidence.function].append(trial)
            size *= 4

    def _take(self, function: str, size: int) -> list[Case]:
        if function in self.culprits or self._has_said_enough(function):
            return []
        clear = [case for case in self._waiting[function] if not self._obstacles(function, case)]
        self._waiting[function] = clear[size:]
        return clear[:size]

    def _has_said_enough(self, function: str) -> bool:
        """One failure will do if it points at nobody else. Otherwise more cases help to place the blame."""
        trials = self._trials[function]
        return any(
            len(trials) > _FIRST_BATCH
            or trial.actual.ending != "finished"
            or len(self.evidence.keys() & reached(trial.case)) <= 1
            for trial in trials
            if trial.difference and self._counts(trial)
        )

    def _obstacles(self, function: str, case: Case) -> set[str]:
        return self._unavailable.intersection(reached(case)) - {function}

    def _is_excused(self, trial: Trial) -> bool:
        others = self._accepted.intersection(reached(trial.case)) - {trial.evidence.function}
        return trial.difference is not None and bool(others)

    def _counts(self, trial: Trial) -> bool:
        function = trial.evidence.function
        return not (
            function in self.culprits or self._obstacles(function, trial.case) or self._is_excused(trial)
        )


def _failed(trial: Trial, cases: int, survey: Survey, notation: Notation, conceal: bool) -> Verdict:
    difference, evidence = trial.difference, trial.evidence
    assert difference is not None
    hidden = conceal and any(
        key(each.script) == key(trial.case.script) for each in evidence.cases if each.hidden
    )
    reason = reason_for(trial, difference)
    if evidence.caveat:
        reason += f"; {evidence.caveat}"
    if evidence.unordered:
        reason += "; the original walks a hash collection, whose order is unspecified"
    return Verdict(
        Status.FAILED,
        trial.category,
        likely_cause(trial, difference, survey.body(evidence.function)),
        reason=f"{reason}, in a case that is held back" if hidden else reason,
        cases=cases,
        set_aside=evidence.set_aside,
        counterexample=None if hidden else counterexample(trial, difference, notation),
    )
