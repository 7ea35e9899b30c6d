"""The exemplar pool and the feedback pool of one direction, kept in the store."""

from collections.abc import Iterable
from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING

from codeferry.config.settings import Settings
from codeferry.languages.protocol import Language
from codeferry.records.digests import digest
from codeferry.records.pools import Exemplar, Feedback
from codeferry.records.tokens import tokens_in
from codeferry.retrieval.sharing import exemplar_shelf, feedback_shelf, keep_exemplars
from codeferry.retrieval.starting import starting_exemplars
from codeferry.store import Store

if TYPE_CHECKING:
    from codeferry.retrieval.pool import Pick, Pool

WORDING_TOKENS = 40
LESSONS = 1
LEAST_LESSON_COVERAGE = 0.6


class Pools:
    """Threads may share it. Nothing is indexed until a prompt needs it, which many runs never do."""

    def __init__(self, source: Language, target: Language, store: Store, settings: Settings) -> None:
        self._direction = (source.name, target.name)
        self._languages = (source, target)
        self._store = store
        self._settings = settings
        self._new_exemplars: list[Exemplar] = []
        self._new_feedback: list[Feedback] = []
        self._lock = Lock()

    def add_exemplars(self, verified: Iterable[tuple[str, str, str]]) -> None:
        """Each is a name, its source and its translation."""
        exemplars = [Exemplar(name, *self._direction, *pair) for name, *pair in verified]
        keep_exemplars(self._store, exemplars)
        with self._lock:
            self._new_exemplars += exemplars

    def add_feedback(self, name: str, source: str, wrong: str, complaint: str, fix: str | None) -> None:
        feedback = Feedback(name, *self._direction, source, wrong, complaint, fix)
        feedback_shelf(self._store).put(digest(self._direction, name, source, wrong), feedback)
        with self._lock:
            self._new_feedback.append(feedback)

    def exemplars_for(self, name: str, code: str, room: int) -> "list[Pick[Exemplar]]":
        with self._lock:
            for each in self._new_exemplars:
                _add_exemplar(self._exemplars, each)
            self._new_exemplars.clear()
            return self._exemplars.select(name, code, self._settings.shots, room)

    def lessons_for(self, name: str, code: str, room: int) -> list[Feedback]:
        """Fixed failures of other functions that are much like this one."""
        with self._lock:
            for each in self._new_feedback:
                _add_lesson(self._lessons, each)
            self._new_feedback.clear()
            picks = self._lessons.select(name, code, LESSONS, room)
        return [pick.item for pick in picks if pick.coverage >= LEAST_LESSON_COVERAGE]

    @cached_property
    def _exemplars(self) -> "Pool[Exemplar]":
        from codeferry.retrieval.pool import Pool
        from codeferry.retrieval.selectors.choice import selector_for

        pool: Pool[Exemplar] = Pool(self._direction[0], selector_for(self._settings))
        for each in (*starting_exemplars(*self._languages), *exemplar_shelf(self._store).all()):
            if (each.source_language, each.target_language) == self._direction:
                _add_exemplar(pool, each)
        return pool

    @cached_property
    def _lessons(self) -> "Pool[Feedback]":
        from codeferry.retrieval.pool import Pool
        from codeferry.retrieval.selectors.cast import Cast

        pool: Pool[Feedback] = Pool(self._direction[0], Cast(self._settings.threshold))
        for each in feedback_shelf(self._store).all():
            if (each.source_language, each.target_language) == self._direction:
                _add_lesson(pool, each)
        return pool


def _add_exemplar(pool: "Pool[Exemplar]", each: Exemplar) -> None:
    pool.add(each.name, each.source, each, WORDING_TOKENS + tokens_in(each.source + each.target))


def _add_lesson(pool: "Pool[Feedback]", each: Feedback) -> None:
    if each.fix:
        shown = each.source + each.wrong + each.complaint + each.fix
        pool.add(each.name, each.source, each, WORDING_TOKENS + tokens_in(shown))
