"""The host's side of the C# driver."""

from functools import cached_property
from pathlib import Path

from codeferry.config.settings import Settings
from codeferry.languages.compiled.catalogue import catalogue_of
from codeferry.languages.compiled.driver import CompiledDriver
from codeferry.languages.compiled.messages import Load
from codeferry.languages.csharp.builds import RESOURCES, added_to_sources, added_to_tests
from codeferry.languages.csharp.clr import Clr, CSharpProgram
from codeferry.languages.csharp.library import CSharpLibrary
from codeferry.languages.csharp.packages import laid_out, with_packages
from codeferry.languages.csharp.writer.library import Library
from codeferry.languages.protocol import TestRun
from codeferry.pivot.declarations import Role
from codeferry.pivot.operations.errors import lineage
from codeferry.pivot.program import Program
from codeferry.records.code import Diagnostic, Project, Symbols
from codeferry.sandbox.protocol import Sandbox

_PROGRAM = CSharpProgram(Path(__file__).with_name("program"))


class CSharpDriver(CompiledDriver):
    def __init__(self, sandbox: Sandbox, settings: Settings) -> None:
        super().__init__(Clr(sandbox, _PROGRAM))
        self._sandbox, self._settings = sandbox, settings

    def fetch(self, project: Project) -> Project:
        """Test libraries are not restored. Tests run on our stand-ins for them."""
        return with_packages(project, self._sandbox)

    def load(self, project: Project, program: Program, symbols: Symbols, *, probes: bool) -> list[Diagnostic]:
        self._program.start()
        self._program.workspace.put(
            {path: each for path, each in project.assets.items() if RESOURCES in path}
        )
        request = Load(
            sources=project.sources | added_to_sources(project),
            libraries=laid_out(project, self._program),
            resources=(),
            catalogue=catalogue_of(program, symbols),
            library_types=self._library_types | _prelude_types(program, symbols),
            probes=probes,
        )
        return self._load(project, request)

    def test(self) -> TestRun:
        project, _ = self._current()
        self._program.workspace.put(project.assets)
        return self._run_tests(added_to_tests(project), ())

    @cached_property
    def _library_types(self) -> dict[str, str]:
        """The pivot's names for each type that the reading or the writing tables map, parted by spaces."""
        read = CSharpLibrary(self._settings)
        kinds = {name: [str(mapped)] for name in read.table.classes if (mapped := read.type(name))}
        for kind, name in Library(self._settings).classes():
            kinds.setdefault(name, []).extend(lineage(kind))
        return {name: " ".join(dict.fromkeys(each)) for name, each in kinds.items()}


def _prelude_types(program: Program, symbols: Symbols) -> dict[str, str]:
    """In a translation, these classes stand for those of the original's library."""
    ours = (
        name
        for name in program.types.keys() & symbols.types.keys()
        if program.module_of[name].role is Role.PRELUDE
    )
    return {symbols.types[name].container: name for name in ours}
