from contextlib import closing

import pytest

from codeferry.config.settings import Settings
from codeferry.languages.cpp.reader import CppReader


@pytest.fixture(scope="package")
def reader(sandbox):
    with closing(CppReader(sandbox, Settings())) as opened:
        yield opened


@pytest.fixture(scope="package")
def read(reader):
    return lambda code: reader.read(reader.wrap(code))
