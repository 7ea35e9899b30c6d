"""The class `Support`, made of those members of the files in `support/` that an output uses."""

import re
import textwrap
from collections import defaultdict
from functools import cache
from pathlib import Path

from codeferry.languages.braces.code import braced, masked
from codeferry.languages.java.reader.syntax import field, is_comment, of_type, parse, text
from codeferry.languages.java.writer.names import SUPPORT

_USE = re.compile(rf"\b{SUPPORT}(?:\.|::)(?:<[^(]*>)?(\w+)")
_SUMMARY = "/** Behaviour of the original's language and library that Java does not have built in. */"


@cache
def members() -> dict[str, list[str]]:
    """The declarations of each name, with their comments."""
    found: dict[str, list[str]] = defaultdict(list)
    for file in sorted(Path(__file__).with_name("support").glob("*.java")):
        (holder,) = of_type(parse(file.read_bytes()), "class_declaration")
        comments: list[str] = []
        for node in field(holder, "body").named_children:
            comments.append(textwrap.dedent(" " * node.start_point.column + text(node)))
            if not is_comment(node):
                named = node.child_by_field_name("declarator") or node
                found[text(field(named, "name"))].append("\n".join(comments))
                comments = []
    return dict(found)


def used_in(code: str) -> set[str]:
    return set(_USE.findall(masked(code))) & members().keys()


def support_class(wanted: set[str], modifiers: str) -> list[str]:
    names, pending = set[str](), set(wanted)
    while pending:
        names |= pending
        code = masked("\n".join(each for name in pending for each in members()[name]))
        pending = (
            set(re.findall(r"(?<![\w.])(?:[a-z]\w*(?=\()|[A-Z]\w*)", code)) | used_in(code)
        ) & members().keys() - names
    chosen = [
        line for name, texts in members().items() if name in names for each in texts for line in ("", each)
    ]
    return [
        _SUMMARY,
        *braced(f"{modifiers} final class {SUPPORT}".strip(), [f"private {SUPPORT}() {{ }}", *chosen]),
    ]
