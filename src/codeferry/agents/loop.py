"""Proposing and checking until one candidate holds."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from codeferry.agents.translator import Proposal, Task, Translator
from codeferry.records.candidates import Attempt, Candidate, Refusal
from codeferry.records.verdicts import Category, Status, Verdict

Check: TypeAlias = Callable[[Candidate], Verdict]
OnAttempt: TypeAlias = Callable[[Attempt], None]

_NEAREST_FIRST = (
    Category.WRONG_ANSWER,
    Category.TIME_LIMIT,
    Category.MEMORY_LIMIT,
    Category.RUNTIME_ERROR,
    Category.COMPILE_ERROR,
    Category.UNSUPPORTED,
    Category.MODEL_ERROR,
)


class Loop:
    """The attempts at one function. Those in `earlier` are met again without a check or a report."""

    def __init__(self, task: Task, check: Check, earlier: Sequence[Attempt], on_attempt: OnAttempt) -> None:
        self._task = task
        self._check = check
        self._on_attempt = on_attempt
        self._not_met = list(earlier)
        self._verdicts = {each.candidate: each.verdict for each in earlier if each.candidate}
        self._number = max((each.number for each in earlier), default=0)
        self.failures: list[Attempt] = []

    def run(self, translator: Translator) -> Attempt | None:
        """The first attempt that another could not improve on."""
        for proposal in translator.proposals(self._task, self.failures):
            attempt = self._met_before(translator, proposal) or self._attempt(translator, proposal)
            if attempt.verdict.status is not Status.FAILED or attempt.verdict.category not in _NEAREST_FIRST:
                return attempt
            self.failures.append(attempt)
        return None

    def nearest(self) -> Attempt:
        """The failure that got furthest, and the first among equals."""
        return min(self.failures, key=_distance)

    def _met_before(self, translator: Translator, proposal: Proposal) -> Attempt | None:
        wanted = (translator.name, proposal.model, _candidate(proposal))
        for attempt in self._not_met:
            if (attempt.translator, attempt.model, attempt.candidate) == wanted:
                self._not_met.remove(attempt)
                return attempt
        return None

    def _attempt(self, translator: Translator, proposal: Proposal) -> Attempt:
        self._number += 1
        attempt = Attempt(
            function=self._task.function.id,
            translator=translator.name,
            number=self._number,
            candidate=_candidate(proposal),
            verdict=self._verdict(proposal.body),
            model=proposal.model,
            shots=proposal.shots,
            usage=proposal.usage,
        )
        self._on_attempt(attempt)
        return attempt

    def _verdict(self, body: Candidate | Refusal) -> Verdict:
        if isinstance(body, Refusal):
            return Verdict(Status.FAILED, body.category, reason=body.reason, unmapped=body.unmapped)
        if body not in self._verdicts:
            self._verdicts[body] = self._check(body)
        return self._verdicts[body]


def _candidate(proposal: Proposal) -> Candidate | None:
    return proposal.body.best if isinstance(proposal.body, Refusal) else proposal.body


def _distance(failure: Attempt) -> tuple[float, int, int]:
    verdict = failure.verdict
    return -verdict.agreement, -verdict.cases, _NEAREST_FIRST.index(verdict.category)
