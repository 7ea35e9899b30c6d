"""The host's side of the Java driver: it keeps the JVM going, and charges a crash to what caused it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from codeferry.config.settings import Settings
from codeferry.languages.java.driver.catalogue import catalogue_of, library_types
from codeferry.languages.java.driver.dependencies import with_dependencies
from codeferry.languages.java.driver.files import Files
from codeferry.languages.java.driver.junit import framework_sources
from codeferry.languages.java.driver.messages import Listen, Load, Loaded, Run, Test, Tested
from codeferry.languages.java.jvm import JavaProgram, Jvm
from codeferry.languages.protocol import TestRun
from codeferry.pivot.declarations import Role
from codeferry.pivot.program import Program
from codeferry.records.cases import Observation, Script
from codeferry.records.code import Diagnostic, Project, Symbols, TestResult
from codeferry.records.errors import HarnessError
from codeferry.sandbox.protocol import ProcessEndedError, Sandbox

Reply = TypeVar("Reply")

_ASM = "jdk.internal.org.objectweb.asm"
_PROGRAM = JavaProgram(
    Path(__file__).with_name("program"),
    "codeferry.driver.Main",
    internals=(
        *(f"java.base/{package}" for package in ("jdk.internal.misc", _ASM, f"{_ASM}.tree")),
        "jdk.compiler/com.sun.tools.javac.api",
        # Older mocking libraries, and tests that set variables, reach into these.
        *(f"java.base/java.{package}" for package in ("io", "lang", "util")),
    ),
    options=(
        "-Dsun.reflect.inflationThreshold=10000",  # most functions are called too few times to repay a stub
        "-Djdk.attach.allowAttachSelf=true",
        "-Djava.awt.headless=true",
        "-XX:MaxJavaStackTraceDepth=256",
        "-Xmn96m",
    ),
    heap_bytes=1536 << 20,
)
# The program watches the clock for each script and test. This is for when it cannot.
_PATIENCE_SECONDS = 900
_OUT_OF_TIME = "codeferry: out of time"


class JavaDriver:
    def __init__(self, sandbox: Sandbox, settings: Settings) -> None:
        self._sandbox = sandbox
        self._settings = settings
        self._jvm = Jvm(sandbox, _PROGRAM)
        self._files = Files(self._jvm)
        self._loaded: tuple[Project, Load] | None = None
        self._branches: Mapping[str, Sequence[int]] = {}

    def fetch(self, project: Project) -> Project:
        return with_dependencies(project, self._sandbox, self._settings)

    def load(self, project: Project, program: Program, symbols: Symbols, *, probes: bool) -> list[Diagnostic]:
        self._jvm.start()
        request = Load(
            sources=project.sources,
            libraries=self._files.libraries(project),
            resources=self._files.resources(project, Role.SOURCE),
            catalogue=catalogue_of(program, symbols),
            library_types=self._library_types,
            probes=probes,
        )
        self._loaded = project, request
        reply = self._build(request)
        self._branches = reply.branches
        return reply.diagnostics

    def branches(self) -> Mapping[str, Sequence[int]]:
        return self._branches

    def run(self, scripts: Sequence[Script], *, state: bool = True) -> list[Observation]:
        replies = self._each(scripts, lambda rest: Run(rest, state), Observation)
        return [_crashed(reply) if isinstance(reply, ProcessEndedError) else reply for reply in replies]

    def calls(self, scripts: Sequence[Script], functions: Collection[str]) -> Mapping[str, Sequence[Script]]:
        found: defaultdict[str, list[Script]] = defaultdict(list)
        for reply in self._each(scripts, lambda rest: Listen(rest, list(functions)), dict[str, list[Script]]):
            if not isinstance(reply, ProcessEndedError):
                for function, snapshots in reply.items():
                    found[function] += snapshots
        return {function: snapshots for function, snapshots in found.items() if snapshots}

    def test(self) -> TestRun:
        project, request = self._current()
        frameworks = framework_sources(project.libraries)
        if not project.tests or not frameworks:
            return TestRun()
        self._files.fixtures(project)
        resources = self._files.resources(project, Role.TEST, Role.SOURCE)
        crashes: dict[str, TestResult] = {}
        while isinstance(
            reply := self._test(Test(project.tests, frameworks, resources, list(crashes))), TestResult
        ):
            crashes[reply.name] = reply
        unbuilt = {
            each.file: TestResult(each.file, "failed", f"It does not compile: {each.message}")
            for each in reversed(reply.unbuilt)
            if each.file in project.tests
        }
        results = (*reply.results, *crashes.values(), *unbuilt.values())
        return TestRun(results, reply.scripts if request.probes else None)

    def close(self) -> None:
        self._jvm.close()
        self._files.forget()
        self._loaded = None

    @cached_property
    def _library_types(self) -> dict[str, str]:
        return library_types(self._settings)

    def _current(self) -> tuple[Project, Load]:
        if self._loaded is None:
            raise HarnessError("The Java driver was asked to run code before any was loaded.")
        return self._loaded

    def _build(self, request: Load) -> Loaded:
        try:
            return self._jvm.ask(request, Loaded, _PATIENCE_SECONDS)
        except ProcessEndedError as error:
            raise HarnessError(f"The Java compiler stopped: {error}") from error

    def _send(self, request: object) -> None:
        """A JVM that has ended is started again, with the same project."""
        _, load = self._current()
        if not self._jvm.running:
            self._build(load)
        self._jvm.send(request)

    def _each(
        self, scripts: Sequence[Script], request: Callable[[Sequence[Script]], object], reply: type[Reply]
    ) -> Iterator[Reply | ProcessEndedError]:
        answered = 0
        while answered < len(scripts):
            self._send(request(scripts[answered:]))
            try:
                for _ in scripts[answered:]:
                    answered += 1
                    yield self._jvm.receive(reply, _PATIENCE_SECONDS)
            except ProcessEndedError as error:
                yield error

    def _test(self, request: Test) -> Tested | TestResult:
        """The whole run, or the failure of the class that brought the JVM down."""
        self._send(request)
        running = ""
        try:
            while (reply := self._jvm.receive(Tested, _PATIENCE_SECONDS)).running:
                running = reply.running
        except ProcessEndedError as error:
            if not running:
                raise HarnessError(f"The Java tests could not be started: {error}") from error
            return TestResult(running, "failed", f"The JVM ended: {error}")
        return reply


def _crashed(error: ProcessEndedError) -> Observation:
    if _OUT_OF_TIME in error.stderr:
        return Observation("time_limit", detail="it ran out of time")
    return Observation(error.stopped or "crashed", detail=error.stderr.strip())
