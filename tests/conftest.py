import os

import pytest

from codeferry.config.settings import Settings


@pytest.fixture(scope="session")
def sandbox():
    from codeferry.sandbox import open_sandbox

    return open_sandbox(Settings(sandbox="bubblewrap"))


@pytest.fixture(autouse=True)
def _without_the_developers_settings(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("CODEFERRY_", "OPENAI_", "PREFECT_API_")):
            monkeypatch.delenv(name)
