import math
from itertools import combinations

import numpy as np
import pytest

from codeferry.retrieval import index as indexing
from codeferry.retrieval.index import Index
from codeferry.retrieval.selectors.cast import Cover

ROOMY = 10**6


def cover_of(sets, weights, costs=None):
    matrix = np.array([[column in each for column in range(len(weights))] for each in sets])
    weights = np.array(weights, np.float64)
    return Cover(matrix, weights, weights, np.array(costs or [1] * len(sets)), np.ones(len(sets)))


def random_problem(seed):
    random = np.random.default_rng(seed)
    sets = [set(np.flatnonzero(random.random(24) < 0.25)) for _ in range(10)]
    return sets, random.integers(1, 6, 24).tolist()


def covered(sets, weights, rows):
    return sum(weights[column] for column in set().union(*(sets[row] for row in rows)))


@pytest.mark.parametrize("seed", range(25))
def test_greedy_agrees_with_a_naive_version_and_keeps_its_bound(seed):
    sets, weights = random_problem(seed)
    naive = []
    while left := [row for row in range(len(sets)) if row not in naive]:
        naive.append(max(left, key=lambda row: covered(sets, weights, [*naive, row])))
    assert list(cover_of(sets, weights).greedy(ROOMY, None)) == naive
    for shots in range(1, 5):
        best = max(covered(sets, weights, rows) for rows in combinations(range(len(sets)), shots))
        assert covered(sets, weights, naive[:shots]) >= (1 - 1 / math.e) * best


def test_it_stops_at_the_threshold():
    assert list(cover_of([{0}, {1}, {2}], [6, 3, 1]).greedy(ROOMY, 0.9)) == [0, 1]


def test_it_stops_where_nothing_is_gained():
    assert list(cover_of([{0}, {0}], [1, 1]).greedy(ROOMY, 0.9)) == [0]


def test_it_passes_over_what_no_longer_fits():
    assert list(cover_of([{0}, {1}, {2}], [5, 4, 1], costs=[60, 50, 40]).greedy(100, 1.0)) == [0, 2]


def test_a_large_index_recalls_few_rows_that_cover_all_it_can():
    random, index = np.random.default_rng(0), Index()
    held = [{b"common", *(b"%d" % each for each in random.zipf(1.5, 6))} for _ in range(20_000)]
    for each in held:
        index.add(each)
    wanted = [b"common", b"absent", *(b"%d" % each for each in range(1, 80, 3))]
    allowed = np.arange(index.size) % 7 > 0
    rows = index.recall(wanted, allowed)
    assert len(rows) <= indexing.BEST_ROWS + len(wanted)
    assert allowed[rows].all()
    matrix = index.matrix(rows, wanted)
    assert matrix.tolist() == [[each in held[row] for each in wanted] for row in rows]
    assert matrix.any(axis=0).tolist() == [each != b"absent" for each in wanted]
