"""One reply in the making."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass

import numpy as np

from codeferry.agents.embedded.checkpoint import Floats
from codeferry.agents.embedded.network import Feed, Memory

PROMPT_CHUNK = 128
# Tokens to guess, by how many of the last ones were found earlier in the text.
GUESSES = {6: 6, 3: 2}
# Tokens far less likely than the best are never sampled.
LEAST_ODDS = 0.05


@dataclass(frozen=True)
class Order:
    prompt: Sequence[int]
    limit: int
    temperature: float = 0.0
    seed: int = 0
    is_complete: Callable[[Sequence[int]], bool] = lambda tokens: False


@dataclass(frozen=True)
class Result:
    tokens: list[int]
    cut_off: bool


class Decoding:
    """Translations copy much from their prompts, and a step costs little more for several tokens than one.

    So each step also reads a guess at what follows, and keeps as much of it as the model would have chosen.
    """

    def __init__(
        self, order: Order, future: Future[Result], memory: Memory, end_tokens: Sequence[int]
    ) -> None:
        self.future = future
        self.memory = memory
        self.order = order
        self._end_tokens = end_tokens
        self._random = np.random.default_rng(order.seed)
        self._reply: list[int] = []
        self._guess: list[int] = []

    @property
    def is_reading(self) -> bool:
        return len(self.memory.tokens) < len(self.order.prompt)

    def feed(self) -> Feed:
        read, prompt = len(self.memory.tokens), self.order.prompt
        if self.is_reading:
            return Feed(
                self.memory, prompt[read : read + PROMPT_CHUNK], int(read + PROMPT_CHUNK >= len(prompt))
            )
        self._guess = _guess([*prompt, *self._reply])[: self.memory.capacity - read - 1]
        return Feed(self.memory, [self._reply[-1], *self._guess], 1 + len(self._guess))

    def advance(self, scores: Floats) -> Result | None:
        """Takes the scores that its feed gave, and returns the result once there is one."""
        for position, row in enumerate(scores):
            token = self._choose(row)
            if token in self._end_tokens:
                return Result(self._reply, cut_off=False)
            self._reply.append(token)
            if self.order.is_complete(self._reply):
                return Result(self._reply, cut_off=False)
            if len(self.order.prompt) + len(self._reply) >= self.memory.capacity:
                return Result(self._reply, cut_off=True)
            if self._guess[position : position + 1] != [token]:
                del self.memory.tokens[len(self.order.prompt) + len(self._reply) - 1 :]
                break
        return None

    def _choose(self, scores: Floats) -> int:
        if not self.order.temperature:
            return int(scores.argmax())
        likely = np.flatnonzero(scores >= scores.max() + np.log(LEAST_ODDS))
        odds = np.exp((scores[likely] - scores.max()).astype(np.float64) / self.order.temperature)
        return int(self._random.choice(likely, p=odds / odds.sum()))


def _guess(tokens: list[int]) -> list[int]:
    """What followed the last time that the text ended as it does now."""
    text = "".join(map(chr, tokens))
    for matched, count in GUESSES.items():
        if (start := text.rfind(text[-matched:], 0, -1)) >= 0:
            return tokens[start + matched : start + matched + count]
    return []
