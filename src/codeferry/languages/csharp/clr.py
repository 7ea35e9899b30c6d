"""Builds and starts our own C# programs in a sandbox. They use the Roslyn that is inside the SDK.

Each program is compiled together with `wire/`, which is the C# end of the conversation.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from codeferry.languages.archives import cached
from codeferry.languages.csharp.toolchain import DOTNET
from codeferry.languages.warm import WarmProgram
from codeferry.records.digests import digest
from codeferry.records.errors import HarnessError
from codeferry.sandbox.protocol import Process, Sandbox, Workspace

_WIRE = Path(__file__).with_name("wire")
_PROGRAM = ".clr/Codeferry.dll"
CONFIGURATION = _WIRE / "Codeferry.runtimeconfig.json"
_SECONDS = 300
_SDK = re.compile(r"^(10\.\S+) \[(.+)/sdk\]$", re.MULTILINE)

VARIABLES = {
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",  # results must not depend on the machine's culture
    "DOTNET_EnableDiagnostics": "0",
    "DOTNET_EnableWriteXorExecute": "0",  # it maps a file larger than the sandbox allows
    "DOTNET_TieredPGO": "0",
    "DOTNET_gcConcurrent": "0",
    "DOTNET_gcServer": "0",
}


@dataclass(frozen=True)
class CSharpProgram:
    """A folder of `.cs` files with one `Main`. Its assembly is named `Codeferry`."""

    folder: Path
    heap_bytes: int = 2 << 30


@dataclass(frozen=True)
class Sdk:
    version: str
    root: str

    @staticmethod
    def of(workspace: Workspace) -> "Sdk":
        return Sdk(*_SDK.findall(_output(workspace, ["dotnet", "--list-sdks"]))[-1])

    @property
    def roslyn(self) -> str:
        return f"{self.root}/sdk/{self.version}/Roslyn/bincore"

    @property
    def packs(self) -> str:
        return f"{self.root}/packs/Microsoft.NETCore.App.Ref"

    def compiler(self, workspace: Workspace) -> list[str]:
        """The command that compiles against the framework, to which the output and the sources are added."""
        found = _output(workspace, ["find", self.packs, "-path", "*/ref/net10.0/*.dll"]).splitlines()
        references = {path.rpartition("/")[2]: path for path in sorted(found)}.values()
        return [
            *("dotnet", "exec", f"{self.roslyn}/csc.dll", "-nologo", "-noconfig", "-nostdlib", "-warn:0"),
            *("-optimize", "-deterministic", "-unsafe", "-nullable:enable"),
            *(f"-reference:{path}" for path in references),
        ]


class Clr(WarmProgram):
    def __init__(self, sandbox: Sandbox, program: CSharpProgram) -> None:
        super().__init__(sandbox, DOTNET, program.heap_bytes)
        self._program = program
        self._sdk = Sdk("", "")

    def _install(self, workspace: Workspace) -> None:
        self._sdk = sdk = Sdk.of(workspace)
        sources = {
            f".clr/{folder.name}/{path.relative_to(folder).as_posix()}": path.read_bytes()
            for folder in (_WIRE, self._program.folder)
            for path in folder.rglob("*.cs")
        }
        built = cached(f"{digest(sources, sdk.version)}.dll", lambda: self._compile(sources, workspace))
        workspace.put({_PROGRAM: built, f".clr/{CONFIGURATION.name}": CONFIGURATION.read_bytes()})

    def _launch(self, workspace: Workspace) -> Process:
        own = {
            "DOTNET_GCHeapHardLimit": f"{self._program.heap_bytes:x}",
            "DOTNET_GCgen0size": f"{64 << 20:x}",
            "ROSLYN_FOLDER": self._sdk.roslyn,
            "REFERENCE_PACKS": self._sdk.packs,
        }
        return workspace.start(["dotnet", "exec", _PROGRAM], env=VARIABLES | own)

    def _compile(self, sources: dict[str, bytes], workspace: Workspace) -> bytes:
        roslyn = (
            f"-reference:{self._sdk.roslyn}/Microsoft.CodeAnalysis{part}.dll" for part in ("", ".CSharp")
        )
        workspace.put(sources)
        _output(
            workspace,
            [*self._sdk.compiler(workspace), *roslyn, "-debug:embedded", f"-out:{_PROGRAM}", *sources],
        )
        return workspace.get(".clr")[_PROGRAM.removeprefix(".clr/")]


def _output(workspace: Workspace, command: Sequence[str]) -> str:
    completed = workspace.run(command, seconds=_SECONDS, env=VARIABLES)
    text = (completed.stdout + completed.stderr).decode(errors="replace")
    if completed.status != 0:
        raise HarnessError(f"Our C# program could not be built: {text}")
    return text
