"""The embedded model as a chat model. It is fetched and loaded when first asked."""

import logging
from concurrent.futures import CancelledError
from threading import Lock
from typing import TYPE_CHECKING

from codeferry.agents.embedded import LANES
from codeferry.agents.models.protocol import Completion, PostponedError, Reply, Request, Traits
from codeferry.config.settings import Settings
from codeferry.records.digests import digest
from codeferry.records.errors import CannotRunError, ModelUnusableError

if TYPE_CHECKING:
    from codeferry.agents.embedded.chat import Chat
    from codeferry.agents.embedded.engine import Engine

DEFAULT_MODELS = ("Qwen/Qwen2.5-Coder-1.5B-Instruct", "HuggingFaceTB/SmolLM2-1.7B-Instruct")
SECONDS_AS_FALLBACK = 120
SECONDS = 1800
RETRY_TEMPERATURE = 1.0
log = logging.getLogger("codeferry")


class EmbeddedModel:
    def __init__(self, name: str | None, settings: Settings) -> None:
        self.traits = Traits(
            name or "the embedded model",
            context_tokens=min(settings.context_tokens, 5500),
            concurrency=LANES,
            retry_tokens=900,
            shot_tokens=500,
            copies_mistakes=True,
            speed=(150, 40),
        )
        self._names = (name,) if name else DEFAULT_MODELS
        self._settings = settings
        fallback = settings.chosen_strategy == "rules-first"
        self._seconds = settings.model_seconds or (SECONDS_AS_FALLBACK if fallback else SECONDS)
        # A run that only falls back on a model that nobody asked for is worth finishing without it.
        self._failure_kind = PostponedError if fallback and not name else ModelUnusableError
        self._loaded: tuple[str, Chat, Engine] | None = None
        self._failure = ""
        self._lock = Lock()

    def complete(self, request: Request) -> Reply:
        from codeferry.agents.embedded.decoding import Order

        name, chat, engine = self._load()
        prompt = chat.prompt(request.messages, request.opening)
        limit = self._settings.reply_tokens or 2 * request.expected_tokens + 100
        orders = [
            Order(
                prompt, limit, self._temperature(request, each), self._seed(request, each), chat.ends_answer
            )
            for each in range(request.samples)
        ]
        futures = engine.submit(orders)
        try:
            results = [future.result() for future in futures]
        except CancelledError:
            raise PostponedError(
                f"The embedded model has used its {self._seconds} s. "
                "Run the same command again to go on, or raise --model-seconds."
            ) from None
        completions = (Completion(request.opening + chat.text(each.tokens), each.cut_off) for each in results)
        return Reply(name, tuple(completions), len(prompt), sum(len(each.tokens) for each in results))

    def probe(self) -> str:
        from codeferry.agents.embedded.fetching import availability

        return availability(self._names)

    def close(self) -> None:
        """Lets go of the weights too, since `bench` goes on to load others."""
        self._failure, loaded, self._loaded = "The run was stopped.", self._loaded, None
        if loaded:
            loaded[2].close()

    def _temperature(self, request: Request, sample: int) -> float:
        if self._settings.temperature is not None:
            return self._settings.temperature
        return RETRY_TEMPERATURE if sample or (request.retry and not request.reworded) else 0

    def _seed(self, request: Request, sample: int) -> int:
        return int(digest(self._settings.seed, request.key, sample), 16)

    def _load(self) -> "tuple[str, Chat, Engine]":
        from codeferry.agents.embedded.chat import Chat
        from codeferry.agents.embedded.engine import Engine
        from codeferry.agents.embedded.fetching import prepare
        from codeferry.agents.embedded.network import Network

        with self._lock:
            if not (self._loaded or self._failure):
                try:
                    name, folder = prepare(self._names)
                    self._loaded = (
                        name,
                        Chat(folder),
                        Engine(Network(folder, self._settings.jobs), self._seconds),
                    )
                    log.info("Translating with %s on the CPU, for up to %d s.", name, self._seconds)
                except CannotRunError as error:
                    self._failure = str(error)
            if not self._loaded:
                raise self._failure_kind(self._failure)
            return self._loaded
