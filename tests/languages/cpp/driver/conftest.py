from contextlib import closing

import pytest

from codeferry.config.settings import Settings
from codeferry.languages.cpp.driver import CppDriver
from codeferry.languages.cpp.reader import CppReader
from tests.loaded_project import loader


@pytest.fixture(scope="package")
def load(sandbox):
    with closing(CppReader(sandbox, Settings())) as reader, closing(CppDriver(sandbox, Settings())) as driver:
        yield loader(reader, driver)
