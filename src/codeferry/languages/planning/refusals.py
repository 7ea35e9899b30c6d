"""What cannot be written, and what the output says in its place."""

from codeferry.pivot.declarations import Function
from codeferry.records.candidates import Refusal

_LONGEST_REASON = 300


class UnwritableError(Exception):
    """`members` are those of the source's libraries that no table covers."""

    def __init__(self, reason: str, *members: str) -> None:
        super().__init__(reason)
        self.members = members


def not_migrated(function: Function, refusal: Refusal | None) -> str:
    reason = " ".join(refusal.reason.split())[:_LONGEST_REASON] if refusal else "no translation yet"
    return f"not migrated: {function.id}: {reason}"
