"""A sentence for each function, from a model that is shown documented functions like it."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Lock

from codeferry.agents.access import Access
from codeferry.agents.ledger import Prompt, shots_of
from codeferry.agents.models.protocol import Message, ModelError, PostponedError, Request, TooLongError
from codeferry.agents.prompts import source_text
from codeferry.agents.replies import sentence_in
from codeferry.agents.wording import Templates
from codeferry.config.settings import Settings
from codeferry.languages.outlines import Outline
from codeferry.records.digests import digest
from codeferry.records.tokens import tokens_in
from codeferry.retrieval.pool import Pool
from codeferry.retrieval.pools import WORDING_TOKENS
from codeferry.retrieval.selectors.choice import selector_for

SUMMARY_TOKENS = 30


@dataclass(frozen=True)
class Summary:
    """Where there is no `text`, `problem` says why. A later run can answer one that is `pending`."""

    text: str = ""
    problem: str = ""
    pending: bool = False


class Summariser:
    def __init__(
        self, language: str, examples: Iterable[Outline], access: Access, settings: Settings
    ) -> None:
        self._language = language
        self._ledger = access.ledger
        self._model = access.models[0]
        self._settings = settings
        self._fill = Templates(language=language).fill
        self._pool: Pool[Outline] = Pool(language, selector_for(settings))
        self._lock = Lock()
        for each in examples:
            # With no names, any example that has a function's very code is hidden from it.
            self._pool.add(
                "", source_text(each.code), each, WORDING_TOKENS + tokens_in(each.code + each.summary)
            )

    def summaries(self, codes: Sequence[str]) -> Iterator[Summary]:
        threads = ThreadPoolExecutor(self._model.traits.concurrency)
        try:
            yield from threads.map(self._summary, map(source_text, codes))
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

    def _summary(self, code: str) -> Summary:
        key = digest("summary", self._language, code, self._model.traits.name)
        try:
            _, reply = self._ledger.ask(self._model, key, "", lambda brief: self._prompt(key, code, brief))
        except PostponedError as error:
            return Summary(problem=str(error), pending=True)
        except ModelError as error:
            return Summary(problem=str(error))
        text = sentence_in(reply.completions[0]) if reply.completions else ""
        return Summary(text, "" if text else "The model's reply was empty.")

    def _prompt(self, key: str, code: str, brief: bool) -> Prompt:
        traits = self._model.traits
        free = traits.context_tokens - tokens_in(code) - 2 * WORDING_TOKENS - SUMMARY_TOKENS
        if free < 0:
            raise TooLongError(f"It is too long for the context of {traits.name}.")
        room = 0 if brief else min(free, self._settings.shot_tokens or traits.shot_tokens)
        with self._lock:
            picks = self._pool.select("", code, self._settings.shots, room)
        messages = [Message("system", self._fill("summary_system"))]
        for example in (pick.item for pick in reversed(picks)):
            answer = Message("assistant", self._fill("summary_answer", summary=example.summary))
            messages += [self._question(source_text(example.code)), answer]
        request = Request(key, (*messages, self._question(code)), SUMMARY_TOKENS)
        return Prompt(request, shots_of((pick.item.name, pick.coverage) for pick in picks))

    def _question(self, code: str) -> Message:
        return Message("user", self._fill("summary_question", code=code))
