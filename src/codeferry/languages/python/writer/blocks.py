"""Statements as lines of text, with the source's comments among them."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence

from codeferry.languages.python.writer.printer import OPERATORS, Binding, show

INDENT = "    "
# Tools would take a comment that starts like this for an instruction to them.
_DIRECTIVE = re.compile(r"(type|fmt|noqa|ruff|isort|pragma|yapf|coding|-\*-)\b")


class Remark(ast.stmt):
    _fields = ("text", "trailing")

    def __init__(self, text: str, trailing: bool = False) -> None:
        super().__init__()
        self.text, self.trailing = text, trailing


def comment(text: str) -> list[str]:
    printable = "".join(each if each.isprintable() or each in "\n\t" else " " for each in text)
    marked = (f"# {'- ' if _DIRECTIVE.match(line.lstrip()) else ''}{line}" for line in printable.split("\n"))
    return [line.rstrip() for line in marked]


def indented(text: Iterable[str]) -> list[str]:
    return [INDENT + line if line else line for line in text]


def suite(statements: Sequence[ast.stmt]) -> list[str]:
    is_empty = all(isinstance(statement, Remark) for statement in statements)
    return indented([*lines(statements), *["pass"] * is_empty])


def lines(statements: Sequence[ast.stmt]) -> list[str]:
    written: list[str] = []
    for statement in statements:
        if not isinstance(statement, Remark):
            written.extend(_statement(statement))
        elif statement.trailing and written and "\n" not in statement.text and "#" not in written[-1]:
            written[-1] += f"  {comment(statement.text)[0]}"
        else:
            written.extend(comment(statement.text))
    return written


def _statement(node: ast.stmt) -> Iterator[str]:
    match node:
        case ast.If():
            yield from _branches(node, "if")
        case ast.While(test, body):
            yield from (f"while {show(test, Binding.NAMED)}:", *suite(body))
        case ast.For(target, items, body):
            yield from (f"for {_bare(target)} in {show(items)}:", *suite(body))
        case ast.With(items, body):
            each = (
                show(i.context_expr) + (f" as {show(i.optional_vars)}" if i.optional_vars else "")
                for i in items
            )
            yield from (f"with {', '.join(each)}:", *suite(body))
        case ast.Try():
            yield from _attempt(node)
        case ast.Match(subject, cases):
            yield f"match {show(subject)}:"
            for case in cases:
                yield from indented([f"case {_pattern(case.pattern)}:", *suite(case.body)])
        case ast.FunctionDef(name, arguments, body):
            yield from (f"def {name}({ast.unparse(arguments)}):", *suite(body))
        case _:
            yield _simple(node)


def _simple(node: ast.stmt) -> str:
    match node:
        case ast.Expr(value):
            return show(value)
        case ast.Assign(targets, value):
            return " = ".join(map(_bare, [*targets, value]))
        case ast.AnnAssign(target, hint, ast.expr() as value):
            return f"{show(target)}: {show(hint)} = {show(value)}"
        case ast.AugAssign(target, operator, value):
            return f"{show(target)} {OPERATORS[type(operator)][0]}= {show(value)}"
        case ast.Return(ast.expr() as value):
            return f"return {show(value)}"
        case ast.Raise(ast.expr() as error, cause):
            return f"raise {show(error)}" + (f" from {show(cause)}" if cause else "")
        case ast.Assert(test, message):
            return f"assert {show(test)}" + (f", {show(message)}" if message else "")
        case ast.Delete(targets):
            return f"del {', '.join(map(show, targets))}"
    return ast.unparse(node)


def _bare(node: ast.expr) -> str:
    return (
        ", ".join(map(show, node.elts)) if isinstance(node, ast.Tuple) and len(node.elts) > 1 else show(node)
    )


def _branches(node: ast.If, keyword: str) -> Iterator[str]:
    yield from (f"{keyword} {show(node.test, Binding.NAMED)}:", *suite(node.body))
    match node.orelse:
        case [*remarks, ast.If() as following] if all(isinstance(each, Remark) for each in remarks):
            yield from (*lines(remarks), *_branches(following, "elif"))
        case [_, *_]:
            yield from ("else:", *suite(node.orelse))


def _attempt(node: ast.Try) -> Iterator[str]:
    if not node.handlers and not node.finalbody:
        yield from lines(node.body) or ["pass"]
        return
    yield from ("try:", *suite(node.body))
    for each in node.handlers:
        caught = show(each.type) if each.type else "Exception"
        yield from (f"except {caught}{f' as {each.name}' if each.name else ''}:", *suite(each.body))
    yield from ("finally:", *suite(node.finalbody)) if node.finalbody else ()


def _pattern(pattern: ast.pattern) -> str:
    match pattern:
        case ast.MatchOr(choices):
            return " | ".join(map(_pattern, choices))
        case ast.MatchValue(value):
            return show(value)
    return "_"
