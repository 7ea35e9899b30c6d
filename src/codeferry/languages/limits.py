"""The limits on source code, which lie far above what people write."""

from tree_sitter import Node

from codeferry.languages.grammars import parse
from codeferry.records.code import Project
from codeferry.records.errors import CannotRunError

MOST_FILE_BYTES = 4 << 20
MOST_NESTING = 2_000
MOST_FUNCTION_LINES = 20_000
_FUNCTIONS = frozenset({"function_definition", "method_declaration", "constructor_declaration"})


def require_within_limits(language: str, project: Project) -> None:
    for path, code in (project.sources | project.tests).items():
        if excess := _excess(language, code):
            raise CannotRunError(
                f"{path} is past a limit: {excess}. Split it, or leave it out with --exclude."
            )


def _excess(language: str, code: str) -> str | None:
    if len(code.encode(errors="replace")) > MOST_FILE_BYTES:
        return f"it is larger than {MOST_FILE_BYTES >> 20} MB"
    waiting = [(parse(language, code), 0)]
    while waiting:
        node, depth = waiting.pop()
        place = f"at line {node.start_point.row + 1}"
        if depth > MOST_NESTING:
            return f"its syntax nests more than {MOST_NESTING:,} deep {place}"
        if node.type in _FUNCTIONS and _lines(node) > MOST_FUNCTION_LINES:
            return f"the function {place} has more than {MOST_FUNCTION_LINES:,} lines"
        # A small tree can be neither too deep nor too long.
        if depth + node.descendant_count > MOST_NESTING or _lines(node) > MOST_FUNCTION_LINES:
            waiting += [(child, depth + 1) for child in node.named_children]
    return None


def _lines(node: Node) -> int:
    return node.end_point.row - node.start_point.row + 1
