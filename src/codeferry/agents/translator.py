"""What every translator is. It only proposes: the check decides."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

from codeferry.languages.protocol import Skeleton, Slot
from codeferry.pivot.declarations import Function
from codeferry.records.candidates import Attempt, Candidate, Refusal, Shot, Usage


@dataclass(frozen=True)
class Task:
    """A function to translate. A stored reply is used again for as long as `situation` is the same."""

    function: Function
    skeleton: Skeleton
    situation: str = ""

    @cached_property
    def slot(self) -> Slot:
        return self.skeleton.slot(self.function.id)

    @property
    def short_name(self) -> str:
        """Its name in the target, without its owner's."""
        return re.split(r"[.:]", self.slot.name.partition("(")[0])[-1]


@dataclass(frozen=True)
class Proposal:
    body: Candidate | Refusal
    model: str = ""
    shots: tuple[Shot, ...] = ()
    usage: Usage = field(default_factory=Usage)


class Translator(Protocol):
    @property
    def name(self) -> str: ...

    def proposals(self, task: Task, failures: Sequence[Attempt]) -> Iterator[Proposal]:
        """Proposals for as long as more are worth making. Each that fails joins `failures` before the next.

        Raises `PostponedError` when a later run can go on.
        """
