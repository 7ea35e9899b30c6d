"""Deciding what a prompt shows, within the room that the model has."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from codeferry.agents.disguise import disguise_for
from codeferry.agents.ledger import Prompt, shots_of
from codeferry.agents.manners import STARTING_AGAIN, Manner
from codeferry.agents.models.protocol import Message, Request, TooLongError, Traits
from codeferry.agents.prompts import Mistake, Prompter, Shown, source_text
from codeferry.agents.rules import RULES
from codeferry.agents.translator import Task
from codeferry.config.settings import Settings
from codeferry.records.candidates import Attempt
from codeferry.records.pools import Exemplar, Feedback
from codeferry.records.tokens import tokens_in
from codeferry.retrieval.pools import Pools

if TYPE_CHECKING:
    from codeferry.retrieval.pool import Pick

MISTAKES_SHOWN = 2
MOST_CANDIDATES = 4


@dataclass(frozen=True)
class Briefer:
    """What all briefings draw on."""

    prompter: Prompter
    pools: Pools
    settings: Settings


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

    def prompt(self, key: str, manner: Manner, failures: Sequence[Attempt], brief: bool) -> Prompt:
        """The fullest prompt that fits. The function itself is never shortened."""
        literal, code, slot = manner in STARTING_AGAIN, self._code, self._task.slot
        if disguise := disguise_for(self._task) if literal else None:
            code, slot = disguise.source(code), disguise.slot(slot)
        for shown in self._choices(manner, failures, brief):
            messages = self._prompter.conversation(code, slot, shown, literal=literal)
            if self._room_beside(messages) >= 0:
                opening, samples = self._prompter.opening(slot), self._candidates(manner)
                retry, reworded = manner is not Manner.FIRST, manner is Manner.REWORDED
                request = Request(key, messages, self._expected, opening, samples, retry, reworded)
                shots = (
                    shots_of((pick.item.name, pick.coverage) for pick in self._picks)
                    if shown.exemplars
                    else ()
                )
                return Prompt(request, shots, bool(disguise), feedback=bool(shown.lessons or shown.mistakes))
        limit = self._traits.context_tokens
        raise TooLongError(f"it needs about {limit - self._room_beside(messages):,} tokens, of {limit:,}.")

    def _choices(self, manner: Manner, failures: Sequence[Attempt], brief: bool) -> list[Shown]:
        """From the most that a prompt could show to the least."""
        if brief:
            return [Shown()]
        draft, mistakes = self._mistakes(failures)
        # The best exemplar goes last, nearest to the question.
        exemplars = [pick.item for pick in reversed(self._picks)]
        teaches = self._settings.feedback and (
            manner is Manner.CORRECTION or not self._traits.copies_mistakes
        )
        fullest = Shown(exemplars, self._lessons if teaches else (), draft, mistakes)
        return [fullest, Shown(draft=draft, mistakes=mistakes[-1:]), Shown()]

    def _candidates(self, manner: Manner) -> int:
        if manner in (Manner.FIRST, Manner.REWORDED):
            return 1
        affordable = min(self._traits.retry_tokens // self._expected, MOST_CANDIDATES)
        return self._settings.candidates or (max(affordable, 1) if manner is Manner.REPEATED else 1)

    def _mistakes(self, failures: Sequence[Attempt]) -> tuple[Mistake | None, list[Mistake]]:
        """The rules' draft, and the latest distinct failures of models."""
        draft = next((self._prompter.mistake(each) for each in failures if each.translator == RULES), None)
        own = {each.candidate: each for each in failures if each.model and each.candidate}
        latest = list(own.values())[-MISTAKES_SHOWN:] if self._settings.feedback else []
        return draft, [self._prompter.mistake(each) for each in latest]

    def _room_beside(self, messages: Sequence[Message]) -> int:
        return (
            self._traits.context_tokens - self._expected - sum(tokens_in(each.content) for each in messages)
        )

    @cached_property
    def _room(self) -> int:
        # Half of what is free stays so, for the failures that retries add.
        free = self._room_beside(self._prompter.conversation(self._code, self._task.slot, Shown())) // 2
        return min(free, self._settings.shot_tokens or self._traits.shot_tokens)

    @cached_property
    def _picks(self) -> "list[Pick[Exemplar]]":
        return self._pools.exemplars_for(self._task.function.id, self._code, self._room)

    @cached_property
    def _lessons(self) -> list[Feedback]:
        return self._pools.lessons_for(self._task.function.id, self._code, self._room)
