"""Reads the errors that g++ prints."""

import posixpath
import re
from dataclasses import dataclass

_HEADING = re.compile(r"[^:]+: (?:In|At) ")
_PLACED = re.compile(r"([^:]+):(\d+):(?:\d+:)? +(.*)")
_ERROR = re.compile(r"(?:fatal )?error: (.*)")


@dataclass(frozen=True)
class Error:
    """`places` are files and lines: its own, and then those that asked for the template that it is in."""

    places: tuple[tuple[str, int], ...]
    message: str


def errors_in(printed: str) -> list[Error]:
    errors = []
    context: list[tuple[str, int]] = []
    for line in printed.splitlines():
        if _HEADING.match(line):
            context = []
        elif found := _PLACED.fullmatch(line):
            place = posixpath.normpath(found[1]), int(found[2])
            if error := _ERROR.fullmatch(found[3]):
                errors.append(
                    Error((place, *context), error[1].replace("\u2018", "'").replace("\u2019", "'"))
                )
            elif not found[3].startswith(("note:", "warning:")):
                context.append(place)
    return errors
