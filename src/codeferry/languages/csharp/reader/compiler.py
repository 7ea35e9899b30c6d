"""Roslyn, kept warm in the sandbox."""

from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from codeferry.languages.csharp.clr import Clr, CSharpProgram
from codeferry.languages.csharp.packages import laid_out
from codeferry.languages.csharp.reader.facts import Facts, Outline
from codeferry.records.code import Project
from codeferry.records.errors import HarnessError
from codeferry.sandbox.protocol import ProcessEndedError, Sandbox

Reply = TypeVar("Reply")

_SERVER = CSharpProgram(Path(__file__).with_name("roslyn"))
_SECONDS = 600


class Compiler:
    def __init__(self, sandbox: Sandbox) -> None:
        self._clr = Clr(sandbox, _SERVER)

    def facts(self, project: Project, context: Mapping[str, str]) -> Facts:
        """`context` is compiled with the sources, and seen as a library."""
        sources, libraries = project.sources | project.tests, laid_out(project, self._clr)
        return self._ask({"sources": sources, "context": context, "libraries": libraries}, Facts)

    def outline(self, text: str) -> Outline:
        return self._ask({"outline": text}, Outline)

    def close(self) -> None:
        self._clr.close()

    def _ask(self, request: object, reply: type[Reply]) -> Reply:
        try:
            return self._clr.ask(request, reply, _SECONDS)
        except ProcessEndedError as error:
            raise HarnessError(f"The C# compiler stopped: {error}") from error
