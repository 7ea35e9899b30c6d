import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import httpx
import pytest

from tests.migration.harness import Shop


def eventually(question, seconds=240):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if answer := question():
                return answer
        time.sleep(0.5)
    pytest.fail("It did not happen in time")


@contextmanager
def running(*arguments, env):
    with subprocess.Popen([sys.executable, "-m", *map(str, arguments)], env=env) as process:
        try:
            yield
        finally:
            process.terminate()


def test_a_scheduled_run_fires_on_a_real_server_and_leaves_its_summary(tmp_path):
    shop = Shop.new(tmp_path)
    shop.migrate()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    api = f"http://127.0.0.1:{port}/api"
    env = os.environ | {
        "PREFECT_HOME": str(tmp_path / "prefect"),
        "PREFECT_API_URL": api,
        "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
        "DO_NOT_TRACK": "1",
        "PREFECT_UI_ENABLED": "false",
        "PREFECT_SERVER_SERVICES_SCHEDULER_RECENT_DEPLOYMENTS_LOOP_SECONDS": "1",
        "PREFECT_RUNNER_POLL_FREQUENCY": "1",
    }
    with running(
        "uvicorn",
        "--factory",
        "prefect.server.api.server:create_app",
        "--port",
        port,
        "--log-level",
        "error",
        env=env,
    ):
        eventually(lambda: httpx.get(f"{api}/health").is_success)
        with running(
            "codeferry",
            "schedule",
            shop.out,
            "--cron",
            "* * * * *",
            "--budget",
            "1",
            "--sandbox",
            "bubblewrap",
            env=env,
        ):
            done = {"flow_runs": {"state": {"type": {"any_": ["COMPLETED", "FAILED", "CRASHED"]}}}}
            runs = eventually(lambda: httpx.post(f"{api}/flow_runs/filter", json=done).json())
            artifacts = httpx.post(f"{api}/artifacts/filter", json={}).json()

    assert (runs[0]["auto_scheduled"], runs[0]["state_type"]) == (True, "COMPLETED")
    assert artifacts[0]["key"] == "codeferry-regress"
    assert "functions verified (100.0%)" in artifacts[0]["data"]
