"""javac, kept warm in the sandbox."""

from collections.abc import Mapping
from pathlib import Path

from codeferry.languages.java.jvm import JavaProgram, Jvm
from codeferry.languages.java.reader.facts import Facts
from codeferry.records.digests import digest
from codeferry.records.errors import HarnessError
from codeferry.sandbox.protocol import ProcessEndedError, Sandbox

_SERVER = JavaProgram(
    Path(__file__).with_name("javac"),
    "codeferry.facts.FactServer",
    internals=tuple(f"jdk.compiler/com.sun.tools.javac.{name}" for name in ("api", "code", "tree", "util")),
    heap_bytes=2 << 30,
)
_SECONDS = 600


class Compiler:
    def __init__(self, sandbox: Sandbox) -> None:
        self._jvm = Jvm(sandbox, _SERVER)
        self._jars: set[str] = set()

    def facts(self, sources: Mapping[str, str], libraries: Mapping[str, bytes]) -> Facts:
        if not sources:
            return Facts([], [], {}, [])
        jars = {f"libraries/{digest(content)}.jar": content for content in libraries.values()}
        if new := {path: content for path, content in jars.items() if path not in self._jars}:
            self._jvm.workspace.put(new)
            self._jars.update(new)
        try:
            return self._jvm.ask({"sources": sources, "libraries": list(jars)}, Facts, _SECONDS)
        except ProcessEndedError as error:
            raise HarnessError(f"The Java compiler stopped: {error}") from error

    def close(self) -> None:
        self._jvm.close()
        self._jars.clear()
