"""Which functions a user means by a name or a pattern."""

from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase

from codeferry.records.errors import CannotRunError
from codeferry.records.reports import FunctionReport, Report

SHOWN_MATCHES = 5


def select(files: Mapping[str, str], patterns: Sequence[str]) -> list[str]:
    """Of functions by id with their files, those that match any pattern; without patterns, all of them."""
    chosen = [name for name, file in files.items() if any(_matches(name, file, p) for p in patterns or ["*"])]
    if patterns and not chosen:
        raise CannotRunError(
            f"No function matches {', '.join(patterns)}. Try a name such as `Invoice.total`."
        )
    return chosen


def select_one(files: Mapping[str, str], name: str) -> str:
    chosen = [name] if name in files else select(files, [name])
    if len(chosen) > 1:
        raise CannotRunError(
            f"{name} names {len(chosen)} functions. Choose one: {'; '.join(chosen[:SHOWN_MATCHES])}"
        )
    return chosen[0]


def row_named(report: Report, name: str) -> FunctionReport:
    """By its name on either side."""
    rows = {row.id: row for row in report.functions}
    in_target = [row for row in report.functions if row.target and name == row.target.name]
    if len(in_target) == 1:
        return in_target[0]
    return rows[select_one({row.id: row.source.file for row in report.functions}, name)]


def _matches(function: str, file: str, pattern: str) -> bool:
    """An id's leading names and its parameters may be left out."""
    glob = pattern.replace("[]", "[[]]")
    names = (function, function.rpartition("(")[0], file)
    return any(fnmatchcase(name, each) for name in names for each in (glob, f"*[./]{glob}"))
