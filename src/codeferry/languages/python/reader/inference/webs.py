"""Splits each local name into the separate variables that it stands for.

In `line = input(); line = int(line)` no use can see both assignments, so each may have its own type.
"""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


@dataclass(eq=False)
class Web:
    """Assignments and the uses that they reach. `loop` is set where one loop has the variable to itself."""

    name: str
    assignments: list[ast.AST] = field(default_factory=list)
    uses: list[ast.Name] = field(default_factory=list)
    loop: ast.For | None = None


_Reaching: TypeAlias = dict[str, frozenset[Web]]


def bound_names(body: Iterable[ast.AST]) -> Iterator[str]:
    """The names that statements assign, those of comprehensions aside."""
    for node in body:
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            yield node.id
        elif isinstance(node, ast.comprehension):
            yield from bound_names([node.iter, *node.ifs])
        elif not isinstance(node, (*_SCOPES, ast.Lambda)):
            yield from bound_names(ast.iter_child_nodes(node))


def own_nodes(body: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Every node that is not inside a nested definition."""
    for node in body:
        yield node
        if not isinstance(node, _SCOPES):
            yield from own_nodes(ast.iter_child_nodes(node))


def late_bound(body: Iterable[ast.AST]) -> set[str]:
    """The names that a loop assigns, and that a lambda which outlives its turn of the loop reads."""
    found: set[str] = set()
    for loop in (each for each in own_nodes(body) if isinstance(each, ast.For | ast.While)):
        for node in own_nodes(loop.body):
            match node:
                case ast.Call(
                    ast.Attribute(attr="add" | "append" | "insert"), [*_, ast.Lambda() as kept]
                ) | ast.Assign([ast.Subscript() | ast.Attribute()], ast.Lambda() as kept):
                    read = {each.id for each in ast.walk(kept.body) if isinstance(each, ast.Name)}
                    found |= read.intersection(bound_names([loop])) - {each.arg for each in kept.args.args}
    return found


class Webs:
    """`of` has the web of each name and parameter node. `names` are the locals to split."""

    def __init__(self, parameters: Iterable[ast.arg], body: list[ast.stmt], names: Collection[str]) -> None:
        self.of: dict[ast.AST, Web] = {}
        self._names = set(names)
        self._now: _Reaching | None = {}
        self._breaks: list[_Reaching] = []
        self._continues: list[_Reaching] = []
        self._raising: list[_Reaching] = []
        for parameter in parameters:
            self._assign(parameter, parameter.arg)
        self._block(body)
        nodes = list(own_nodes(body))
        for loop in (node for node in nodes if isinstance(node, ast.For)):
            web = self.of.get(loop.target)
            if web and web.assignments == [loop.target] and set(web.uses) <= set(own_nodes(loop.body)):
                web.loop = loop

    def _block(self, nodes: Iterable[ast.AST | None]) -> None:
        for node in nodes:
            if node is not None and self._now is not None:
                self._visit(node)

    def _visit(self, node: ast.AST) -> None:
        match node:
            case ast.Name(name, ast.Store()):
                self._assign(node, name)
            case ast.Name():
                self._use(node)
            case ast.Assign(targets, value):
                self._block([value, *targets])
            case ast.AnnAssign(target, _, value) | ast.NamedExpr(target, value):
                self._block([value, target] if value else [])
            case ast.AugAssign(ast.Name() as target, _, value):
                self._visit(value)
                self._use(target)
                self._assign(target, target.id)
            case ast.If(test, body, otherwise):
                self._visit(test)
                self._either(body, otherwise)
            case ast.While(test, body, otherwise):
                self._loop(
                    [test], [], body, otherwise, endless=bool(getattr(test, "value", None) in (True, 1))
                )
            case ast.For(target, items, body, otherwise):
                self._visit(items)
                self._loop([], [target], body, otherwise, endless=False)
            case ast.With(items, body):  # it may swallow an error
                self._block(items)
                self._try(ast.Try(body, [ast.ExceptHandler(None, None, [])], [], []))
            case ast.Try():
                self._try(node)
            case ast.Break() | ast.Continue() | ast.Return() | ast.Raise():
                self._block(ast.iter_child_nodes(node))
                jumps = {ast.Break: self._breaks, ast.Continue: self._continues}.get(type(node), [])
                jumps.append(self._now or {})
                self._now = None
            case ast.Lambda() | ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                self._inner_scope(node)
            case _ if not isinstance(node, _SCOPES):
                self._block(ast.iter_child_nodes(node))

    def _inner_scope(self, node: ast.expr) -> None:
        if isinstance(node, ast.Lambda):
            own = {parameter.arg for parameter in node.args.args}
        else:
            generators: list[ast.comprehension] = getattr(node, "generators")  # noqa: B009
            self._visit(generators[0].iter)
            own = set(bound_names(each.target for each in generators))
        outer, self._names = self._names, self._names - own
        self._block(ast.iter_child_nodes(node))
        self._names = outer

    def _either(self, *blocks: list[ast.stmt]) -> None:
        before, ends = self._now, []
        for block in blocks:
            self._now = before
            self._block(block)
            ends.append(self._now)
        self._now = _joined(ends)

    def _loop(
        self,
        test: list[ast.expr],
        targets: list[ast.expr],
        body: list[ast.stmt],
        otherwise: list[ast.stmt],
        *,
        endless: bool,
    ) -> None:
        outer, self._breaks, self._continues = (self._breaks, self._continues), [], []
        head = self._now
        for _ in range(2):  # the second time, with what the first turn assigned
            self._now = head
            self._block([*test, *targets, *body])
            head = _joined([head, self._now, *self._continues])
        breaks, (self._breaks, self._continues) = self._breaks, outer
        self._now = None if endless else head
        self._block([*test, *otherwise])
        self._now = _joined([self._now, *breaks])

    def _try(self, node: ast.Try) -> None:
        start = len(self._raising)
        self._raising.append(self._now or {})
        self._block([*node.body, *node.orelse])
        ends, anywhere = [self._now], _joined(self._raising[start:])
        for handler in node.handlers:
            self._now = anywhere
            self._block(handler.body)
            ends.append(self._now)
        after = _joined(ends)
        self._now = _joined([after, *self._raising[start:]]) if node.finalbody else after
        self._block(node.finalbody)

    def _assign(self, node: ast.AST, name: str) -> None:
        if name in self._names and self._now is not None:
            web = self.of.setdefault(node, Web(name))
            if node not in web.assignments:
                web.assignments.append(node)
            self._now = {**self._now, name: frozenset({web})}
            self._raising.append(self._now)

    def _use(self, node: ast.Name) -> None:
        if node.id in self._names and self._now is not None:
            web = self.of.setdefault(node, Web(node.id, uses=[node]))
            for reaching in self._now.get(node.id, ()):
                other = self.of[reaching.assignments[0]]
                if other is not web:
                    web = self._united(other, web)

    def _united(self, kept: Web, dropped: Web) -> Web:
        kept.assignments += dropped.assignments
        kept.uses += dropped.uses
        self.of.update(dict.fromkeys([*dropped.assignments, *dropped.uses], kept))
        return kept


def _joined(states: Iterable[_Reaching | None]) -> _Reaching | None:
    reached = [state for state in states if state is not None]
    names = {name for state in reached for name in state}
    joined = {name: frozenset().union(*(state.get(name, ()) for state in reached)) for name in names}
    return joined if reached else None
