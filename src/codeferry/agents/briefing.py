"""Deciding what a prompt shows, within the room that the model has."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from codeferry.agents.ledger import Prompt, shots_of
from codeferry.agents.models.protocol import Message, Request, TooLongError, Traits
from codeferry.agents.prompts import Mistake, Prompter, source_text
from codeferry.agents.rules import RULES
from codeferry.agents.translator import Task
from codeferry.config.settings import Settings
from codeferry.records.candidates import Attempt, Shot
from codeferry.records.pools import Exemplar, Feedback
from codeferry.records.tokens import tokens_in
from codeferry.retrieval.pools import Pools

MISTAKES_SHOWN = 2
MOST_CANDIDATES = 4


@dataclass(frozen=True)
class Briefer:
    """What all briefings draw on."""

    prompter: Prompter
    pools: Pools
    settings: Settings


@dataclass(frozen=True)
class _Examples:
    exemplars: Sequence[Exemplar] = ()
    shots: tuple[Shot, ...] = ()
    lessons: Sequence[Feedback] = ()


class Briefing:
    """One function's prompts to one model. They keep their examples, so each extends the one before."""

    def __init__(self, briefer: Briefer, task: Task, traits: Traits) -> None:
        self._prompter = briefer.prompter
        self._pools = briefer.pools
        self._settings = briefer.settings
        self._task = task
        self._traits = traits
        self._code = source_text(task.function.text)
        self._expected = tokens_in(self._code) + tokens_in(task.slot.signature)

    def prompt(self, key: str, failures: Sequence[Attempt], retry: bool, brief: bool) -> Prompt:
        """The fullest prompt that fits. The function itself is never shortened."""
        draft, mistakes = self._mistakes(failures)
        choices = [(_Examples(), draft, mistakes[-1:]), (_Examples(), None, [])]
        choices = choices[-1:] if brief else [(self._examples, draft, mistakes), *choices]
        for examples, shown_draft, shown_mistakes in choices:
            messages = self._prompter.conversation(
                self._code, self._task.slot, examples.exemplars, examples.lessons, shown_draft, shown_mistakes
            )
            if self._room_beside(messages) >= 0:
                samples = self._candidates if retry else 1
                opening = self._prompter.opening(self._task.slot)
                return Prompt(Request(key, messages, self._expected, opening, samples, retry), examples.shots)
        limit = self._traits.context_tokens
        raise TooLongError(f"it needs about {limit - self._room_beside(messages):,} tokens, of {limit:,}.")

    @property
    def _candidates(self) -> int:
        affordable = min(self._traits.retry_tokens // self._expected, MOST_CANDIDATES)
        return self._settings.candidates or max(affordable, 1)

    def _mistakes(self, failures: Sequence[Attempt]) -> tuple[Mistake | None, list[Mistake]]:
        """The rules' draft, and the latest distinct failures of models."""
        draft = next((self._prompter.mistake(each) for each in failures if each.translator == RULES), None)
        own = {each.candidate: each for each in failures if each.translator != RULES and each.candidate}
        latest = list(own.values())[-MISTAKES_SHOWN:] if self._settings.feedback else []
        return draft, [self._prompter.mistake(each) for each in latest]

    def _room_beside(self, messages: Sequence[Message]) -> int:
        return (
            self._traits.context_tokens - self._expected - sum(tokens_in(each.content) for each in messages)
        )

    @cached_property
    def _examples(self) -> _Examples:
        # Half of what is free stays so, for the failures that retries add.
        free = self._room_beside(self._prompter.conversation(self._code, self._task.slot)) // 2
        room = min(free, self._settings.shot_tokens or self._traits.shot_tokens)
        name = self._task.function.id
        picks = self._pools.exemplars_for(name, self._code, room)
        lessons = self._pools.lessons_for(name, self._code, room) if self._settings.feedback else []
        shots = shots_of((pick.item.name, pick.coverage) for pick in picks)
        # The best exemplar goes last, nearest to the question.
        return _Examples([pick.item for pick in reversed(picks)], shots, lessons)
