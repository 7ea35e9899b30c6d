"""Every prompt and reply, stored so that none is paid for twice."""

from collections.abc import Callable, Iterable

from msgspec import Struct, structs

from codeferry.agents.allowance import Allowance
from codeferry.agents.models.protocol import ChatModel, Reply, Request, TooLongError
from codeferry.records.candidates import Shot
from codeferry.store import Store
from codeferry.store.shelf import Shelf


class Prompt(Struct, frozen=True, omit_defaults=True):
    """A `disguised` one hides the function's name. One with `feedback` shows a model's failure."""

    request: Request
    shots: tuple[Shot, ...] = ()
    disguised: bool = False
    feedback: bool = False


class Exchange(Struct, frozen=True):
    prompt: Prompt
    reply: Reply | None = None


def shots_of(picks: Iterable[tuple[str, float]]) -> tuple[Shot, ...]:
    return tuple(Shot(name, round(coverage, 3)) for name, coverage in picks)


def exchange_shelf(store: Store) -> Shelf[Exchange]:
    return store.shelf("exchanges", Exchange)


def offer(store: Store, exchanges: Iterable[Exchange]) -> None:
    """Replies that another run paid for. Those that this store's runs come to ask for become its own."""
    _offers(store).put_all({each.prompt.request.key: each for each in exchanges if each.reply})


def _offers(store: Store) -> Shelf[Exchange]:
    return store.shelf("offers", Exchange)


class Ledger:
    """Keys say nothing of a prompt's text, so a reply is found again however the pools have grown."""

    def __init__(self, store: Store, allowance: Allowance) -> None:
        self._shelf = exchange_shelf(store)
        self._offers = _offers(store)
        self._allowance = allowance

    def ask(
        self, model: ChatModel, key: str, function: str, compose: Callable[[bool], Prompt]
    ) -> tuple[Prompt, Reply]:
        """`compose` is told whether to be brief, which it is after the model finds a prompt too long."""
        stored = self._shelf.get(key)
        if not stored and (stored := self._offers.get(key)):
            self._shelf.put(key, stored, subject=function)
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
