import pytest

from codeferry.config.settings import Settings
from codeferry.languages.csharp import CSHARP
from codeferry.languages.csharp.writer import CSharpSkeleton
from codeferry.languages.java import JAVA


class Port:
    """A Java project with its C# skeleton and the rules' drafts."""

    def __init__(self, program, project):
        self.program, self.skeleton = program, CSharpSkeleton(program, project, Settings())
        self.drafts = {unit: self.skeleton.draft(unit) for unit in program.units}


@pytest.fixture(scope="session")
def into_csharp(sandbox):
    reader = JAVA.reader(sandbox, Settings())

    def into_csharp(source):
        project = reader.wrap(source) if isinstance(source, str) else source
        return Port(reader.read(project), project)

    yield into_csharp
    reader.close()


@pytest.fixture(scope="session")
def csharp_driver(sandbox):
    driver = CSHARP.driver(sandbox, Settings())
    yield driver
    driver.close()
