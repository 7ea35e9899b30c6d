import pytest

from codeferry.config.settings import Settings
from codeferry.languages.csharp.reader import CSharpReader


@pytest.fixture(scope="session")
def reader(sandbox):
    reader = CSharpReader(sandbox, Settings())
    yield reader
    reader.close()


@pytest.fixture(scope="session")
def read(reader):
    return lambda code: reader.read(reader.wrap(code))
