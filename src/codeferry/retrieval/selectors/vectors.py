"""The selectors that compare embeddings."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from codeferry.retrieval.index import Rows
from codeferry.retrieval.selectors.protocol import Query

Vectors: TypeAlias = NDArray[np.float32]
Embed: TypeAlias = Callable[[Sequence[str]], Vectors]


def unit_length(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    return scaled


class Nearest:
    """By cosine similarity."""

    def __init__(self, embed: Embed) -> None:
        self._embed = embed
        self.vectors = np.empty((0, 0), np.float32)

    def __call__(self, query: Query) -> Rows:
        vectors = unit_length(self._embed([query.code, *query.texts[len(self.vectors) :]]))
        self.vectors = np.concatenate([self.vectors.reshape(-1, vectors.shape[1]), vectors[1:]])
        return query.best(self.vectors @ vectors[0])


class Diverse:
    """The nearest from each of k clusters, found by k-means."""

    def __init__(self, embed: Embed, seed: int) -> None:
        self._nearest = Nearest(embed)
        self._seed = seed
        self._clusters = np.empty(0, np.int32)

    def __call__(self, query: Query) -> Rows:
        from sklearn.cluster import KMeans

        rows, vectors = self._nearest(query), self._nearest.vectors
        if len(self._clusters) != len(vectors):
            count = min(query.shots, len(np.unique(vectors, axis=0)))
            self._clusters = KMeans(count, random_state=self._seed % 2**32).fit_predict(vectors)
        _, firsts = np.unique(self._clusters[rows], return_index=True)
        return rows[np.sort(firsts)]
