"""Lays a Python project out as a program."""

from pathlib import Path

from codeferry.languages.launching import PLACE, Launch, lay_out
from codeferry.languages.python.modules import IMPORT_ROOTS
from codeferry.records.code import Project, Symbol
from codeferry.sandbox.protocol import Workspace


def launch(workspace: Workspace, project: Project, entry: Symbol) -> Launch:
    lay_out(workspace, "project", project.assets | project.sources)
    lay_out(workspace, "libraries", project.libraries)
    [start] = lay_out(workspace, "start", {"start.py": Path(__file__).with_name("start.py").read_bytes()})
    folders = (*(f"{PLACE}/project/{root}" for root in IMPORT_ROOTS), f"{PLACE}/libraries")
    return Launch(
        command=("python3", "-sP", start, "logs", entry.container),
        quiet=("python3", "-sP", start, "quiet", entry.container),
        trace=rb"(?m)^Traceback \(most recent call last\)",
        noise=rb"(?m)^<frozen runpy>.*\n",
        env={"PYTHONPATH": ":".join(folders)},
    )
