from typing import get_args

import numpy as np
import pytest

from codeferry.config.settings import Selection, Settings
from codeferry.retrieval.pool import Pool
from codeferry.retrieval.selectors import choice

FUNCTIONS = {
    "constant": "int one() { return 1; }",
    "branch": "int sign(int n) { if (n < 0) return -1; else return 1; }",
    "loop": "int sum(int[] xs) { int t = 0; for (int x : xs) t += x; return t; }",
    "twin": "int add(int[] ys) { int s = 0; for (int y : ys) s += y; return s; }",
    "text": 'String shout(String word) { return word.trim() + "!"; }',
}
LOOP = "int total(int[] xs) { int t = 0; for (int x : xs) t += x; return t; }"
BOTH = "int f(int[] xs) { int t = 0; for (int x : xs) t += x; if (t < 0) return -1; else return 1; }"


@pytest.fixture(autouse=True)
def scripted_embeddings(monkeypatch):
    def embed(texts):
        return np.array([np.bincount(list(text.encode()), minlength=128) for text in texts], np.float32)

    monkeypatch.setattr(choice, "_encoder", lambda settings: embed)


def pool_of(selector, **settings):
    pool = Pool("java", choice.selector_for(Settings(selector=selector, **settings)))
    for name, code in FUNCTIONS.items():
        pool.add(name, code, name, cost=10)
    return pool


def chosen(pool, code, shots, room=1000, name="query"):
    return [pick.item for pick in pool.select(name, code, shots, room)]


@pytest.mark.parametrize("selector", get_args(Selection))
def test_every_selector_keeps_to_the_shots_and_the_room_and_hides_a_function_from_itself(selector):
    pool = pool_of(selector)
    assert 1 <= len(set(chosen(pool, BOTH, 3))) <= 3
    assert len(chosen(pool, BOTH, 3, room=15)) == 1
    assert chosen(pool, BOTH, 3, room=5) == []
    assert "loop" not in chosen(pool, FUNCTIONS["loop"], 3, name="loop")


@pytest.mark.parametrize("selector", sorted(set(get_args(Selection)) - {"fixed", "random"}))
def test_the_nearest_is_found_as_the_pool_grows(selector):
    pool = pool_of(selector)
    assert chosen(pool, LOOP, 1) == ["loop"]
    waiting = "void idle(Queue q) { while (q.isEmpty()) { q.wait(); } }"
    pool.add("late", waiting, "late", cost=10)
    assert chosen(pool, waiting.replace("idle", "rest"), 1) == ["late"]


@pytest.mark.parametrize("recall", [None, 2.5])
def test_cast_takes_exemplars_that_complement_each_other(recall):
    picks = pool_of("cast-a", recall=recall, threshold=1).select("query", BOTH, 5, 1000)
    assert {pick.item for pick in picks} == {"loop", "branch"}
    assert 0.5 < picks[0].coverage < picks[1].coverage < 1


def test_cast_a_stops_early_where_cast_f_goes_on():
    assert [len(chosen(pool_of(selector), LOOP, 4)) for selector in ("cast-a", "cast-f")] == [1, 4]


def test_pre_recall_hides_all_but_the_nearest():
    assert chosen(pool_of("cast-f", recall=1), LOOP, 2) == ["loop", "twin"]


def test_cast_tells_library_calls_apart():
    pool = pool_of("cast-a")
    pool.add("strip", FUNCTIONS["text"].replace("trim", "strip"), "strip", cost=10)
    assert chosen(pool, 'String f(String s) { return s.strip() + "?"; }', 1) == ["strip"]


def test_diversity_takes_one_from_each_cluster():
    assert {"loop", "twin"} <= set(chosen(pool_of("embeddings"), LOOP, 3))
    assert "twin" not in chosen(pool_of("diversity"), LOOP, 3)


def test_fixed_ignores_the_code_and_random_follows_the_seed():
    assert chosen(pool_of("fixed"), LOOP, 2) == ["constant", "branch"]
    first, second, again = (chosen(pool_of("random", seed=seed), LOOP, 5) for seed in (1, 2, 1))
    assert first == again != second
