"""Puts braces on lines of their own, as C# has them."""

from collections.abc import Iterable, Iterator

from codeferry.languages.braces.code import indented, masked

_CONTINUING = ("} else", "} catch", "} finally")


def allman(text: str) -> str:
    pairs = zip(text.split("\n"), masked(text).split("\n"), strict=True)
    return "\n".join(piece for line, mask in pairs for piece in _pieces(line, mask))


def block(header: str, body: Iterable[str]) -> list[str]:
    return [header, "{", *indented(body), "}"]


def _pieces(line: str, mask: str) -> Iterator[str]:
    margin, opens = line[: len(line) - len(line.lstrip())], mask.endswith(" {") and mask.strip() != "{"
    if mask.lstrip().startswith(_CONTINUING):
        yield f"{margin}}}"
        line = margin + line.lstrip()[2:]
    yield from (line[:-2], f"{margin}{{") if opens else (line,)
