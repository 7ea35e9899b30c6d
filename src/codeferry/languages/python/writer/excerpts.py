"""Someone's code, parsed, with its parts cut out as text so that their comments stay."""

import ast
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass

from codeferry.languages.python_syntax import module_tree


@dataclass(frozen=True)
class Excerpt:
    lines: list[str]
    statements: list[ast.stmt]

    def text(self, node: ast.stmt) -> str:
        """One statement, no longer indented, in a form that can be indented again and added to."""
        if _resists_indenting(node, self.lines):
            return ast.unparse(node)
        first = first_line(node)
        indent = self.lines[node.lineno - 1][: node.col_offset]
        text = "\n".join(
            line.removeprefix(indent).rstrip() for line in self.lines[first - 1 : node.end_lineno]
        )
        return ast.unparse(node) if "\t" in text else text


def parse(code: str) -> Excerpt:
    """Raises `SyntaxError`. Indented code is parsed as it stands, which leaves its long strings alone."""
    text = code.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").strip("\n")
    try:
        return Excerpt(text.split("\n"), module_tree(text).body)
    except IndentationError as error:
        try:
            return _parse_indented(text)
        except SyntaxError:
            raise error from None


def _parse_indented(text: str) -> Excerpt:
    """Imports may stand at the margin above a method that does not."""
    lines = text.split("\n")
    start = next((number for number, line in enumerate(lines) if line[:1].isspace() and line.strip()), 0)
    lines.insert(start, "if True:")
    statements = module_tree("\n".join(lines)).body
    opened = (
        each.body if isinstance(each, ast.If) and each.lineno == start + 1 else [each] for each in statements
    )
    return Excerpt(lines, [statement for group in opened for statement in group])


def as_body(header: Iterable[str], code: str) -> str:
    return "\n".join([*header, textwrap.indent(textwrap.dedent(code.expandtabs(4)), "    ")])


def first_line(node: ast.stmt) -> int:
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))


def replaced(code: str, edits: Iterable[tuple[ast.expr, str]]) -> str:
    """Puts text in the place of expressions that do not overlap and are each on one line."""
    lines = [line.encode() for line in code.split("\n")]
    for node, text in sorted(edits, key=lambda edit: (edit[0].lineno, edit[0].col_offset), reverse=True):
        line = lines[node.lineno - 1]
        lines[node.lineno - 1] = line[: node.col_offset] + text.encode() + line[node.end_col_offset :]
    return b"\n".join(lines).decode()


def _resists_indenting(node: ast.stmt, lines: list[str]) -> bool:
    shares_line = bool(lines[node.lineno - 1].encode()[: node.col_offset].strip())
    if isinstance(node, ast.FunctionDef):
        start = node.body[0]
        shares_line |= bool(lines[start.lineno - 1].encode()[: start.col_offset].strip())
    documentation = {each.value for each in ast.walk(node) if isinstance(each, ast.Expr)}
    return shares_line or any(
        isinstance(each, ast.Constant | ast.JoinedStr)
        and each not in documentation
        and each.lineno != each.end_lineno
        and any(quotes in lines[each.lineno - 1] for quotes in ('"""', "'''"))
        for each in ast.walk(node)
    )
