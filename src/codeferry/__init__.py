"""Migrates a repository to another language, and shows that the result behaves like the original."""

from importlib import import_module
from typing import TYPE_CHECKING

from codeferry.records.errors import CannotRunError

if TYPE_CHECKING:
    from codeferry.api import accept, migrate, plan, regress, translate, verify

__all__ = ["CannotRunError", "accept", "migrate", "plan", "regress", "translate", "verify"]


def __getattr__(name: str) -> object:
    """Imports the pipeline on first use, so that `--help` does not pay for it."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("codeferry.api"), name)
