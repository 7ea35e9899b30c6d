"""Replays cases until something disagrees, settles who is at fault, and goes on without them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from codeferry.records.cases import Case, Evidence
from codeferry.verification.blame import assign_blame, look_inside
from codeferry.verification.oracle import Oracle
from codeferry.verification.replay import Replayer, Trial
from codeferry.verification.scripts import reached, returns_normally, work_of

_FIRST_BATCH = 3  # batches grow from here, so that a hopeless candidate costs little
_RANKED = 40


@dataclass(frozen=True)
class Terms:
    """In a migration a failed function is made to raise. In a `foreign` port it goes on running as it is."""

    unavailable: Collection[str]
    accepted: Collection[str]
    foreign: bool


class Hearing:
    def __init__(
        self, evidence: Mapping[str, Evidence], replayer: Replayer, oracle: Oracle | None, terms: Terms
    ) -> None:
        self.evidence = evidence
        self.trials: dict[str, list[Trial]] = {function: [] for function in evidence}
        self.culprits: dict[str, list[Trial]] = {}
        self.unavailable = set(terms.unavailable)
        self._replayer, self._oracle = replayer, oracle
        self._accepted, self._foreign = set(terms.accepted), terms.foreign
        self._waiting = {function: self._in_order(each.cases) for function, each in evidence.items()}

    @property
    def out_of_bounds(self) -> set[str]:
        """The functions whose answers cannot be held against anyone else."""
        return self.unavailable | self._accepted | self.culprits.keys()

    def hold(self) -> None:
        while True:
            trials = self._replayed()
            if not any(trial.difference for trial in trials):
                return
            if self._oracle:
                trials = look_inside(trials, self._oracle, self._replayer, self.out_of_bounds)
            self.culprits |= assign_blame(trials)
            if not self._foreign:
                self.unavailable |= self.culprits.keys() - self._accepted

    def obstacles(self, function: str, case: Case) -> set[str]:
        """The functions that keep a case from being run."""
        return self.unavailable.intersection(reached(case)) - {function}

    def explanation(self, trial: Trial) -> set[str]:
        """The other functions, already found at fault, that may have caused a disagreement."""
        others = (self.culprits.keys() & reached(trial.case)) - self._accepted - {trial.evidence.function}
        return {each for each in others if self._may_explain(each, trial)} if trial.difference else set()

    def is_excused(self, trial: Trial) -> bool:
        others = self._accepted.intersection(reached(trial.case)) - {trial.evidence.function}
        return trial.difference is not None and bool(others)

    def agreement(self, function: str) -> float:
        """The share of a failed function's ordinary cases that agree, which ranks wrong candidates."""
        evidence, tried = self.evidence[function], self.trials[function]
        untried = [case for case in self._waiting[function] if not self.obstacles(function, case)]
        more = self._replayer.run([(evidence, case) for case in untried[: max(_RANKED - len(tried), 0)]])
        ordinary = [trial.agrees for trial in (*tried, *more) if returns_normally(trial.case)]
        return sum(ordinary) / max(len(ordinary), 1)

    def _may_explain(self, culprit: str, trial: Trial) -> bool:
        """A fault that shows at once, as an exception, is not behind what a later call got wrong."""
        shows_at_once = any(each.raising_call == culprit for each in self.culprits[culprit])
        if not (self._foreign and shows_at_once) or culprit in (*trial.evidence.callees, trial.raising_call):
            return True
        raiser = self.evidence.get(trial.raising_call or "")
        return raiser is not None and culprit in raiser.callees

    def _in_order(self, cases: Sequence[Case]) -> list[Case]:
        runnable = (case for case in cases if self._replayer.can_run(case.script))
        return sorted(
            runnable, key=lambda case: (not returns_normally(case), work_of(case) > 1000, case.hidden)
        )

    def _replayed(self) -> list[Trial]:
        """Runs what is waiting, and gives all the trials that can still accuse or clear someone."""
        size = _FIRST_BATCH
        while batch := [
            (self.evidence[each], case) for each in self.evidence for case in self._take(each, size)
        ]:
            for trial in self._replayer.run(batch):
                self.trials[trial.evidence.function].append(trial)
            size *= 4
        return [trial for trials in self.trials.values() for trial in trials if self._counts(trial)]

    def _take(self, function: str, size: int) -> list[Case]:
        if function in self.culprits or self._has_said_enough(function):
            return []
        clear = [case for case in self._waiting[function] if not self.obstacles(function, case)]
        self._waiting[function] = clear[size:]
        return clear[:size]

    def _has_said_enough(self, function: str) -> bool:
        """One failure will do if it points at nobody else. Otherwise more cases help to place the blame."""
        trials = self.trials[function]
        return any(
            (trial.actual.ending == "time_limit" and not self.obstacles(function, trial.case))
            or (
                self._counts(trial)
                and (len(trials) > _FIRST_BATCH or len(self.evidence.keys() & reached(trial.case)) <= 1)
            )
            for trial in trials
            if trial.difference
        )

    def _counts(self, trial: Trial) -> bool:
        function = trial.evidence.function
        if function in self.culprits or self.obstacles(function, trial.case):
            return False
        return not (trial.difference and (self.is_excused(trial) or self.explanation(trial)))
