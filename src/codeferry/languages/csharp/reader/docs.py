"""XML documentation comments as plain prose."""

import html
import re
import textwrap
from dataclasses import replace
from typing import TypeVar

from codeferry.languages.csharp.reader.catalogue import Catalogue
from codeferry.languages.csharp.reader.facts import Source
from codeferry.languages.reading.comments import without_markers
from codeferry.pivot.declarations import Declaration, Doc
from codeferry.pivot.types import Foreign

Kind = TypeVar("Kind", bound=Declaration)

_SECTION = re.compile(
    r'<(summary|remarks|value|param|returns|exception|example)\b(?:\s+\w+="([^"]*)")?\s*>(.*?)</\1>',
    re.DOTALL,
)
_MARKUP = (
    (re.compile(r'<(?:see|seealso|paramref|typeparamref)\s+\w+="(?:\w:)?([^"(]*)[^"]*"\s*/>'), r"`\1`"),
    (re.compile(r"</?c>"), "`"),
    (re.compile(r"\s*</?(?:para|list|code)\b[^>]*>\s*"), "\n\n"),
    (re.compile(r"\s*<item>\s*"), "\n- "),
    (re.compile(r"</?[a-z]+\b[^<>]*>"), ""),
)


def documented(catalogue: Catalogue, declaration: Kind, source: Source | None) -> Kind:
    if source is None:
        return declaration
    xml = "\n".join(without_markers(each) for each in source.comments if each.startswith("///"))
    others = (without_markers(each) for each in source.comments if not each.startswith("///"))
    return replace(declaration, doc=_doc(catalogue, xml), comments=tuple(filter(None, others)))


def _doc(catalogue: Catalogue, xml: str) -> Doc | None:
    sections = [(tag, name, _prose(body)) for tag, name, body in _SECTION.findall(xml)] or [
        ("summary", "", _prose(xml))
    ]

    def lines(wanted: str) -> list[tuple[str, str]]:
        return [(name, " ".join(text.split())) for tag, name, text in sections if tag == wanted and text]

    errors = ((name.rpartition(":")[2].removeprefix("System."), text) for name, text in lines("exception"))
    doc = Doc(
        "\n\n".join(
            text for tag, _, text in sections if tag in ("summary", "remarks", "value", "example") and text
        ),
        tuple(lines("param")),
        " ".join(text for _, text in lines("returns")),
        tuple((catalogue.library.type(f"System.{name}") or Foreign(name), text) for name, text in errors),
    )
    return None if doc == Doc() else doc


def _prose(markup: str) -> str:
    for pattern, replacement in _MARKUP:
        markup = pattern.sub(replacement, markup)
    return re.sub(r"\n{3,}", "\n\n", textwrap.dedent(html.unescape(markup))).strip()
