"""Finds the uses of locals after which their values are never read again."""

from collections import Counter

from codeferry.pivot.expressions import Assign, Expression, Local
from codeferry.pivot.passes.nodes import Select
from codeferry.pivot.statements import (
    Block,
    Break,
    Continue,
    Declare,
    Evaluate,
    ForEach,
    ForRange,
    If,
    Loop,
    Return,
    Statement,
    Try,
    Using,
)
from codeferry.pivot.traversal import Node, children, walk

Live = frozenset[str]


def last_uses(body: Block) -> set[int]:
    """By the identity of each `Local`."""
    liveness = _Liveness()
    liveness.block(body, frozenset(), frozenset(), frozenset())
    return liveness.last - liveness.needed


def _names(tree: tuple[Node, ...]) -> list[str]:
    return [node.name for node in walk(tree) if isinstance(node, Local)]


class _Liveness:
    """Works backwards. `at_jumps` are live after a `break` or `continue`, and `always` after a throw."""

    def __init__(self) -> None:
        self.last: set[int] = set()
        self.needed: set[int] = set()

    def block(self, block: Block, live: Live, at_jumps: Live, always: Live) -> Live:
        for statement in reversed(block):
            live = self._statement(statement, live | always, at_jumps, always)
        return live

    def _statement(self, node: Statement, live: Live, at_jumps: Live, always: Live) -> Live:
        match node:
            case Declare(Local(name), value) | Evaluate(Assign(Local(name), value)):
                return self._read((value,) if value else (), live - {name} | always)
            case Return():
                return self._read(tuple(children(node)), always)
            case Break() | Continue():
                return at_jumps
            case If(condition, then, otherwise):
                return self._choice(condition, [then, otherwise], live, at_jumps, always)
            case Select(subject, cases):
                return self._choice(subject, [(), *(each.body for each in cases)], live, at_jumps, always)
            case Loop() | ForEach() | ForRange():
                return self._loop(node, live, always)
            case Try(body, handlers, finally_):
                guarded = always | live | set(_names((*handlers, *finally_)))
                blocks = (body, *(each.body for each in handlers))
                return guarded.union(*(self.block(each, live, at_jumps, guarded) for each in blocks))
            case Using(_, resource, body):
                return self._read((resource,), self.block(body, live, at_jumps, always | live))
        return self._read(tuple(children(node)), live)

    def _choice(
        self, test: Expression, blocks: list[Block], live: Live, at_jumps: Live, always: Live
    ) -> Live:
        after = frozenset().union(*(self.block(each, live, at_jumps, always) for each in blocks))
        return self._read((test,), after)

    def _loop(self, node: Loop | ForEach | ForRange, live: Live, always: Live) -> Live:
        head = tuple(each for each in children(node) if isinstance(each, Expression))
        step = node.step if isinstance(node, Loop) else ()
        own = set() if isinstance(node, Loop) else {node.variable.name}
        live = live | set(_names((*head, *step)))
        # A first pass finds what the next turn needs.
        live |= _Liveness().block(node.body, live, live, always)
        self.block(node.body, live, live, always)
        return live - own

    def _read(self, nodes: tuple[Node, ...], live: Live) -> Live:
        counts = Counter(_names(nodes))
        for node in walk(nodes):
            if isinstance(node, Local):
                (self.last if counts[node.name] == 1 and node.name not in live else self.needed).add(id(node))
        return live | counts.keys()
