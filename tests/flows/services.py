"""Real servers on loopback, for as long as a test needs them."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest


def eventually(question, seconds=240):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if answer := question():
                return answer
        time.sleep(0.2)
    pytest.fail("It did not happen in time")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def running(*arguments, env, **options):
    with subprocess.Popen([sys.executable, "-m", *map(str, arguments)], env=env, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def prefect_server(home):
    """Yields the variables that point at it."""
    port = free_port()
    env = os.environ | {
        "PREFECT_HOME": str(home),
        "PREFECT_API_URL": f"http://127.0.0.1:{port}/api",
        "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
        "DO_NOT_TRACK": "1",
        "PREFECT_UI_ENABLED": "false",
        "PREFECT_SERVER_SERVICES_SCHEDULER_RECENT_DEPLOYMENTS_LOOP_SECONDS": "1",
        "PREFECT_RUNNER_POLL_FREQUENCY": "1",
    }
    application = ("--factory", "prefect.server.api.server:create_app")
    with running("uvicorn", *application, "--port", port, "--log-level", "error", env=env):
        eventually(lambda: httpx.get(f"{env['PREFECT_API_URL']}/health").is_success)
        yield env


@contextmanager
def postgresql():
    """Yields its URL. It refuses to run as root."""
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if initdb is None and not os.environ.get("CI"):
        pytest.skip("PostgreSQL is not installed")
    user, port = "nobody" if os.geteuid() == 0 else None, free_port()
    with tempfile.TemporaryDirectory() as folder:
        shutil.chown(folder, user or os.geteuid())

        def run(program, *arguments):
            command = [Path(initdb).with_name(program), "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--auth=trust", "--username=ferry", "--no-sync", "--encoding=UTF8", "--locale=C")
        run("pg_ctl", "-o", f"-h 127.0.0.1 -p {port} -k {folder}", "-l", f"{folder}/log", "start")
        try:
            yield f"postgresql://ferry@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "-m", "immediate", "stop")
