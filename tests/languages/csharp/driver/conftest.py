from contextlib import closing

import pytest

from codeferry.config.settings import Settings
from codeferry.languages.csharp.driver import CSharpDriver
from codeferry.languages.csharp.reader import CSharpReader
from tests.loaded_project import loader


@pytest.fixture(scope="package")
def driver(sandbox):
    with closing(CSharpDriver(sandbox, Settings())) as driver:
        yield driver


@pytest.fixture(scope="package")
def load(sandbox, driver):
    with closing(CSharpReader(sandbox, Settings())) as reader:
        yield loader(reader, driver)
