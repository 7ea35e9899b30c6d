from contextlib import closing

import pytest

from codeferry.config.settings import Settings
from codeferry.languages.java import JAVA


@pytest.fixture(scope="package")
def reader(sandbox):
    with closing(JAVA.reader(sandbox, Settings())) as reader:
        yield reader
