"""Making lists, tuples, sets and dictionaries."""

import ast
import itertools
from collections.abc import Callable, Sequence

from codeferry.languages.python.reader.bodies.conversions import (
    as_kind,
    coerced,
    constant,
    effect,
    operation,
    stored,
)
from codeferry.languages.python.reader.bodies.frames import Frame, Value
from codeferry.languages.python.reader.inference.cells import Cell, Kind, Structure, unknown
from codeferry.languages.python.reader.inference.flows import boxed, fits, flow, loosen, merge, pour
from codeferry.pivot.expressions import ArrayLiteral, Literal, NewArray
from codeferry.pivot.statements import Evaluate
from codeferry.pivot.types import Array, Simple, Type

_NEW = {Kind.LIST: "list.new", Kind.DEQUE: "deque.new", Kind.SET: "set.new", Kind.MAP: "map.new"}


def site(frame: Frame, kind: Kind) -> Cell:
    """The cell of a collection that is made here."""
    return frame.cell(kind, lambda: Cell(kind))


def empty(cell: Cell) -> Value:
    return (
        Value(ArrayLiteral((), type=cell.type), cell) if cell.is_array else operation(_NEW[cell.kind], cell)
    )


def item_type(cell: Cell) -> Type:
    kind = cell.type
    return kind.element if isinstance(kind, Array) else getattr(kind, "arguments", (Simple.ANY,))[-1]


def items_of(cell: Cell) -> Cell:
    loosen(cell.structure)
    return cell.structure.item


def sequence_of(frame: Frame, values: Sequence[Value], *, is_tuple: bool) -> Value:
    """A list of mixed types is taken for a record, like a tuple."""
    if any(value.kind is Kind.UNKNOWN for value in values) and len(values) > 1:
        for value in values:
            value.cell.hint(*(each.kind for each in values if each.kind is Kind.TEXT and not is_tuple))
        waiting = Cell()
        waiting.known.guessed_item = None if is_tuple else unknown(*(value.cell for value in values))
        return frame.pending(cell=waiting)
    kinds = {Kind.I64 if value.kind.is_number else value.kind for value in values} - {Kind.NONE}
    parts = [Cell(wide=True) for _ in values] if values and (is_tuple or len(kinds) > 1) else None
    cell = frame.cell(
        "sequence", lambda: Cell(Kind.LIST, structure=Structure(parts=parts, is_tuple=is_tuple))
    )
    places = cell.parts or [cell.structure.item] * len(values)
    for value, place in zip(values, places, strict=True):
        flow(value.cell, place)
    return _listed(frame, cell, values, places)


def _listed(frame: Frame, cell: Cell, values: Sequence[Value], places: Sequence[Cell]) -> Value:
    if not values:
        return empty(cell)
    kind = item_type(cell)
    typed = [Value(coerced(frame, value, place), place) for value, place in zip(values, places, strict=True)]
    codes = tuple(coerced(frame, each, Cell(Kind.ANY)) if kind is Simple.ANY else each.code for each in typed)
    array = ArrayLiteral(codes, type=Array(kind))
    if cell.is_array:
        return Value(array, cell)
    view = Cell(Kind.LIST, structure=cell.structure)
    return operation(
        "set.copy" if cell.kind is Kind.SET else "list.copy", cell, operation("array.as_list", view, array)
    )


def set_of(frame: Frame, values: Sequence[Value]) -> Value:
    cell = site(frame, Kind.SET)
    for value in values:
        flow(value.cell, cell.structure.item)
    return _listed(frame, cell, values, [cell.structure.item] * len(values))


def map_of(frame: Frame, pairs: Sequence[tuple[Value, Value]]) -> Value:
    cell = site(frame, Kind.MAP)
    if (
        pairs
        and all(type(value.constant) in (int, float) for _, value in pairs)
        and len({value.kind.is_integer for _, value in pairs}) > 1
    ):
        cell.structure.item.known.is_written = True  # a table of rates, some of them whole

    def fill() -> Value:
        made = frame.temporary("table", empty(cell))
        for key, value in pairs:
            put(frame, made, key, value)
        return made

    return frame.sequence(fill) if pairs else empty(cell)


def display(frame: Frame, node: ast.Dict) -> Value:
    pairs = list(zip(node.keys, node.values, strict=True))
    plain = list(itertools.takewhile(lambda pair: pair[0], pairs))
    made = map_of(frame, [(frame.value(key), frame.value(value)) for key, value in plain if key])

    def extend() -> Value:
        table = frame.temporary("merged", made)
        for key, value in pairs[len(plain) :]:
            if key:
                put(frame, table, frame.value(key), frame.value(value))
            else:
                frame.emit(Evaluate(frame.library("dict.update", table, frame.value(value)).code))
        return table

    return made if len(plain) == len(pairs) else frame.sequence(extend)


