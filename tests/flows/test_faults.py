"""Whatever stops a run, the next one ends as if nothing had happened."""

import os
import random
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest

from tests.flows.services import eventually
from tests.flows.test_model_loop import RIGHT, subject, with_model
from tests.migration.harness import Shop, snapshot
from tests.scripted_model import Failure, ScriptedModel, fenced

KILLS = int(os.environ.get("KILLS", 3))
KILLS_A_FOLDER = 3


def right(asked):
    return fenced(RIGHT[subject(asked)])


def start(shop, model):
    options = [f"--{name.replace('_', '-')}={value}" for name, value in with_model(model).items()]
    command = [sys.executable, "-m", "codeferry", "migrate", shop.source, "--to=python", "--out", shop.out]
    env = os.environ | {"RUN_MARK": str(shop.root)}
    return subprocess.Popen([*command, *options], env=env, stderr=subprocess.PIPE, text=True)


def survivors(shop):
    found = []
    for file in Path("/proc").glob("[0-9]*/environ"):
        with suppress(OSError):
            found += [file.parent.name] * (f"RUN_MARK={shop.root}\0".encode() in file.read_bytes())
    return found


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    """The files that a run writes, and the seconds that it takes."""
    shop, began = Shop.new(tmp_path_factory.mktemp("undisturbed")), time.monotonic()
    with ScriptedModel(right) as model, start(shop, model) as run:
        assert run.wait() == 0, run.stderr.read()
    return snapshot(shop.out), time.monotonic() - began


@pytest.mark.parametrize("seed", range(-(-KILLS // KILLS_A_FOLDER)))
def test_a_run_that_is_killed_at_any_moment_leaves_nothing_running_and_loses_nothing(
    undisturbed, tmp_path, seed
):
    files, seconds = undisturbed
    shop, moments = Shop.new(tmp_path), random.Random(seed)
    with ScriptedModel(right) as model:
        for _ in range(KILLS_A_FOLDER):
            with start(shop, model) as run:
                time.sleep(moments.uniform(0.1, 1) * seconds)
                run.kill()
            eventually(lambda: not survivors(shop))
        assert shop.migrate(**with_model(model)).succeeded(min_verified=100)

    assert snapshot(shop.out) == files
    # Only a reply that was on its way is asked for again.
    assert max(Counter(map(subject, model.asked)).values()) <= 2


@pytest.mark.parametrize("fault", [Failure(500), b"<html>Sign in</html>", "", "I would rather not."])
def test_an_endpoint_that_breaks_midway_costs_only_a_second_run(undisturbed, tmp_path, fault):
    shop = Shop.new(tmp_path)
    with ScriptedModel(lambda asked: fault if subject(asked) == "deposit" else right(asked)) as model:
        assert not shop.migrate(**with_model(model)).succeeded()
        model.script = right
        # An answer without code is the model's own, so only --retry pays for another.
        assert shop.migrate(retry=isinstance(fault, str), **with_model(model)).succeeded(min_verified=100)

    assert snapshot(shop.out) == undisturbed[0]
    assert Counter(map(subject, model.asked))["capped"] == 1


@pytest.mark.skipif(os.geteuid() != 0 and not os.environ.get("CI"), reason="Mounting a small disk needs root")
def test_a_full_disk_is_named_and_the_run_goes_on_once_there_is_room(undisturbed, tmp_path):
    shop = Shop.new(tmp_path)
    shop.out.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=160k", "small", shop.out], check=True)
    try:
        with ScriptedModel(right) as model:
            with start(shop, model) as run:
                complaint = run.communicate()[1]
            assert (run.returncode, "Traceback" in complaint) == (2, False), complaint
            assert "full" in complaint or "No space" in complaint
            subprocess.run(["mount", "-o", "remount,size=64m", shop.out], check=True)
            assert shop.migrate(**with_model(model)).succeeded(min_verified=100)
        assert snapshot(shop.out) == undisturbed[0]
    finally:
        subprocess.run(["umount", "--lazy", shop.out], check=True)
