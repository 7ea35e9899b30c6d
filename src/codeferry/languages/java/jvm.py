"""Starts our own Java programs in a sandbox, keeps them warm, and talks to them in JSON lines.

Each program is compiled together with `wire/`, which is the Java end of the conversation.
"""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import msgspec

from codeferry.languages.java.jars import archive, cached
from codeferry.languages.java.toolchain import JDK
from codeferry.records.digests import digest
from codeferry.records.errors import HarnessError
from codeferry.sandbox.protocol import Limits, Process, ProcessEndedError, Sandbox, Workspace

Reply = TypeVar("Reply")

_WIRE = Path(__file__).with_name("wire")
_JAR = ".jvm/program.jar"
_FAULT = b"!"
_COMPILE_SECONDS = 300

# These programs run for seconds on few cores, where the optimising compiler costs more than it saves.
QUICK_START = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xshare:auto")
_SAME_EVERYWHERE = ("-Dfile.encoding=UTF-8", "-Duser.language=en", "-Duser.country=US", "-Duser.timezone=UTC")
_KEEP_STDOUT_FOR_REPLIES = ("-Xlog:disable", "-XX:+DisplayVMOutputToStderr")


@dataclass(frozen=True)
class JavaProgram:
    """A folder of `.java` files. `internals` are the JDK's packages it uses, as `module/package`."""

    folder: Path
    main: str
    internals: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    heap_bytes: int = 1 << 30


class Jvm:
    """One program, started when first needed and again after it has ended. It serves one thread."""

    def __init__(self, sandbox: Sandbox, program: JavaProgram) -> None:
        self._sandbox = sandbox
        self._program = program
        self._process: Process | None = None

    @cached_property
    def workspace(self) -> Workspace:
        """The program's working folder, which outlives a restart."""
        limits = Limits(memory_bytes=self._program.heap_bytes + (2 << 30), output_bytes=1 << 30)
        workspace = self._sandbox.open(JDK, limits=limits)
        workspace.put({_JAR: _jar(self._program, workspace)})
        return workspace

    @property
    def running(self) -> bool:
        return self._process is not None

    def start(self) -> Process:
        """Does not wait for the program, so an early call overlaps its start with other work."""
        if self._process is None:
            self._process = self.workspace.start(_command(self._program))
        return self._process

    def send(self, request: object) -> None:
        try:
            self.start().send(msgspec.json.encode(request))
        except ProcessEndedError:
            self.stop()
            raise

    def receive(self, reply: type[Reply], seconds: float) -> Reply:
        """Raises `ProcessEndedError` when the program ends or is late, and `HarnessError` when it throws."""
        try:
            line = self.start().receive(seconds)
        except ProcessEndedError:
            self.stop()
            raise
        if line.startswith(_FAULT):
            raise HarnessError(f"{self._program.main} failed: {msgspec.json.decode(line[1:])}")
        return msgspec.json.decode(line, type=reply)

    def ask(self, request: object, reply: type[Reply], seconds: float) -> Reply:
        self.send(request)
        return self.receive(reply, seconds)

    def stop(self) -> None:
        if self._process is not None:
            self._process.close()
            self._process = None

    def close(self) -> None:
        self.stop()
        if workspace := vars(self).pop("workspace", None):
            workspace.close()


def _command(program: JavaProgram) -> list[str]:
    return [
        "java",
        *QUICK_START,
        *_SAME_EVERYWHERE,
        *_KEEP_STDOUT_FOR_REPLIES,
        f"-Xmx{program.heap_bytes}",
        *(f"--add-opens={package}=ALL-UNNAMED" for package in program.internals),
        *program.options,
        *("-cp", _JAR, program.main),
    ]


def _jar(program: JavaProgram, workspace: Workspace) -> bytes:
    sources = {
        f".jvm/{folder.name}/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for folder in (_WIRE, program.folder)
        for path in folder.rglob("*.java")
    }
    name = f"{digest(sources, program.internals)}.jar"
    return cached(name, lambda: archive(_compile(program, sources, workspace)))


def _compile(program: JavaProgram, sources: dict[str, bytes], workspace: Workspace) -> dict[str, bytes]:
    workspace.put(sources)
    command = [
        "javac",
        *(f"-J{option}" for option in QUICK_START),
        *("-source", "17", "-target", "17", "-encoding", "UTF-8", "-proc:none", "-nowarn"),
        "-XDstringConcat=inline",  # linking an indy concatenation costs milliseconds at each start
        *(f"--add-exports={package}=ALL-UNNAMED" for package in program.internals),
        *("-d", ".jvm/classes", *sources),
    ]
    completed = workspace.run(command, seconds=_COMPILE_SECONDS)
    if completed.status != 0:
        raise HarnessError(f"{program.main} does not compile: {completed.stderr.decode(errors='replace')}")
    return workspace.get(".jvm/classes")
