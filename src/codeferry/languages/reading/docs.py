"""Comments before a declaration, with the tags that Doxygen has."""

import re

from codeferry.languages.reading.comments import without_markers
from codeferry.pivot.declarations import Doc

_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
_TAG = re.compile(r"^[ \t]*[@\\](\w+)(?:\[[\w, ]+\])?[ \t]*", re.MULTILINE)
_RULE = re.compile(r"^[-=/*#~ ]{4,}$|^[!<]+ ?", re.MULTILINE)


def tagged_doc(comments: str) -> Doc | None:
    prose = _RULE.sub("", "\n".join(map(without_markers, _COMMENT.findall(comments))))
    opening, *rest = _TAG.split(prose)
    sections = [("brief", opening), *zip(rest[::2], rest[1::2], strict=True)]
    flat = [(tag, " ".join(text.split())) for tag, text in sections]
    doc = Doc(
        "\n\n".join(
            text.strip()
            for tag, text in sections
            if tag not in ("param", "return", "returns") and text.strip()
        ),
        tuple(text.partition(" ")[::2] for tag, text in flat if tag == "param"),
        " ".join(text for tag, text in flat if tag in ("return", "returns")),
    )
    return None if doc == Doc() else doc
