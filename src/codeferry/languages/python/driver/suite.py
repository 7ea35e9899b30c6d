"""Runs a project's own tests with pytest."""

from collections.abc import Iterator
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

import msgspec

from codeferry.languages.python.modules import IMPORT_ROOTS
from codeferry.records.code import Project, TestResult
from codeferry.sandbox.environment import SCRATCH
from codeferry.sandbox.protocol import Workspace

# All pure Python, so our own copies run on any image.
_PYTEST_MODULES = ("_pytest", "iniconfig", "packaging", "pluggy", "py", "pygments", "pytest")
_PLUGIN = "codeferry_journal"
_LISTENING = "_codeferry.listening_plugin"
_SUITE_SECONDS = 900
_MOST_CRASHES = 10
_COMMAND = (
    *("env", "-C", "suite/project", "python3", "-s", "-m", "pytest", "-p", _PLUGIN, "-p", "no:cacheprovider"),
    *("--continue-on-collection-errors", "--tb=native", "-qq", "--no-summary"),
)
_VARIABLES = {
    "JOURNAL": f"{SCRATCH}/suite/journal/results",
    "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    "PYTHONPATH": ":".join(
        [
            *(f"{SCRATCH}/suite/project/{root}" for root in IMPORT_ROOTS),
            f"{SCRATCH}/tools",
            f"{SCRATCH}/libraries",
            SCRATCH,
        ]
    ),
}


def install_pytest(workspace: Workspace) -> None:
    plugin = (files(__package__) / "harness" / "pytest_plugin.py").read_bytes()
    workspace.put({f"tools/{_PLUGIN}.py": plugin, **dict(_pytest_files())})


def run_suite(
    workspace: Workspace, project: Project, original: bytes | None
) -> tuple[tuple[TestResult, ...], bytes]:
    """With `original`, which describes an instrumented project, also what its functions were given."""
    workspace.run(["rm", "-rf", "suite"], seconds=60)
    contents: dict[str, str | bytes] = {**project.assets, **project.sources, **project.tests}
    workspace.put(
        {"suite/journal/results": "", **{f"suite/project/{path}": each for path, each in contents.items()}}
    )
    workspace.put({"suite/original.json": original} if original else {})
    # A project's usual options often belong to plugins, such as coverage, which are not here.
    command = (*_COMMAND, "-o", "addopts=", "-p", _LISTENING) if original else _COMMAND
    for _ in range(_MOST_CRASHES):
        completed = workspace.run(command, seconds=_SUITE_SECONDS, env=_VARIABLES)
        journal = workspace.get("suite/journal")
        if "finished" in journal or not journal.get("results") or completed.stopped == "time_limit":
            break
    notes = msgspec.json.Decoder(TestResult).decode_lines(journal.get("results", b""))
    results = {note.name: note for note in notes}
    if not results and completed.status not in (0, 5):  # 5: there are no tests
        printed = (completed.stdout + completed.stderr).decode(errors="replace")
        return (TestResult("pytest", "failed", printed[-2000:]),), b""
    return tuple(results.values()), journal.get("heard", b"")


def _pytest_files() -> Iterator[tuple[str, bytes]]:
    for name in _PYTEST_MODULES:
        spec = find_spec(name)
        assert spec and spec.origin, f"{name} comes with pytest"
        top = Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
        for file in top.rglob("*.py") if top.is_dir() else [top]:
            yield f"tools/{file.relative_to(top.parent).as_posix()}", file.read_bytes()
