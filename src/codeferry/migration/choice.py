"""Where one function stands in a translation."""

from dataclasses import dataclass

from codeferry.records.candidates import Candidate, Refusal
from codeferry.records.verdicts import Category, Status, Verdict

RULES, PERSON = "rules", "person"
NOT_TRIED = Verdict(Status.PENDING, reason="not tried yet")


@dataclass(frozen=True)
class Choice:
    """A `held` function is not ours to change. `tried` is the situation in which it was last solved."""

    candidate: Candidate | None = None
    translator: str | None = None
    verdict: Verdict = NOT_TRIED
    held: bool = False
    accepted: bool = False
    tried: str = ""

    @property
    def runs(self) -> bool:
        return self.accepted or self.translator == PERSON or (bool(self.candidate) and not self.failed)

    @property
    def failed(self) -> bool:
        return self.verdict.status is Status.FAILED

    @property
    def body(self) -> Candidate | Refusal:
        if self.runs and self.candidate:
            return self.candidate
        verdict = self.verdict
        return Refusal(
            verdict.category or Category.UNSUPPORTED, verdict.reason, verdict.unmapped, self.candidate
        )
