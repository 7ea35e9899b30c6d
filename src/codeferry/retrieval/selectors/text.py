"""The selectors that look at text, or at nothing."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from codeferry.records.digests import digest
from codeferry.retrieval.index import Rows
from codeferry.retrieval.selectors.protocol import Query


def fixed(query: Query) -> Rows:
    """The first in the pool, whatever the code."""
    return query.rows


@dataclass(frozen=True)
class Random:
    seed: int

    def __call__(self, query: Query) -> Rows:
        return np.random.default_rng(int(digest(self.seed, query.code), 16)).permutation(query.rows)


def by_levenshtein(query: Query) -> Rows:
    distances = process.cdist([query.code], query.texts, scorer=Levenshtein.distance, dtype=np.float32)
    return query.best(-distances[0])


class Bm25:
    def __init__(self) -> None:
        self._words: list[list[str]] = []
        self._ranker: Any = None

    def __call__(self, query: Query) -> Rows:
        import bm25s

        if added := query.texts[len(self._words) :]:
            self._words += map(_words, added)
            self._ranker = bm25s.BM25()
            self._ranker.index(self._words, show_progress=False)
        return query.best(self._ranker.get_scores(_words(query.code)))


def _words(code: str) -> list[str]:
    return re.findall(r"\w+|[^\w\s]", code) or [" "]
