"""Notes each test as it starts and ends, so that one that hangs or kills Python costs only itself."""

import json
import os
import signal
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

import pytest

_TEST_SECONDS = 30
_LONGEST_MESSAGE = 2000


def _journal() -> Path:
    return Path(os.environ["JOURNAL"])


def _note(name: str, result: str, message: str = "") -> None:
    """A later note on a test replaces an earlier one."""
    text = message[-_LONGEST_MESSAGE:].encode(errors="replace").decode()
    with _journal().open("a") as file:
        print(json.dumps({"name": name, "result": result, "message": text}), file=file)


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    lines = _journal().read_text().splitlines()
    noted = {json.loads(line)["name"] for line in lines}
    items[:] = [item for item in items if item.nodeid not in noted]


def pytest_collectreport(report: pytest.CollectReport) -> None:
    if report.failed:
        _note(report.nodeid, "failed", report.longreprtext)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item: pytest.Item) -> Iterator[None]:
    def stop(*_: object) -> NoReturn:
        pytest.fail(f"It ran for more than {_TEST_SECONDS} seconds.")

    _note(item.nodeid, "failed", "Python ended during this test.")
    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, _TEST_SECONDS, 1)
    try:
        return (yield)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def pytest_runtest_logreport(report: pytest.TestReport) -> None:
    if report.when == "call" or not report.passed:
        _note(report.nodeid, report.outcome, report.longreprtext)


def pytest_sessionfinish() -> None:
    _journal().with_name("finished").touch()
