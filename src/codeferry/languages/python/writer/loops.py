"""`for` loops, over the elements themselves where the source only counted its way to them."""

import ast
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from codeferry.languages.python.writer import syntax
from codeferry.languages.python.writer.expressions import Expressions
from codeferry.languages.python.writer.plan import Plan
from codeferry.languages.python.writer.syntax import call
from codeferry.languages.python.writer.variables import Variables
from codeferry.pivot.expressions import (
    Assign,
    Call,
    Expression,
    Index,
    Invoke,
    Lambda,
    Literal,
    Local,
    New,
    Operation,
)
from codeferry.pivot.operations import Effect, traits
from codeferry.pivot.statements import Block, Declare, ForEach, ForRange, Return
from codeferry.pivot.traversal import Node, rewrite, walk
from codeferry.pivot.types import Simple, Text

_PARTS_OF_ENTRIES = ("entry.key", "entry.value")


class Loops:
    def __init__(
        self,
        plan: Plan,
        variables: Variables,
        expressions: Expressions,
        block: Callable[[Block], list[ast.stmt]],
    ) -> None:
        self._plan, self._variables, self._block = plan, variables, block
        self._write = expressions.write

    def each(self, node: ForEach) -> ast.stmt:
        items, uses = node.items, _uses(node.variable, node.body)
        parts = [each for each in walk(node.body) if _is_part(each, node.variable)]
        if isinstance(items, Operation) and items.name == "map.entries" and len(parts) == uses > 0:
            return self._unpacked(node, items, {each.name for each in parts if isinstance(each, Operation)})
        changes_entry = any(_is_part(each, node.variable, ("entry.set_value",)) for each in walk(node.body))
        iterable = self._write(
            Operation("as.live" if changes_entry else "as.iterable", (items,), type=items.type)
        )
        return ast.For(self._target(node.variable, uses), iterable, self._block(node.body), [])

    def visiting(self, node: Operation) -> ast.stmt | None:
        """The loop for a library call that only runs a lambda on each element."""
        match node.arguments:
            case (items, Lambda(parameters, body)) if not any(
                isinstance(each, Return | Lambda) for each in walk(body)
            ):
                if node.name == "iterable.for_each":
                    return self.each(ForEach(parameters[0], items, body))
                if node.name == "map.for_each":
                    targets = ast.Tuple([self._target(each, _uses(each, body)) for each in parameters])
                    return ast.For(
                        targets, call(ast.Attribute(self._write(items), "items")), self._block(body), []
                    )
        return None

    def counted(self, node: ForRange) -> ast.stmt:
        if by_element := self._by_element(node):
            return by_element
        bounds = [self._write(each) for each in (node.start, node.stop, node.stride)]
        bounds[1] = syntax.offset(bounds[1], 0)
        if syntax.same(bounds[2], ast.Constant(1)):
            bounds = bounds[1:2] if syntax.same(bounds[0], ast.Constant(0)) else bounds[:2]
        target = self._target(node.variable, _uses(node.variable, node.body))
        return ast.For(target, call("range", *bounds), self._block(node.body), [])

    def _target(self, variable: Local, uses: int) -> ast.expr:
        return ast.Name(self._variables[variable.name] if uses else "_")

    def _unpacked(self, node: ForEach, entries: Operation, used: set[str]) -> ast.stmt:
        body, targets = node.body, []
        for part in (each for each in _PARTS_OF_ENTRIES if each in used):
            word = part.partition(".")[2]
            matches = partial(_is_part, entry=node.variable, parts=(part,))
            variable, body = self._standing_for(body, matches, (word, f"entry_{word}"))
            targets.append(variable)
        view = entries if len(targets) > 1 else replace(entries, name=f"map.{word}s")
        items = self._write(Operation("as.iterable", (view,), type=view.type))
        return ast.For(syntax.one_or_tuple(targets), items, self._block(body), [])

    def _by_element(self, node: ForRange) -> ast.stmt | None:
        match node:
            case ForRange(
                counter,
                Literal(0),
                Operation("array.length" | "text.length", (Local() as items,)),
                Literal(1),
            ):
                pass
            case _:
                return None

        def is_element(each: Node) -> bool:
            match each:
                case Index(array, index):
                    return (array, index) == (items, counter)
                case Operation("text.char_at", arguments):
                    return arguments == (items, counter)
            return False

        nodes = list(walk(node.body))
        if not any(map(is_element, nodes)) or any(_may_change(each, items) for each in nodes):
            return None
        name = self._variables[items.name].strip("_").removesuffix("_units")
        wish = "char" if isinstance(items.type, Text) else _singular(name)
        element, body = self._standing_for(node.body, is_element, (wish, f"{name}_{wish}"))
        if not _uses(counter, body):
            return ast.For(element, self._write(items), self._block(body), [])
        targets = ast.Tuple([self._write(counter), element])
        return ast.For(targets, call("enumerate", self._write(items)), self._block(body), [])

    def _standing_for(
        self, body: Block, matches: Callable[[Node], bool], wishes: tuple[str, ...]
    ) -> tuple[ast.expr, Block]:
        """A loop variable in an expression's place. One that the body starts by declaring will do."""
        for position, statement in enumerate(body[: len(_PARTS_OF_ENTRIES)]):
            if isinstance(statement, Declare) and statement.value and matches(statement.value):
                rest = body[:position] + body[position + 1 :]
                if not any(
                    isinstance(each, Assign) and each.target == statement.variable for each in walk(rest)
                ):
                    return self._write(statement.variable), _replaced(rest, matches, statement.variable.name)
        name = self._variables.introduce(*wishes)
        return ast.Name(self._variables[name]), _replaced(body, matches, name)


def _replaced(body: Block, matches: Callable[[Node], bool], name: str) -> Block:
    def rule(node: Node) -> Node:
        return (
            Local(name, type=node.type, facts=node.facts)
            if isinstance(node, Expression) and matches(node)
            else node
        )

    return rewrite(body, rule)


def _uses(variable: Local, body: Block) -> int:
    """A lambda counts twice, so that a variable that it captures is left as it is."""
    inside = (each for node in walk(body) if isinstance(node, Lambda) for each in walk(node.body))
    return sum(isinstance(each, Local) and each.name == variable.name for each in (*walk(body), *inside))


def _is_part(node: Node, entry: Local, parts: tuple[str, ...] = _PARTS_OF_ENTRIES) -> bool:
    return isinstance(node, Operation) and node.name in parts and node.arguments[:1] == (entry,)


def _may_change(node: Node, items: Local) -> bool:
    match node:
        case Assign(target) if target == items:
            return True
        case Lambda():
            return True
    if isinstance(items.type, Text):
        return False
    match node:
        case Assign(Index(array)):
            return array.type == items.type
        case Operation(name, arguments):
            reaches = any(each.type in (items.type, Simple.ANY) for each in arguments)
            return reaches and traits(name).effect is Effect.CHANGES
    return isinstance(node, Call | New | Invoke)


def _singular(name: str) -> str:
    plural = (
        len(name) > 3
        and name.endswith("s")
        and not name.endswith(("ss", "ius", "tus", "ies", "ches", "xes", "ices"))
    )
    return name[:-1] if plural else "item"