def field_of(table: Value, key: Value) -> Cell | None:
    """What a constant key holds, in a dictionary that is only ever given values under such keys."""
    if (fields := table.cell.fields) is None or not isinstance(key.constant, str):
        return None
    flow(key.cell, table.cell.structure.key)
    return fields.setdefault(key.constant, Cell(wide=True))


def put(frame: Frame, table: Value, key: Value, value: Value) -> None:
    structure = table.cell.structure
    if field := field_of(table, key):
        value = Value(stored(frame, value, field), field) if not value.is_none else value
        flow(value.cell, field)
        hold(table.cell, field)
        code = coerced(frame, value, structure.item)
    else:
        code = stored(frame, value, structure.item)
    result = Cell(structure.item.kind, nullable=True) if structure.item.kind.is_number else structure.item
    frame.emit(effect("map.put", result.type, table.code, stored(frame, key, structure.key), code))


def hold(table: Cell, field: Cell) -> None:
    """Fields of different types keep them, and the dictionary holds values of any type."""
    if field.is_pending:
        table.structure.item.known.nullable |= field.known.nullable
        return
    others = [each for each in (table.fields or {}).values() if not each.is_pending]
    is_alike = all(each.kind is field.kind and fits(each, field) and fits(field, each) for each in others)
    pour(field if is_alike else boxed(field), table.structure.item)


def add(frame: Frame, collection: Value, value: Value) -> None:
    collection.cell.structure.grows = True
    frame.emit(
        effect(
            "collection.add", Simple.BOOL, collection.code, stored(frame, value, items_of(collection.cell))
        )
    )


def bytes_of(frame: Frame, data: bytes) -> Value:
    made = sequence_of(frame, list(map(constant, data)), is_tuple=False)
    made.cell.structure.is_bytes = True
    flow(Cell(Kind.I64), made.cell.structure.item)
    return made


def fresh(frame: Frame, made: Value) -> Value:
    """A new list, which is copied to an array if it goes where arrays go."""
    cell = site(frame, Kind.LIST)
    if made.kind is not Kind.LIST:
        return made
    if made.cell.parts is not None or made.cell.structure.is_tuple:
        return made
    merge(items_of(cell), made.cell.structure.item)
    cell.structure.is_bytes |= made.cell.structure.is_bytes
    if not cell.is_array or made.cell.is_array:
        made.cell.structure.grows |= not cell.is_array
        return Value(made.code, cell)
    return Value(frame.library("operator.to_array", made).code, cell)


def gathered(frame: Frame, kind: Kind, fill: Callable[[Value], object]) -> Value:
    """A collection that a loop fills."""

    def build() -> Value:
        cell = site(frame, kind)
        cell.structure.grows = True
        made = frame.temporary("items" if kind is not Kind.MAP else "table", empty(cell))
        fill(made)
        return made

    return fresh(frame, frame.sequence(build))


def table(frame: Frame) -> Cell:
    """A list that is made at its full length, and so would be an array if it could."""
    cell = site(frame, Kind.LIST)
    cell.structure.wants_array = True
    return cell


def new_array(frame: Frame, cell: Cell, length: Value) -> Value:
    if length.cell.known.low < 0:
        length = frame.library("builtins.larger", length, constant(0))
    return Value(NewArray((as_kind(frame, length, Kind.I32).code,), type=cell.type), cell)


def repeated(frame: Frame, value: Value, length: Value) -> Value:
    """`[value] * length`."""
    cell = table(frame)
    item = Value(stored(frame, value, items_of(cell)), cell.structure.item)
    length.cell.hint(Kind.I64)
    if length.is_pending or cell.structure.item.is_pending:
        return frame.pending(cell=cell)
    if not cell.is_array:
        count = as_kind(frame, frame.library("builtins.larger", length, constant(0)), Kind.I32)
        return operation("list.copy", cell, operation("list.repeated", cell, count, item))
    if is_default(item):
        return new_array(frame, cell, length)
    return Value(frame.library("operator.filled", item, new_array(frame, cell, length)).code, cell)


def is_default(value: Value) -> bool:
    """Whether a new array is full of it."""
    return isinstance(value.code, Literal) and value.constant in (0, None) and value.kind is not Kind.BIG
