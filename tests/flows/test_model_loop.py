import re
import signal
import subprocess
import sys
import threading

import pytest

import codeferry
from codeferry import CannotRunError
from tests.migration.harness import CAPPED, DEPOSIT, Shop, edit, rows, snapshot, statuses
from tests.scripted_model import Failure, ScriptedModel, fenced

RIGHT = {
    "capped": "def capped(cents: int, limit: int) -> int:\n    return min(cents, limit)",
    "floored": "def floored(cents: int, least: int) -> int:\n    return max(cents, least)",
    "isFree": "def is_free(cents: int) -> bool:\n    return not cents",
    "empty = true": "self._empty = True",
    "add": "def add(self, cents: int) -> None:\n"
    "    self._dearest = cents if self._empty else max(cents, self._dearest)\n"
    "    self._empty = False",
    "deposit": "def deposit(self) -> int:\n    return Prices.capped(self._dearest, 500)",
    "label": 'def label(self) -> str:\n    return "empty" if self._empty else "filled"',
}
WRONG = "def capped(cents: int, limit: int) -> int:\n    return cents"


def subject(asked):
    return next(name for name in RIGHT if name in asked.source.partition("{")[0])


def wrong_at_first(asked):
    return fenced(WRONG if subject(asked) == "capped" and not asked.is_retry else RIGHT[subject(asked)])


def with_model(model):
    return {"strategy": "model-only", "model": "scripted", "base_url": model.url, "sandbox": "bubblewrap"}


def test_a_failure_reaches_the_retry_and_its_fix_reaches_a_later_function(tmp_path):
    shop = Shop.new(tmp_path)
    # Calling `capped` makes this twin of it wait for its turn.
    edit(shop.source / "shop/Prices.java", "return least;", "return capped(least, least);")
    source = snapshot(shop.source)
    with ScriptedModel(wrong_at_first) as model:
        report = codeferry.migrate(shop.source, "python", shop.out, **with_model(model))

    assert set(statuses(report).values()) == {"verified"}
    assert (rows(report)[CAPPED].translator, rows(report)[CAPPED].attempts) == ("model", 2)
    [retry] = [asked for asked in model.asked if asked.is_retry]
    assert re.search(r"capped\(-?\d+, -?\d+\)", retry.text)
    [later] = [asked for asked in model.asked if subject(asked) == "floored"]
    assert WRONG in later.text
    assert RIGHT["capped"] in later.text
    assert "min(cents, limit)" in shop.prices.read_text()
    assert snapshot(shop.source) == source


def test_a_stopped_run_resumes_without_paying_twice(tmp_path):
    shop = Shop.new(tmp_path)

    def dies_at_deposit(asked):
        return Failure(401) if subject(asked) == "deposit" else wrong_at_first(asked)

    with ScriptedModel(dies_at_deposit) as model:
        with pytest.raises(CannotRunError):
            shop.migrate(**with_model(model))
        model.script = wrong_at_first
        assert shop.migrate(**with_model(model)).succeeded(min_verified=100)
    asked = [(subject(each), each.is_retry) for each in model.asked if subject(each) != "deposit"]
    assert len(asked) == len(set(asked))


def test_a_failure_raises_and_blocks_its_callers_until_it_is_retried_or_accepted(tmp_path):
    shop = Shop.new(tmp_path)
    with ScriptedModel(
        lambda asked: fenced(WRONG) if subject(asked) == "capped" else wrong_at_first(asked)
    ) as model:
        report = shop.migrate(**with_model(model))
        assert (rows(report)[CAPPED].category, rows(report)[DEPOSIT].blocked_on) == (
            "wrong_answer",
            (CAPPED,),
        )
        assert "raise NotImplementedError" in shop.prices.read_text()

        calls = len(model.asked)
        (shop.out / "NOTES.md").write_text("Something has changed, but nothing that matters.")
        shop.migrate(**with_model(model))
        assert len(model.asked) == calls

        twin = shop.copy(tmp_path.with_name(tmp_path.name + "-twin"))
        model.script = wrong_at_first
        assert twin.migrate(retry=True, **with_model(model)).succeeded(min_verified=100)

    accepted = statuses(shop.accept("capped", "No cap any more"))
    assert accepted[CAPPED] == "accepted"
    assert accepted[DEPOSIT] in ("verified", "unverified")
    assert "raise NotImplementedError" not in shop.prices.read_text()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_run_that_is_stopped_while_it_waits_for_the_model_keeps_the_replies_it_has(tmp_path, stop):
    shop = Shop.new(tmp_path)
    waiting, released = threading.Event(), threading.Event()

    def hangs_at_deposit(asked):
        if subject(asked) == "deposit":
            waiting.set()
            released.wait()
        return fenced(RIGHT[subject(asked)])

    with ScriptedModel(hangs_at_deposit) as model:
        options = [f"--{name.replace('_', '-')}={value}" for name, value in with_model(model).items()]
        command = [
            sys.executable,
            "-m",
            "codeferry",
            "migrate",
            shop.source,
            "--to=python",
            "--out",
            shop.out,
        ]
        with subprocess.Popen([*command, *options], stderr=subprocess.PIPE, text=True) as run:
            assert waiting.wait(300)
            run.send_signal(stop)
            assert "Traceback" not in run.communicate(timeout=60)[1]
        assert run.returncode == (130 if stop == signal.SIGINT else -stop)
        released.set()
        assert shop.migrate(**with_model(model)).succeeded(min_verified=100)
    assert [subject(asked) for asked in model.asked].count("capped") == 1
