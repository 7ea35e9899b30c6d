from contextlib import closing
from textwrap import dedent

import pytest

from codeferry.config.settings import Settings
from codeferry.languages.python.driver import PythonDriver
from codeferry.languages.python.reader import PythonReader
from codeferry.records.code import Project


@pytest.fixture(scope="session")
def driver(sandbox):
    with closing(PythonDriver(sandbox, Settings())) as driver:
        yield driver


@pytest.fixture
def load(sandbox, driver):
    """Loads code as the module `m`, under the ids that the Python reader gives it."""

    def load(code, others=None, tests=None):
        sources = {path: dedent(text) for path, text in {"m.py": code, **(others or {})}.items()}
        project = Project("sample", sources, {path: dedent(text) for path, text in (tests or {}).items()})
        program = PythonReader(sandbox, Settings()).read(project, bodies=False)
        return driver.load(project, program, program.symbols, probes=False)

    return load
