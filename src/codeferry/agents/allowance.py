"""Holding a run to `--max-tokens` and `--max-cost`."""

from collections.abc import Callable
from math import inf
from threading import Condition

from msgspec import structs

from codeferry.agents.models.protocol import PostponedError, Reply, Request, Traits
from codeferry.config.settings import Settings


class Allowance:
    """A call starts only if it fits beside those under way, by their expected sizes."""

    def __init__(self, settings: Settings) -> None:
        self._tokens = inf if settings.max_tokens is None else float(settings.max_tokens)
        self._money = inf if settings.max_cost is None else settings.max_cost
        self._under_way = 0
        self._changed = Condition()

    def spend(self, traits: Traits, request: Request, call: Callable[[Request], Reply]) -> Reply:
        expected = (request.prompt_tokens, request.expected_tokens * request.samples)
        with self._changed:
            # What a call under way has set aside may turn out to be more than it needs.
            self._changed.wait_for(lambda: not self._under_way or not self._exceeded(traits, *expected))
            if option := self._exceeded(traits, *expected):
                raise PostponedError(f"{option} is reached. Run the same command again to go on.")
            self._take(traits, *expected)
            self._under_way += 1
        spent = (0, 0)
        try:
            reply = call(request)
            spent = (reply.prompt_tokens, reply.reply_tokens)
            return structs.replace(reply, cost=traits.cost(*spent))
        finally:
            with self._changed:
                self._take(traits, spent[0] - expected[0], spent[1] - expected[1])
                self._under_way -= 1
                self._changed.notify_all()

    def _exceeded(self, traits: Traits, prompt_tokens: int, reply_tokens: int) -> str | None:
        if prompt_tokens + reply_tokens > self._tokens:
            return "--max-tokens"
        cost = traits.cost(prompt_tokens, reply_tokens)
        return "--max-cost" if cost and cost > self._money else None

    def _take(self, traits: Traits, prompt_tokens: int, reply_tokens: int) -> None:
        self._tokens -= prompt_tokens + reply_tokens
        self._money -= traits.cost(prompt_tokens, reply_tokens)
