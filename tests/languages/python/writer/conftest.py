import pytest

from codeferry.config.settings import Settings
from codeferry.languages.java.reader import JavaReader
from codeferry.languages.python import PYTHON
from codeferry.languages.python.writer import PythonSkeleton
from codeferry.records.code import Project


class Migration:
    """A Java project with its skeleton and the rules' drafts."""

    def __init__(self, reader, project, settings):
        self.program = reader.read(project)
        self.skeleton = PythonSkeleton(self.program, project, settings)
        self.drafts = {unit: self.skeleton.draft(unit) for unit in self.program.units}

    def assemble(self, changes=()):
        return self.skeleton.assemble(self.drafts | dict(changes), []).project


@pytest.fixture(scope="session")
def migrate(sandbox):
    reader = JavaReader(sandbox, Settings())

    def migrate(source, **settings):
        project = reader.wrap(source) if isinstance(source, str) else Project("shop", source)
        return Migration(reader, project, Settings(**settings))

    yield migrate
    reader.close()


@pytest.fixture
def run(sandbox):
    """Runs Python code beside a project's files, and returns what it printed."""
    workspace = sandbox.open(PYTHON.toolchain)

    def run(project, code):
        workspace.put({**project.sources, **project.assets})
        environment = {"PYTHONPATH": "src", "PYTHONDONTWRITEBYTECODE": "1"}
        done = workspace.run(["python3", "-c", code], seconds=30, env=environment)
        assert done.status == 0, done.stderr.decode()
        return done.stdout.decode()

    yield run
    workspace.close()
