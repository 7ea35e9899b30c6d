"""The class `Support`, made of those members of the files in `support/` that an output uses."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from codeferry.languages.braces.code import braced
from codeferry.languages.braces.members import Member
from codeferry.languages.braces.support import Support
from codeferry.languages.java.reader.syntax import parse
from codeferry.languages.java.writer.names import SUPPORT
from codeferry.languages.java.writer.parsing import members_in

_SUMMARY = "/** Behaviour of the original's language and library that Java does not have built in. */"


def helpers() -> list[Member]:
    files = sorted(Path(__file__).with_name("support").glob("*.java"))
    return [
        each for file in files for holder in members_in(parse(file.read_bytes())) for each in holder.members
    ]


@cache
def support() -> Support:
    return Support(helpers(), rf"\b{SUPPORT}(?:\.|::)(?:<[^(]*>)?(\w+)")


def support_class(wanted: Iterable[str], modifiers: str) -> list[str]:
    chosen = [line for each in support().declarations(wanted) for line in ("", each)]
    header = f"{modifiers} final class {SUPPORT}".strip()
    return [_SUMMARY, *braced(header, [f"private {SUPPORT}() {{ }}", *chosen])]
