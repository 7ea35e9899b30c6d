"""What `$0`, `$1` and so on stand for in one use of a row."""

from dataclasses import dataclass
from functools import cached_property

from codeferry.languages.cpp.reader.conversions import fitted
from codeferry.languages.cpp.reader.facts import NONE, Node
from codeferry.languages.cpp.reader.kinds import argument_of, element_of
from codeferry.languages.cpp.reader.places import done, effects_only, evaluated
from codeferry.languages.cpp.reader.scope import Cursor, Scope
from codeferry.languages.cpp.reader.shapes import RANGES, Argument, Use, index_of, visited_items
from codeferry.languages.reading.building import after
from codeferry.pivot.expressions import Expression
from codeferry.pivot.statements import Statement
from codeferry.pivot.types import Simple, Type

_AT_OWN_PLACES = ("insert", "erase", "replace")


@dataclass(frozen=True)
class Slot:
    """An iterator is known already: as a position, or as the container of its `cursor`."""

    node: Node
    value: Expression | None = None
    cursor: Cursor | None = None


class Operands:
    """`before` and `after` gather what must happen around the row's own meaning."""

    def __init__(self, scope: Scope, use: Use, arguments: list[Argument], *, by_wholes: bool) -> None:
        self.scope, self.use = scope, use
        self.before: list[Statement] = []
        self.after: list[Statement] = []
        self.values: dict[int, Expression] = {}
        self.slots = [slot for each in arguments for slot in self._slots_of(each, by_wholes=by_wholes)]

    def __getitem__(self, position: int) -> Expression:
        if position not in self.values:
            slot = self.slots[position]
            value = (
                visited_items(self.scope, slot.cursor) if slot.cursor and slot.cursor.backward else slot.value
            )
            self.values[position] = value or self.scope.value(slot.node)
        return self.values[position]

    def once(self, position: int) -> Expression:
        self.values[position] = self.scope.saved(self[position], self.before)
        return self.values[position]

    @cached_property
    def item(self) -> int:
        """The C++ type of what the first operand holds. For a map, that of its values."""
        catalogue, first = self.scope.catalogue, self.slots[0]
        if first.cursor:
            return catalogue.visited_type(first.node.type)
        return (catalogue.parts(first.node.type) or (NONE,))[-1]

    @property
    def item_type(self) -> Type:
        return element_of(self[0].type) if self.item == NONE else self.scope.catalogue.type(self.item)

    @property
    def result(self) -> Type:
        """An iterator, alone or in a pair, has no type to convert to."""
        catalogue, result = self.scope.catalogue, self.use.result
        is_pointer = bool(self.use.positions) and catalogue.is_cursor(result)
        is_iterator = any(map(catalogue.is_iterator, (result, *catalogue.parts(result)[:1])))
        return Simple.UNKNOWN if is_pointer or is_iterator else catalogue.type(result)

    def around(self, made: Expression) -> Expression:
        if not self.after:
            return after(self.before, made)
        if made.type is Simple.VOID:
            return effects_only((*self.before, *evaluated(made), *self.after))
        result = self.scope.snapshot(made, self.before, "result")
        return done((*self.before, *self.after), result)

    def _slots_of(self, argument: Argument, *, by_wholes: bool) -> list[Slot]:
        use, node = self.use, argument.node
        if not argument.cursors:
            return [Slot(node)]
        first = argument.cursors[0]
        if argument.shape == "key":
            return [Slot(node, fitted(first.position, argument_of(first.items.type)))]
        has_no_places = (by_wholes and argument.shape in RANGES[:2]) or argument.shape == "appender"
        places = (
            [] if has_no_places else [Slot(node, index_of(self.scope, each)) for each in argument.cursors]
        )
        is_own = use.is_method and node is use.nodes[1] and use.name in _AT_OWN_PLACES
        is_own &= use.name != "insert" or argument.shape == "position"
        return places if is_own else [Slot(node, first.items, first), *places]
