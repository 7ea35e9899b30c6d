import json
import subprocess
import sys
from collections import Counter
from contextlib import ExitStack

import pytest

from codeferry import CannotRunError
from tests.flows.services import free_port, postgresql, prefect_server, running
from tests.flows.test_model_loop import subject, with_model, wrong_at_first
from tests.migration.harness import Shop
from tests.scripted_model import ScriptedModel


def verdicts(shop):
    report = json.loads((shop.out / ".codeferry/report.json").read_text())
    return [(row["id"], row["status"], row["attempts"], row["cases"]) for row in report["functions"]]


def test_two_workers_give_the_verdicts_of_one_process_though_one_is_killed(tmp_path):
    alone, together = Shop.new(tmp_path / "alone"), Shop.new(tmp_path / "together")
    with ScriptedModel(wrong_at_first) as model:
        alone.migrate(**with_model(model))
    workers, killed = {}, []

    def kill_whoever_asks_for_a_retry(asked):
        if asked.is_retry and not killed:
            killed.append(workers[asked.key].kill())
        return wrong_at_first(asked)

    with ExitStack() as stack:
        store = stack.enter_context(postgresql())
        env = stack.enter_context(prefect_server(tmp_path / "prefect"))
        model = stack.enter_context(ScriptedModel(kill_whoever_asks_for_a_retry))
        here = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
        scheduler = f"tcp://127.0.0.1:{(port := free_port())}"
        stack.enter_context(running("dask", "scheduler", *here, "--port", port, env=env))
        for name in ("first", "second"):
            (tmp_path / name).mkdir()
            own = {"env": env | {"OPENAI_API_KEY": name}, "cwd": tmp_path / name}
            options = (*here, "--no-nanny", "--nthreads", 2)
            workers[name] = stack.enter_context(running("dask", "worker", scheduler, *options, **own))
        given = with_model(model) | {
            "to": "python",
            "out": together.out,
            "workers": scheduler,
            "store": store,
        }
        options = [f"--{name.replace('_', '-')}={value}" for name, value in given.items()]
        command = [sys.executable, "-m", "codeferry", "migrate", together.source, *options]
        done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=600)

    assert done.returncode == 0, done.stdout + done.stderr
    assert killed
    assert verdicts(together) == verdicts(alone)
    assert {asked.key for asked in model.asked} <= workers.keys()
    # The reply that the dead worker had stored is not paid for again.
    assert Counter(subject(asked) for asked in model.asked if not asked.is_retry)["capped"] == 1


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"workers": "tcp://127.0.0.1:1"}, "Name it in `store`"),
        ({"store": "mysql://ferry@127.0.0.1/ferry"}, "must be a URL such as postgresql"),
        ({"store": "postgresql://ferry:sesame@/ferry?host=/no/such/folder"}, r"ferry:\*\*\*@"),
    ],
)
def test_a_cluster_that_cannot_work_is_refused_without_showing_its_password(tmp_path, options, complaint):
    with pytest.raises(CannotRunError, match=complaint):
        Shop.new(tmp_path).migrate(**options)
