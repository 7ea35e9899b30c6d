"""Documentation comments, which in C# are XML."""

import textwrap
from collections.abc import Mapping
from xml.sax.saxutils import escape

from codeferry.languages.braces.code import line_comment
from codeferry.languages.csharp.writer.types import Types
from codeferry.pivot.declarations import Declaration
from codeferry.pivot.types import Simple

_WIDTH = 104


def preface(declaration: Declaration, types: Types, parameters: Mapping[str, str] | None = None) -> list[str]:
    """The comments and the documentation before a declaration."""
    remarks = [line for text in declaration.comments for line in line_comment(text)]
    if (doc := declaration.doc) is None:
        return remarks
    names, (summary, _, rest) = parameters or {}, doc.text.strip().partition("\n\n")
    raised = [(kind, text) for kind, text in doc.raises if types.held(kind) is not Simple.ANY]
    elements = [
        ("summary", "", summary),
        ("remarks", "", rest),
        *(
            ("param", f' name="{names[name]}"', " ".join(text.split()))
            for name, text in doc.parameters
            if name in names
        ),
        ("returns", "", " ".join(doc.returns.split())),
        *(
            ("exception", f' cref="{types.exact_class(kind).partition("<")[0]}"', " ".join(text.split()))
            for kind, text in raised
        ),
    ]
    return [
        *remarks,
        *(f"/// {line}".rstrip() for each in elements if each[2].strip() for line in _element(*each)),
    ]


def _element(tag: str, attributes: str, text: str) -> list[str]:
    printable = "".join(each if each.isprintable() or each == "\n" else " " for each in escape(text))
    lines = [
        line
        for each in printable.split("\n")
        for line in textwrap.wrap(each, _WIDTH, break_long_words=False, break_on_hyphens=False) or [""]
    ]
    whole = f"<{tag}{attributes}>{lines[0]}</{tag}>"
    return (
        [whole] if len(lines) == 1 and len(whole) <= _WIDTH else [f"<{tag}{attributes}>", *lines, f"</{tag}>"]
    )
