"""What the two pools hold."""

from msgspec import Struct


class Exemplar(Struct, frozen=True):
    """A verified pair."""

    name: str
    source_language: str
    target_language: str
    source: str
    target: str


class Feedback(Struct, frozen=True):
    """A failed candidate, what the check said of it, and the fix once one is verified."""

    name: str
    source_language: str
    target_language: str
    source: str
    wrong: str
    complaint: str
    fix: str | None = None
