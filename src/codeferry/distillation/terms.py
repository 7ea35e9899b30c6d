"""The tree behind distilled code, and the formulas in which the tables describe it."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from codeferry.languages.python_syntax import module_tree


@dataclass(slots=True)
class Term:
    """`start` and `end` are bytes of the source. It is not frozen, which would double the cost of one."""

    kind: str
    text: str = ""
    parts: tuple["Term", ...] = ()
    start: int = field(default=0, compare=False)
    end: int = field(default=0, compare=False)

    def __bool__(self) -> bool:
        return self.kind != "nothing"

    def with_parts(self, *parts: "Term") -> "Term":
        return Term(self.kind, self.text, parts, self.start, self.end)

    def at(self, start: int) -> "Term":
        return Term(self.kind, self.text, self.parts, start, max(start, self.end))

    def walk(self) -> Iterator["Term"]:
        stack = [self]
        while stack:
            yield (term := stack.pop())
            stack += term.parts[::-1]


Parts: TypeAlias = tuple[Term, ...]
Bindings: TypeAlias = dict[str, Parts]
NOTHING = Term("nothing")


def formula(text: str) -> Term:
    """A term in Python's syntax. `_kind["text"](parts)` spells any term, and `_` is nothing.

    A capital letter is a hole for one term, and `*R` is a hole for any number.
    """
    return _term(module_tree(text).body[0])


def matches(pattern: Term, term: Term, bound: Bindings) -> bool:
    if pattern.kind == "hole":
        return bound.setdefault(pattern.text, (term,)) == (term,)
    if pattern.kind != term.kind or pattern.text != term.text:
        return False
    wanted, given = pattern.parts, term.parts
    for place, each in enumerate(wanted):
        if each.kind == "holes" and (end := len(given) - len(wanted) + place + 1) >= place:
            bound[each.text] = given[place:end]
            wanted, given = wanted[:place] + wanted[place + 1 :], given[:place] + given[end:]
            break
    return len(wanted) == len(given) and all(
        matches(*pair, bound) for pair in zip(wanted, given, strict=True)
    )


def _term(node: ast.AST) -> Term:
    match node:
        case ast.Expr(value):
            return _term(value)
        case ast.Name("_"):
            return NOTHING
        case ast.Name(name):
            return Term("hole" if len(name) == 1 and name.isupper() else "name", name)
        case ast.Starred(ast.Name(name)):
            return Term("holes", name)
        case ast.Constant(value):
            return Term("string" if isinstance(value, str) else "number", str(value))
        case ast.Call(ast.Subscript(ast.Name(kind), ast.Constant(text)), parts):
            return _of(kind[1:], str(text), *parts)
        case ast.Call(ast.Name(name), parts):
            return _of(name[1:], "", *parts) if name.startswith("_") else _of("call", name, *parts)
        case ast.Call(ast.Attribute(owner, name), parts):
            return _of("method", name, owner, *parts)
        case ast.Attribute(owner, name):
            return _of("member", name, owner)
        case ast.Subscript(owner, key):
            return _of("index", "", owner, key)
        case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
            return _of("binary", _sign(sign), left, right)
        case ast.UnaryOp(ast.USub(), ast.Constant(value)):
            return Term("number", f"-{value!s}")
        case ast.UnaryOp(sign, operand):
            return _of("prefix", "!" if isinstance(sign, ast.Not) else "-", operand)
        case ast.Assign([target], value):
            return _of("assign", "=", target, value)
    raise ValueError(f"A formula cannot hold {ast.unparse(node)}.")


def _of(kind: str, text: str, *parts: ast.AST) -> Term:
    return Term(kind, text, tuple(map(_term, parts)))


def _sign(sign: ast.operator | ast.cmpop) -> str:
    one = ast.Constant(1)
    whole = ast.BinOp(one, sign, one) if isinstance(sign, ast.operator) else ast.Compare(one, [sign], [one])
    return ast.unparse(whole).strip("1 ")
