"""Code as a row of tokens, and back. A grammar is all that either way needs."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tree_sitter import Node

from codeferry.distillation.functions import functions_in
from codeferry.distillation.reading import text_of
from codeferry.distillation.tables import table_of

NEWLINE, INDENT, DEDENT = "<newline>", "<indent>", "<dedent>"
_SPACED_IN = re.compile(
    r"binary|assignment|ternary|conditional_exp|declarator$|lambda|boolean_op|comparison|for_range|enhanced_for"
)
_BEFORE_A_BRACKET = frozenset(
    ("if", "elif", "for", "foreach", "while", "switch", "catch", "return", "in", "not")
)


def leaves_of(language: str, node: Node) -> Iterator[tuple[str, Node]]:
    """Without comments and documentation. Where indentation has meaning, tokens stand for it."""
    syntax = table_of(language).syntax
    if node.type in syntax.literals or not node.child_count:
        yield from [(text_of(node), node)] if not node.is_extra and node.end_byte > node.start_byte else ()
    elif syntax.indented and node.type == "block":
        yield INDENT, node
        statements = [each for each in node.named_children if not each.is_extra]
        for statement in [each for each in statements if not _is_text(each, syntax.literals)] or statements:
            leaves = list(leaves_of(language, statement))
            yield from leaves if leaves[-1][0] == DEDENT else [*leaves, (NEWLINE, statement)]
        yield DEDENT, node
    else:
        for child in node.children:
            yield from leaves_of(language, child)


def laid_out(language: str, tokens: Sequence[str]) -> str:
    """In lines and with the usual spaces, if the tokens make a function."""
    lines = list(_indented(tokens) if table_of(language).syntax.indented else _braced(tokens))
    loose = "\n".join("    " * depth + " ".join(line) for depth, line in lines)
    found = functions_in(language, loose)
    leaves = [
        each
        for node in found
        for each in leaves_of(language, node)
        if each[0] not in (NEWLINE, INDENT, DEDENT)
    ]
    if any(node.has_error for node in found) or "".join(text for text, _ in leaves) != "".join(
        token for _, line in lines for token in line
    ):
        return loose
    rows: dict[int, list[Node]] = {}
    for _, leaf in leaves:
        rows.setdefault(leaf.start_point.row, []).append(leaf)
    return "\n".join("    " * lines[number][0] + _tight(row) for number, row in rows.items())


def _is_text(statement: Node, literals: Sequence[str]) -> bool:
    alone = statement.children[0] if statement.child_count == 1 else statement
    return alone.type in literals


def _indented(tokens: Sequence[str]) -> Iterator[tuple[int, list[str]]]:
    depth, line = 0, list[str]()
    for token in (*tokens, NEWLINE):
        if token not in (NEWLINE, INDENT, DEDENT):
            line.append(token)
            continue
        if line:
            yield depth, line
        depth, line = max(depth + (token == INDENT) - (token == DEDENT), 0), []


def _braced(tokens: Sequence[str]) -> Iterator[tuple[int, list[str]]]:
    """Braces around values stay on their line."""
    depth, brackets, line = 0, 0, list[str]()
    for token, following in zip(tokens, (*tokens[1:], ""), strict=False):
        holds_values = token == "{" and line[-1:] in (["="], ["]"], [","], [">"], ["return"])
        closes = token == "}" and not brackets
        opens = token == "{" and not brackets and not holds_values
        if not (opens or closes):
            brackets = max(brackets + (token in ("(", "{")) - (token in (")", "}")), 0)
        depth -= closes and depth > 0
        line.append(token)
        goes_on = closes and following in ("else", "catch", "finally", ";")
        if not following or ((opens or closes or (token == ";" and not brackets)) and not goes_on):
            yield depth, line
            depth, line = depth + opens, []


def _tight(row: Sequence[Node]) -> str:
    spaces = (" " * _is_spaced(left, right) for left, right in pairwise(row))
    return text_of(row[0]) + "".join(
        space + text_of(leaf) for space, leaf in zip(spaces, row[1:], strict=True)
    )


def _is_spaced(left: Node, right: Node) -> bool:
    before, after = text_of(left), text_of(right)
    if after in (",", ";", ")", "]", ".") or before in ("(", "[", "."):
        return False
    if _is_operator(left) or _is_operator(right) or before in (",", ";", "}", *_BEFORE_A_BRACKET):
        return True
    if after == "{" or (before == after[0] and before in "+-"):
        return before != "{"
    return bool(re.fullmatch(r"""[\w"')\]>&*][\w"']""", before[-1] + after[0])) and before not in ("&", "*")


def _is_operator(leaf: Node) -> bool:
    around = leaf.parent.type if leaf.parent else ""
    if leaf.is_named or not _SPACED_IN.search(around):
        return False
    return leaf.type == "=" or not around.endswith("declarator")
