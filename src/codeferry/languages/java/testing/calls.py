"""The tables that give calls into Java's test libraries a meaning."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from codeferry.languages.java.library import simplifying
from codeferry.languages.reading.test_calls import LibraryCall
from codeferry.languages.tables.files import load_sections
from codeferry.languages.tables.formulas import Application
from codeferry.languages.tables.reading import ReadingTable
from codeferry.pivot.expressions import Expression
from codeferry.pivot.types import Simple, Type


def row(
    call: LibraryCall, section: str, arguments: Sequence[Expression], result: Type = Simple.BOOL
) -> Expression | None:
    """What a section of the tables makes of this call, with these arguments."""
    formula = _table().formula(section, call.name, call.parameters)
    if formula is None:
        return None
    return Application(simplifying, tuple(arguments), result).of(formula)


@cache
def _table() -> ReadingTable:
    return ReadingTable(load_sections(Path(__file__).with_name("tables"), "java", {}))
