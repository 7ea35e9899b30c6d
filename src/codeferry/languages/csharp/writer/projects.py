"""The solution, its SDK-style projects, and the commands that build them."""

import re
from collections.abc import Iterable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from codeferry.languages.csharp.writer.files import Files
from codeferry.languages.csharp.writer.plan import Plan

_TEMPLATES = Path(__file__).with_name("templates")


def build_files(plan: Plan, files: Files, fixtures: Iterable[str], *, has_tests: bool) -> dict[str, bytes]:
    library, tests = files.project(is_test=False), files.project(is_test=True) if has_tests else None
    templates = {
        f"{plan.names.root}.slnx": "solution.slnx.jinja",
        "Directory.Build.props": "Directory.Build.props",
        ".gitignore": "gitignore",
        library: "library.csproj.jinja",
    } | ({tests: "tests.csproj.jinja"} if tests else {})
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES), autoescape=True, keep_trailing_newline=True, trim_blocks=True
    )
    facts = {
        "root": plan.names.root,
        "library": library,
        "tests": tests,
        "fixtures": sorted(map(_escaped, fixtures)),
        "is_program": len(plan.entries) == 1,
    }
    return {path: environment.get_template(name).render(facts).encode() for path, name in templates.items()}


def commands(plan: Plan, files: Files) -> dict[str, list[str]]:
    library = files.project(is_test=False)
    run = {"run": ["dotnet", "run", "--project", library, "--"]} if len(plan.entries) == 1 else {}
    return {"build": ["dotnet", "build", library], "test": ["dotnet", "test"], **run}


def _escaped(path: str) -> str:
    """MSBuild gives some characters of a path a meaning."""
    return re.sub(r"[%*?@$;']", lambda found: f"%{ord(found[0]):02X}", path)
