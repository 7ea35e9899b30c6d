import pytest

from codeferry.config.settings import Settings
from codeferry.languages import JAVA, PYTHON
from codeferry.records.errors import CannotRunError
from codeferry.records.verdicts import Status, Verdict
from codeferry.retrieval.pools import Pools
from codeferry.retrieval.sharing import exemplar_shelf, export_exemplars, import_exemplars
from codeferry.store import Store

LOCKED = "void a() { synchronized (this) { assert n > 0; } }"
SIMILAR = "void b() { synchronized (this) { assert m > 1; } }"


def pools_in(store, source=JAVA, target=PYTHON):
    return Pools(source, target, store, Settings())


def best(pools):
    return pools.exemplars_for("b", SIMILAR, 1000)[0].item


def test_a_verified_pair_serves_this_run_and_the_next_in_its_direction():
    store = Store()
    pools = pools_in(store)
    assert best(pools).name != "a"
    for translation in ("older", "newer"):
        pools.add_exemplars([("a", LOCKED, translation)])
    assert best(pools).target == best(pools_in(store)).target == "newer"
    assert best(pools_in(store, JAVA, JAVA)).name != "a"


def test_a_failure_is_a_lesson_only_once_fixed_and_only_for_similar_code():
    store = Store()
    pools = pools_in(store)
    pools.add_feedback("a", LOCKED, "wrong", "It raised.", None)
    assert pools.lessons_for("b", SIMILAR, 1000) == []
    pools.add_feedback("a", LOCKED, "wrong", "It raised.", "right")
    assert [each.fix for each in pools.lessons_for("b", SIMILAR, 1000)] == ["right"]
    assert len(pools_in(store).lessons_for("b", SIMILAR, 1000)) == 1
    assert pools.lessons_for("c", 'int[] c = {1 + 2, "x".length()};', 1000) == []


def test_an_import_keeps_only_what_is_verified_again(tmp_path):
    ours, theirs, path = Store(), Store(), tmp_path / "pool.jsonl"
    pools_in(theirs).add_exemplars([("a", LOCKED, "right"), ("b", SIMILAR, "wrong")])
    assert export_exemplars(theirs, path) == 2
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    statuses = {"right": Status.VERIFIED, "wrong": Status.UNVERIFIED}
    imported = import_exemplars(ours, path, lambda pairs: [Verdict(statuses[each.target]) for each in pairs])
    assert [each.name for each in exemplar_shelf(ours).all()] == ["a"]
    assert [each.name for each, _ in imported.refused] == ["b"]


def test_a_file_of_something_else_is_refused(tmp_path):
    path = tmp_path / "pool.jsonl"
    path.write_text('{"name": 1}')
    with pytest.raises(CannotRunError, match="Cannot read exemplars"):
        import_exemplars(Store(), path, lambda pairs: [])
