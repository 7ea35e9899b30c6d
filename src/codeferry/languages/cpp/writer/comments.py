"""The comments and the documentation before a declaration."""

import textwrap

from codeferry.languages.braces.code import line_comment
from codeferry.languages.cpp.writer.names import plain_name
from codeferry.languages.cpp.writer.plan import Plan
from codeferry.languages.cpp.writer.shapes import ERROR
from codeferry.pivot.declarations import Declaration

_WIDTH = 108


def preface(plan: Plan, declaration: Declaration) -> list[str]:
    """In Doxygen's form."""
    remarks = [line for text in declaration.comments for line in line_comment(text)]
    if (doc := declaration.doc) is None:
        return remarks
    types = plan.types_in(declaration)
    raised = ((kind, text) for kind, text in doc.raises if text and types.value(kind) == ERROR)
    tags = [
        *(f"@param {plain_name(name)} {text}" for name, text in doc.parameters if text),
        *([f"@return {doc.returns}"] if doc.returns else []),
        *(f"@throws {types.spelled(types.error_class(kind))} {text}" for kind, text in raised),
    ]
    paragraphs = [*doc.text.strip().splitlines(), *(" ".join(each.split()) for each in tags)]
    lines = (
        line for each in paragraphs for line in textwrap.wrap(each, _WIDTH, break_long_words=False) or [""]
    )
    return [*remarks, *(f"/{comment}" for line in lines for comment in line_comment(line))]
