"""Loops over ranges and over collections."""

from dataclasses import replace
from typing import TYPE_CHECKING

from codeferry.languages.braces.code import Code, braced, called
from codeferry.languages.braces.loops import counted_loop
from codeferry.languages.csharp.writer.names import SUPPORT
from codeferry.languages.csharp.writer.types import iterable
from codeferry.languages.planning.captures import changed
from codeferry.languages.planning.generics import plain
from codeferry.pivot.expressions import FieldAccess, Local, Operation
from codeferry.pivot.statements import Declare, ForEach, ForRange
from codeferry.pivot.traversal import Node, rewrite, walk
from codeferry.pivot.types import Builtin, Simple

if TYPE_CHECKING:
    from codeferry.languages.csharp.writer.statements import Statements

_ON_THE_MAP = {"entry.set_value": "map.put", "entry.value": "map.at"}
_REPLACING = ("list.set", "list.swap")


class Loops:
    def __init__(self, statements: "Statements") -> None:
        self._statements, self._expressions, self._variables = (
            statements,
            statements.expressions,
            statements.variables,
        )

    def write(self, node: ForEach | ForRange) -> list[str]:
        types = self._expressions.types
        if isinstance(node, ForEach):
            with self._variables.scope():
                return self._each(node)
        kind = plain(types.held(node.variable.type))
        return counted_loop(self._statements, node, kind, types.of(kind), self._expressions.value)

    def _each(self, node: ForEach) -> list[str]:
        """Its variable cannot be assigned, so the body gets a copy if it does that or needs another type."""
        node = _through_the_map(node)
        types, items = self._expressions.types, self._items(node)
        element, kind = types.element(items.type), types.held(node.variable.type)
        is_direct = plain(element) == plain(kind) and node.variable.name not in changed(node.body)
        name = node.variable.name if is_direct else "<each>"
        item = self._variables.declare(name, element)
        copy = Declare(node.variable, Local(name, type=node.variable.type))
        first = [] if is_direct else [f"{self._statements.declaration(copy, ())};"]
        spelled = "var" if isinstance(element, Builtin) and element.arguments else types.of(element)
        return braced(
            f"foreach ({spelled} {item.text} in {items.text})", [*first, *self._statements.block(node.body)]
        )

    def _items(self, node: ForEach) -> Code:
        types = self._expressions.types
        kind = plain(types.held(node.items.type))
        element = types.item(node.variable.type) if kind is Simple.ANY else types.element(kind)
        items = self._expressions.value(node.items, iterable(element))
        operations = (each for each in walk(node.body) if isinstance(each, Operation))
        if types.seen_as(items.type, "list") and any(each.name in _REPLACING for each in operations):
            # An enumerator of .NET takes the replacing of an item for a change of the list.
            return called(f"{SUPPORT}.ByIndex", [items], items.type)
        return items


def _through_the_map(node: ForEach) -> ForEach:
    """An entry is a copy in C#, so a loop that sets entries' values sets and reads those of their map."""
    operations = (each for each in walk(node.body) if isinstance(each, Operation))
    match node.items, node.variable.type:
        case Operation("map.entries", (Local() | FieldAccess() as table,)), Builtin(_, (kind, _)):
            key = Operation("entry.key", (node.variable,), type=kind)
        case _:
            return node

    def redirected(each: Node) -> Node:
        if isinstance(each, Operation) and each.name in _ON_THE_MAP and each.arguments[0] == node.variable:
            return replace(each, name=_ON_THE_MAP[each.name], arguments=(table, key, *each.arguments[1:]))
        return each

    sets_values = any(each.name == "entry.set_value" for each in operations)
    return replace(node, body=rewrite(node.body, redirected)) if sets_values else node
