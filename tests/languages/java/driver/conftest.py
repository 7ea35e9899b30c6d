from contextlib import closing

import pytest

from codeferry.config.settings import Settings
from codeferry.languages.java.driver import JavaDriver
from codeferry.languages.java.reader import JavaReader
from tests.loaded_project import loader


@pytest.fixture(scope="package")
def driver(sandbox):
    with closing(JavaDriver(sandbox, Settings())) as driver:
        yield driver


@pytest.fixture(scope="package")
def load(sandbox, driver):
    with closing(JavaReader(sandbox, Settings())) as reader:
        yield loader(reader, driver)
