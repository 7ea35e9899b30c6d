"""Plain reads of a text's characters, where a test shows that they stop short of its terminator."""

from dataclasses import replace
from typing import TypeAlias

from codeferry.languages.cpp.reader.conversions import converted
from codeferry.languages.cpp.reader.kinds import BYTE
from codeferry.languages.cpp.reader.narrowing import sources_of
from codeferry.languages.cpp.reader.places import LETTER_AT
from codeferry.languages.reading.building import operation
from codeferry.pivot.expressions import (
    And,
    Assign,
    Binary,
    BinaryOperator,
    Call,
    Compare,
    Comparison,
    Convert,
    Expression,
    Literal,
    Local,
    Operation,
)
from codeferry.pivot.passes.building import conjuncts
from codeferry.pivot.statements import Block, If, Loop
from codeferry.pivot.traversal import Node, Tree, map_children, walk
from codeferry.pivot.types import I32

# Positions, each with a text that is longer.
_Known: TypeAlias = tuple[tuple[Expression, Expression], ...]


def without_terminators(parameters: tuple[Local, ...], body: Block) -> Block:
    return _Letters(parameters, body).guarded(body, ())


class _Letters:
    def __init__(self, parameters: tuple[Local, ...], body: Block) -> None:
        self._sources = sources_of(parameters, body)

    def guarded(self, tree: Tree, known: _Known) -> Tree:
        def visit(node: Node) -> Node:
            match node:
                case Loop(condition, body, tests_first=True):
                    inside = known + self._lasting(self._bounds(condition), body)
                    return replace(
                        self.guarded(replace(node, body=()), known), body=self.guarded(body, inside)
                    )
                case If(condition, then, otherwise):
                    inside = known + self._lasting(self._bounds(condition), then)
                    return If(
                        self.guarded((condition,), known)[0],
                        self.guarded(then, inside),
                        self.guarded(otherwise, known),
                    )
                case And(left, right):
                    inside = known + self._lasting(self._bounds(left), (right,))
                    return replace(
                        node, left=self.guarded((left,), known)[0], right=self.guarded((right,), inside)[0]
                    )
                case Call(function, (whole, position)) if function == LETTER_AT and self._is_inside(
                    whole, position, known
                ):
                    return operation("text.char_at", BYTE, *self.guarded(node.arguments, known))
            return map_children(node, visit)

        return map_children(tree, visit)

    def _is_inside(self, whole: Expression, position: Expression, known: _Known) -> bool:
        match position:
            case Binary(BinaryOperator.SUBTRACT, left, Literal(int(back))) if back > 0:
                return self._measured(left) == whole or self._is_inside(whole, left, known)
        return (position, whole) in known

    def _bounds(self, condition: Expression) -> _Known:
        found = []
        for test in conjuncts(condition):
            match test:
                case Compare(Comparison.LESS, position, limit) if whole := self._measured(limit):
                    found.append((converted(position, I32), whole))
        return tuple(found)

    def _measured(self, length: Expression) -> Expression | None:
        """The text whose length this is."""
        match length:
            case Convert(inner):
                return self._measured(inner)
            case Operation("text.length", (Local() as whole,)):
                return whole
            case Local() if len(self._sources[length]) == 1:
                found = self._measured(self._sources[length][0])
                return found if isinstance(found, Local) and len(self._sources[found]) == 1 else None
        return None

    def _lasting(self, known: _Known, tree: Node | tuple[Node, ...]) -> _Known:
        changed = {each.target for each in walk(tree) if isinstance(each, Assign)}
        return tuple(
            pair
            for pair in known
            if all(isinstance(each, Local | Literal | Binary) and each not in changed for each in walk(pair))
        )
