"""Documentation comments."""

import textwrap
from collections.abc import Mapping

from codeferry.languages.braces.code import line_comment
from codeferry.languages.java.writer.types import Types
from codeferry.pivot.declarations import Declaration

_WIDTH = 108


def preface(declaration: Declaration, types: Types, parameters: Mapping[str, str] | None = None) -> list[str]:
    """The comments and the documentation before a declaration."""
    remarks = [line for text in declaration.comments for line in line_comment(text)]
    if (doc := declaration.doc) is None:
        return remarks
    names = parameters or {}
    tags = [
        *(f"@param {names[name]} {text}" for name, text in doc.parameters if name in names and text),
        *([f"@return {doc.returns}"] if doc.returns else []),
        *(f"@throws {types.raw(kind)} {text}" for kind, text in doc.raises if text),
    ]
    text = (
        [line for each in doc.text.strip().split("\n") for line in _filled(each, "")]
        if doc.text.strip()
        else []
    )
    lines = [
        *text,
        *[""] * bool(text and tags),
        *(line for tag in tags for line in _filled(" ".join(tag.split()), "    ")),
    ]
    lines = [_harmless(line) for line in lines]
    if len(lines) == 1:
        return [*remarks, f"/** {lines[0]} */"]
    return [*remarks, "/**", *(f" * {line}".rstrip() for line in lines), " */"] if lines else remarks


def _filled(line: str, following: str) -> list[str]:
    return textwrap.wrap(
        line, _WIDTH, subsequent_indent=following, break_long_words=False, break_on_hyphens=False
    ) or [""]


def _harmless(line: str) -> str:
    printable = "".join(each if each.isprintable() else " " for each in line)
    return printable.replace("*/", "*&#47;").replace("\\u", "&#92;u")
