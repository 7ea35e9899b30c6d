"""Loads a language's table files, with the user's rows on top."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from codeferry.records.errors import CannotRunError

Sections: TypeAlias = dict[str, dict[str, Any]]


def load_sections(folder: Path, language: str, library: Mapping[str, Any]) -> Sections:
    """`library` is the setting of that name. A later row replaces an earlier one with the same key."""
    custom = library.get(language, {})
    if not isinstance(custom, dict) or not all(isinstance(rows, dict) for rows in custom.values()):
        raise CannotRunError(f"The setting library.{language} must be a table of tables of rows.")
    return _merged(_shipped(folder), custom)


@cache
def _shipped(folder: Path) -> Sections:
    return _merged(*(tomllib.loads(file.read_text("utf-8")) for file in sorted(folder.glob("*.toml"))))


def _merged(*tables: Sections) -> Sections:
    merged: Sections = {}
    for table in tables:
        for name, rows in table.items():
            merged.setdefault(name, {}).update(rows)
    return merged
