import pytest

from codeferry.config.settings import Settings
from codeferry.languages.csharp import CSHARP
from codeferry.languages.java import JAVA
from codeferry.languages.java.writer import JavaSkeleton
from codeferry.languages.python import PYTHON


class Migration:
    """A project with its Java skeleton and the rules' drafts."""

    def __init__(self, reader, project):
        self.program = reader.read(project)
        self.skeleton = JavaSkeleton(self.program, project, Settings())
        self.drafts = {unit: self.skeleton.draft(unit) for unit in self.program.units}


@pytest.fixture(scope="session")
def into_java(sandbox):
    readers = {
        language.extensions[0]: language.reader(sandbox, Settings()) for language in (CSHARP, JAVA, PYTHON)
    }

    def into_java(suffix, source):
        reader = readers[suffix]
        return Migration(reader, reader.wrap(source) if isinstance(source, str) else source)

    yield into_java
    for reader in readers.values():
        reader.close()


@pytest.fixture(scope="session")
def java_driver(sandbox):
    driver = JAVA.driver(sandbox, Settings())
    yield driver
    driver.close()
