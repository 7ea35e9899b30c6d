"""The neutral kinds of error, and which is a kind of which."""

import tomllib
from functools import cache
from pathlib import Path


@cache
def error_parents() -> dict[str, str]:
    """Every kind but the root, which is `error`, with its parent."""
    return tomllib.loads(Path(__file__).with_name("errors.toml").read_text("utf-8"))


def lineage(kind: str) -> list[str]:
    """A kind and its ancestors, nearest first."""
    parent = error_parents().get(kind)
    return [kind] if parent is None else [kind, *lineage(parent)]
