"""From a grammar's nodes to terms, by the formula that the table has for each type of node.

In such a formula, a name is a field of the node. `_0`, `_1` and `_last` are its children by place, `*_all`
are all of them, and `*_others` are those in no field. A term's text may come from a field as `$field`, from
the node as `$text`, or from its operators as `$outline`.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeAlias

from tree_sitter import Node

from codeferry.distillation.building import Builder
from codeferry.distillation.tables import table_of
from codeferry.distillation.terms import NOTHING, Term

_One: TypeAlias = Callable[[Node], Term]
_Many: TypeAlias = Callable[[Node], Sequence[Term]]
_PLACES = {"_0": 0, "_1": 1, "_last": -1}


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


@cache
def reader_of(language: str) -> "TermReader":
    return TermReader(language)


class TermReader:
    def __init__(self, language: str) -> None:
        table = table_of(language)
        self._make = Builder(table).make
        self._pruned = frozenset(table.syntax.pruned)
        self._readers = {kind: self._one(each) for kind, each in table.nodes.items()}

    def read(self, node: Node | None) -> Term:
        if node is None:
            return NOTHING
        term = self._readers.get(node.type, self._unlisted)(node)
        term.start, term.end = node.byte_range
        return term

    def _children(self, node: Node) -> list[Node]:
        return [each for each in node.named_children if each.type not in self._pruned]

    def _unlisted(self, node: Node) -> Term:
        """What no row describes keeps its names and literals, in order."""
        if node.type in self._pruned:
            return NOTHING
        parts = tuple(map(self.read, self._children(node)))
        if not parts:
            return self._make("name", text_of(node), ())
        return parts[0] if len(parts) == 1 else Term("tuple", "", parts)

    def _one(self, formula: Term) -> _One:
        if formula.kind == "nothing":
            return lambda node: NOTHING
        if formula.kind == "name" and not formula.parts and formula.text[0] not in "$'":
            return self._child(formula.text)
        make, kind, text = self._make, formula.kind, self._text(formula.text)
        if not formula.parts:
            return lambda node: make(kind, text(node), ())
        if any(each.kind == "holes" for each in formula.parts):
            groups = [self._many(each) for each in formula.parts]
            return lambda node: make(
                kind, text(node), tuple([part for each in groups for part in each(node)])
            )
        parts = [self._one(each) for each in formula.parts]
        return lambda node: make(kind, text(node), tuple([each(node) for each in parts]))

    def _child(self, name: str) -> _One:
        if name not in _PLACES:
            return lambda node: self.read(node.child_by_field_name(name))
        place = _PLACES[name]
        return lambda node: self.read(next(iter(self._children(node)[place:]), None))

    def _many(self, formula: Term) -> _Many:
        if formula.kind != "holes":
            one = self._one(formula)
            return lambda node: (one(node),)
        name = formula.text
        if name == "_all":
            return lambda node: [self.read(each) for each in self._children(node)]
        if name == "_others":
            return lambda node: [self.read(each) for each in self._in_no_field(node)]
        return lambda node: _spliced(
            [self.read(each) for each in node.children_by_field_name(name) if each.is_named]
        )

    def _in_no_field(self, node: Node) -> list[Node]:
        free = (
            each for at, each in enumerate(node.named_children) if not node.field_name_for_named_child(at)
        )
        return [each for each in free if each.type not in self._pruned]

    def _text(self, source: str) -> Callable[[Node], str]:
        if source == "$text":
            return text_of
        if source == "$outline":
            return _outline
        if source.startswith("$"):
            return lambda node: text_of(node.child_by_field_name(source[1:]))
        return lambda node: source.removeprefix("'")


def _spliced(terms: Sequence[Term]) -> list[Term]:
    return [part for term in terms for part in (term.parts if term.kind == "items" else (term,))]


def _outline(node: Node) -> str:
    return "".join(
        "_" if each.is_named else each.type.replace(" ", "") for each in node.children if not each.is_extra
    )
