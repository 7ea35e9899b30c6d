"""Asking a model once about some code, after examples that the selector chose for it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Lock

from codeferry.agents.access import Access
from codeferry.agents.ledger import Prompt, shots_of
from codeferry.agents.models.protocol import (
    Completion,
    Message,
    ModelError,
    PostponedError,
    Request,
    TooLongError,
)
from codeferry.agents.wording import Templates
from codeferry.config.settings import Settings
from codeferry.records.digests import digest
from codeferry.records.tokens import tokens_in
from codeferry.retrieval.pool import Pool
from codeferry.retrieval.pools import WORDING_TOKENS
from codeferry.retrieval.selectors.choice import selector_for


@dataclass(frozen=True)
class Job:
    """`name` begins the names of its three templates, which are about `language`.

    Examples are chosen by the text that `parsable` gives, in `grammar`. `room` is the tokens of an answer.
    """

    name: str
    language: str
    grammar: str
    parsable: Callable[[str], str]
    room: Callable[[str], int]
    read: Callable[[Completion], str]
    opening: str = ""


@dataclass(frozen=True)
class Example:
    name: str
    code: str
    answer: str


@dataclass(frozen=True)
class Answer:
    """Where there is no `text`, `problem` says why. A later run can give one that is `pending`."""

    text: str = ""
    problem: str = ""
    pending: bool = False


class Asker:
    """A stored reply is used again while `occasion` is the same."""

    def __init__(
        self, job: Job, examples: Iterable[Example], access: Access, settings: Settings, occasion: str = ""
    ) -> None:
        self._job = job
        self._occasion = occasion
        self._ledger = access.ledger
        self._model = access.models[0]
        self._settings = settings
        self._templates = Templates(language=job.language)
        self._pool: Pool[Example] = Pool(job.grammar, selector_for(settings))
        self._lock = Lock()
        for each in examples:
            # With no names, any example that has a function's very code is hidden from it.
            self._pool.add(
                "", job.parsable(each.code), each, WORDING_TOKENS + tokens_in(each.code + each.answer)
            )

    def answers(self, codes: Sequence[str]) -> Iterator[Answer]:
        threads = ThreadPoolExecutor(self._model.traits.concurrency)
        try:
            yield from threads.map(self._answer, codes)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

    def _answer(self, code: str) -> Answer:
        key = digest(self._job.name, self._job.language, code, self._model.traits.name, self._occasion)
        try:
            _, reply = self._ledger.ask(self._model, key, "", lambda brief: self._prompt(key, code, brief))
        except PostponedError as error:
            return Answer(problem=str(error), pending=True)
        except ModelError as error:
            return Answer(problem=str(error))
        text = self._job.read(reply.completions[0]) if reply.completions else ""
        return Answer(text, "" if text else "The model's reply was empty.")

    def _prompt(self, key: str, code: str, brief: bool) -> Prompt:
        traits, expected = self._model.traits, self._job.room(code)
        free = traits.context_tokens - tokens_in(code) - 2 * WORDING_TOKENS - expected
        if free < 0:
            raise TooLongError(f"It is too long for the context of {traits.name}.")
        room = 0 if brief else min(free, self._settings.shot_tokens or traits.shot_tokens)
        with self._lock:
            picks = self._pool.select("", self._job.parsable(code), self._settings.shots, room)
        messages = [Message("system", self._fill("system"))]
        for example in (pick.item for pick in reversed(picks)):
            messages.append(Message("user", self._fill("question", code=example.code)))
            messages.append(Message("assistant", self._fill("answer", answer=example.answer)))
        messages.append(Message("user", self._fill("question", code=code)))
        request = Request(key, tuple(messages), expected, self._job.opening)
        return Prompt(request, shots_of((pick.item.name, pick.coverage) for pick in picks))

    def _fill(self, part: str, **values: str) -> str:
        return self._templates.fill(f"{self._job.name}_{part}", **values)
