"""The classes `Support` and `Checks`, made of the members in `support/` that an output uses."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from codeferry.languages.braces.support import Support
from codeferry.languages.csharp.writer.allman import block
from codeferry.languages.csharp.writer.names import CHECKS, SUPPORT
from codeferry.languages.csharp.writer.parsing import members_in
from codeferry.languages.grammars import parse

_FOLDERS = {SUPPORT: "support", CHECKS: "support/testing"}
_SUMMARIES = {
    SUPPORT: "Behaviour of the original's language and library that .NET does not have built in.",
    CHECKS: "What the original's test libraries did that xUnit does not.",
}


@cache
def helpers(name: str) -> Support:
    files = sorted((Path(__file__).parent / _FOLDERS[name]).glob("*.cs"))
    holders = (each for file in files for each in members_in(parse("csharp", file.read_text("utf-8"))))
    return Support((member for holder in holders for member in holder.members), rf"\b{name}\.(\w+)")


def helper_class(name: str, users: Iterable[str]) -> list[str]:
    """Nothing, if no code uses it."""
    declarations = helpers(name).declarations(
        {each for code in users for each in helpers(name).used_in(code)}
    )
    lines = [line for each in declarations for line in ("", each)][1:]
    return (
        [f"/// <summary>{_SUMMARIES[name]}</summary>", *block(f"public static class {name}", lines)]
        if lines
        else []
    )
