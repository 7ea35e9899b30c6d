import pytest

from codeferry.config.settings import Settings


@pytest.fixture(scope="session")
def sandbox():
    from codeferry.sandbox import open_sandbox

    return open_sandbox(Settings(sandbox="bubblewrap"))
