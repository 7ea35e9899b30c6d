"""Loops over ranges and over containers."""

from typing import TYPE_CHECKING

from codeferry.languages.braces.code import Code, braced, called
from codeferry.languages.braces.loops import counted_loop
from codeferry.languages.cpp.writer import shapes
from codeferry.languages.cpp.writer.conversions import member
from codeferry.languages.cpp.writer.holding.flows import can_visit
from codeferry.pivot.expressions import Expression, Local, Operation
from codeferry.pivot.statements import Declare, ForEach, ForRange
from codeferry.pivot.types import BIGINT, I64, Builtin, Type

if TYPE_CHECKING:
    from codeferry.languages.cpp.writer.statements import Statements

_HALVES = {"map.keys": 0, "sorted_map.keys": 0, "map.values": 1, "map.entries": None}
_ITEM = "<item>"


class Loops:
    def __init__(self, statements: "Statements") -> None:
        self._statements, self._expressions = statements, statements.expressions
        self._variables, self._tracing, self._holdings = (
            statements.variables,
            statements.tracing,
            statements.plan.holdings,
        )

    def write(self, node: ForEach | ForRange) -> list[str]:
        if isinstance(node, ForEach):
            with self._variables.scope():
                return self._each(node)
        types = self._expressions.types
        declared = types.value(node.variable.type)
        kind = I64 if declared == BIGINT else declared
        return counted_loop(
            self._statements,
            node,
            kind,
            types.spelled(kind),
            self._expressions.value,
            needs_copy=kind != declared,
        )

    def _each(self, node: ForEach) -> list[str]:
        source, half = node.items, None
        if isinstance(source, Operation) and source.name in _HALVES:
            half, source = _HALVES[source.name], source.arguments[0]
        items = self._expressions.operations.arguments.iterable(source)
        item = shapes.item_of(items.type) if half is None else shapes.halves_of(items.type)[half]
        is_stored = shapes.is_container(items.type) and any(
            each.place for each in self._tracing.origins(source)
        )
        grows = is_stored and self._holdings.may_resize(self._tracing, node.body, source)
        if is_stored and not self._lasts(source, items, node):
            items = self._copy(items)
        elif grows and shapes.name_of(items.type) == shapes.VECTOR and self._tracing.is_steady(source):
            return self._by_index(node, items, item)
        elif grows:
            items = self._copy(items)
        declared, first = self._variable(node, item, half, is_temporary=not self._tracing.is_steady(source))
        return braced(f"for ({declared} : {items.text})", [*first, *self._statements.block(node.body)])

    def _lasts(self, source: Expression, items: Code, node: ForEach) -> bool:
        """A temporary lasts as long as the loop, but not one that the items only lie within."""
        if self._tracing.is_steady(source):
            return not self._holdings.disturbances.of(self._tracing, node.body).reaches(self._tracing, source)
        is_whole = all(each.moved or each.place is None for each in self._tracing.origins(source))
        return is_whole and not items.text.startswith("*")

    def _copy(self, items: Code) -> Code:
        return called(self._expressions.types.spelled(items.type), [items], items.type)

    def _variable(
        self, node: ForEach, item: Type, half: int | None, *, is_temporary: bool
    ) -> tuple[str, list[str]]:
        types, name = self._expressions.types, node.variable.name
        is_assigned = name in self._tracing.rebound
        written = self._variables.declare(_ITEM if is_assigned else name, item).text
        copy = Declare(node.variable, Local(_ITEM, type=node.variable.type))
        first = [f"{self._statements.declaration(copy, ())};"] if is_assigned else []
        is_written = self._tracing.place(name) in self._holdings.written
        refers = can_visit(self._tracing, self._holdings.disturbances, node) or is_written or is_temporary
        reference = "auto" if not refers else "auto&" if is_written else "const auto&"
        if half is not None:
            other = self._variables.fresh(("value", "key")[half])
            return f"{reference} [{', '.join((written, other) if half == 0 else (other, written))}]", first
        is_copied = shapes.is_cheap(item) and not isinstance(item, Builtin)
        return f"{types.spelled(item) if is_copied else reference} {written}", first

    def _by_index(self, node: ForEach, items: Code, item: Type) -> list[str]:
        """The body may add to the container, which would leave an iterator dangling."""
        index = self._variables.fresh("index")
        header = f"for (std::size_t {index} = 0; {index} < {member(items, 'size()', I64).text}; ++{index})"
        variable = self._variables.declare(node.variable.name, item)
        value = member(items, f"at({index})", item)
        taken = f"{self._expressions.types.spelled(item)} {variable.text} = {value.text};"
        return braced(header, [taken, *self._statements.block(node.body)])
