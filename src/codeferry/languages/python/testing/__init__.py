"""Shapes a project's own tests so that, written like any other code, they are what pytest expects."""

from collections.abc import Iterable
from pathlib import Path

from codeferry.languages.python.testing.constructors import without_constructors
from codeferry.languages.python.testing.discovery import discoverable
from codeferry.languages.python.testing.failures import with_failures_kept
from codeferry.languages.python.testing.lifecycle import with_lifecycle, without_idle_hooks
from codeferry.languages.python.testing.providers import with_prepared_providers
from codeferry.pivot.program import Program

_SUPPORT = Path(__file__).with_name("support")


def for_pytest(program: Program) -> Program:
    if not program.suites:
        return program
    program = without_idle_hooks(without_constructors(with_lifecycle(with_prepared_providers(program))))
    return with_failures_kept(discoverable(program))


def support_files(texts: Iterable[str]) -> dict[str, str]:
    """The modules of test helpers that some of these files import, by their paths."""
    everything = "\n".join(texts)
    used = (file for file in sorted(_SUPPORT.glob("_[a-z]*.py")) if f"tests.{file.stem} import" in everything)
    return {f"tests/{file.name}": file.read_text("utf-8") for file in used}
