"""Every prompt and reply, stored so that none is paid for twice."""

from collections.abc import Callable, Iterable

from msgspec import Struct, structs

from codeferry.agents.allowance import Allowance
from codeferry.agents.models.protocol import ChatModel, Reply, Request, TooLongError
from codeferry.records.candidates import Shot
from codeferry.store import Store
from codeferry.store.shelf import Shelf


class Prompt(Struct, frozen=True):
    request: Request
    shots: tuple[Shot, ...] = ()


class Exchange(Struct, frozen=True):
    prompt: Prompt
    reply: Reply | None = None


def shots_of(picks: Iterable[tuple[str, float]]) -> tuple[Shot, ...]:
    return tuple(Shot(name, round(coverage, 3)) for name, coverage in picks)


def exchange_shelf(store: Store) -> Shelf[Exchange]:
    return store.shelf("exchanges", Exchange)


class Ledger:
    """Keys say nothing of a prompt's text, so a reply is found again however the pools have grown."""

    def __init__(self, store: Store, allowance: Allowance) -> None:
        self._shelf = exchange_shelf(store)
        self._allowance = allowance

    def ask(
        self, model: ChatModel, key: str, function: str, compose: Callable[[bool], Prompt]
    ) -> tuple[Prompt, Reply]:
        """`compose` is told whether to be brief, which it is after the model finds a prompt too long."""
        stored = self._shelf.get(key)
        if stored and stored.reply:
            return stored.prompt, stored.reply
        # A stored prompt may be out in a batch, and its reply must meet the prompt that it answers.
        prompt = stored.prompt if stored else compose(False)
        try:
            return prompt, self._send(model, prompt, function)
        except TooLongError:
            brief = compose(True)
            if brief == prompt:
                raise
            return brief, self._send(model, brief, function)

    def _send(self, model: ChatModel, prompt: Prompt, function: str) -> Reply:
        exchange, request = Exchange(prompt), prompt.request
        self._shelf.put(request.key, exchange, subject=function)
        reply = self._allowance.spend(model.traits, request, model.complete)
        self._shelf.put(request.key, structs.replace(exchange, reply=reply), subject=function)
        return reply
