"""Reading and writing the items of collections."""

import ast
from typing import Any

from codeferry.languages.python.reader.bodies import containers, dynamic, names, numbers
from codeferry.languages.python.reader.bodies.conversions import (
    as_kind,
    coerced,
    constant,
    effect,
    operation,
    stored,
)
from codeferry.languages.python.reader.bodies.frames import Frame, UntranslatableError, Value
from codeferry.languages.python.reader.inference.cells import Cell, Kind, Use
from codeferry.languages.python.reader.inference.flows import boxed
from codeferry.languages.python.reader.inference.unions import kinds_of
from codeferry.pivot.expressions import Assign, Cast, Index, Literal
from codeferry.pivot.statements import Evaluate
from codeferry.pivot.types import Simple


def length(value: Value) -> Value:
    return operation("array.length" if value.cell.is_array else "list.size", Cell(Kind.I32, low=0), value)


def subscript(frame: Frame, node: ast.Subscript) -> Value:
    container = frame.value(node.value)
    if isinstance(node.slice, ast.Slice):
        if container.is_pending:
            container.cell.guess_item()
            container.cell.hint(Use.SLICED)
        bounds = slice_bounds(frame, node.slice)
        if (owner := container.cell.known.owner) and owner.method("__getitem__"):
            return frame.library("operator.item", container, frame.library("builtins.slice", *bounds))
        if container.cell.parts and all(isinstance(each.code, Literal) for each in bounds):
            return frame.sequence(lambda: _some_parts(frame, frame.stable("row", container), bounds))
        return (
            frame.pending(container)
            if container.is_pending
            else frame.library("operator.sliced", container, *bounds)
        )
    return frame.sequence(lambda: get(frame, container, key(frame, container, node.slice)))


def _some_parts(frame: Frame, row: Value, bounds: list[Value]) -> Value:
    given: list[Any] = [each.constant for each in bounds]
    positions = range(len(row.cell.parts or ()))[slice(*given)]
    parts = [_part(frame, row, each) for each in positions]
    return containers.sequence_of(frame, parts, is_tuple=row.cell.structure.is_tuple)


def slice_bounds(frame: Frame, node: ast.Slice) -> list[Value]:
    return [frame.value(each) if each else constant(None) for each in (node.lower, node.upper, node.step)]


def key(frame: Frame, container: Value, node: ast.expr) -> Value:
    return position(frame, node) if container.kind in (Kind.LIST, Kind.TEXT) else frame.value(node)


def position(frame: Frame, node: ast.expr) -> Value:
    """An index. What goes into it by adding needs no more than 32 bits."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
        left, right = position(frame, node.left), position(frame, node.right)
        if not (left.kind.is_number and right.kind.is_number):
            for each in (left, right):
                each.cell.hint(Kind.I64)
            return frame.pending(left, right) if left.is_pending or right.is_pending else frame.value(node)
        result = numbers.arithmetic(frame, node.op, left, right, is_position=True)
        frame.session.widths[node] = 32 if result.kind is Kind.I32 else 64
        return Value(result.code, result.cell, node)
    if isinstance(node, ast.Name) and not names.reference(frame, node) and not frame.in_prelude:
        cell = names.variable(frame, node).cell
        is_local = node.id not in frame.scoped and frame.session.is_bare
        if (cell in frame.counters or is_local) and cell.kind in (Kind.I32, Kind.I64):
            cell.known.narrow = True
    return frame.value(node)


def get(frame: Frame, container: Value, index: Value) -> Value:
    if container.is_pending:
        return frame.pending(cell=_guess(frame, container, index))
    container = _indexed(frame, container, index)
    if field := containers.field_of(container, index):
        return _field(frame, container, index, field)
    if container.kind is not Kind.LIST or index.kind is Kind.OBJECT:
        index.cell.hint(*([Kind.I64] if container.kind in (Kind.TEXT, Kind.DEQUE) else []))
        if container.kind is Kind.MAP and not (key_cell := container.cell.structure.key).is_pending:
            index.cell.hint(key_cell.kind)
        if index.is_pending and container.kind in (Kind.MAP, Kind.TEXT):
            return frame.pending(
                cell=container.cell.structure.item if container.kind is Kind.MAP else Cell(Kind.TEXT)
            )
        return frame.library("operator.item", container, index)
    parts, number = container.cell.parts, index.constant
    if parts and isinstance(number, int) and -len(parts) <= number < len(parts):
        return _part(frame, container, number % len(parts))
    cell = containers.items_of(container.cell)
    index.cell.hint(Kind.I64)
    if index.is_pending or cell.is_pending:
        return frame.pending(cell=cell)
    container, index = _from_start(frame, container, index)
    if container.cell.is_array:
        return Value(Index(container.code, index.code, type=cell.type), cell)
    return operation("list.get", cell, container, index)


def _indexed(frame: Frame, container: Value, index: Value) -> Value:
    is_position = index.is_pending or any(each.is_integer for each in kinds_of(index.cell))
    return dynamic.only(frame, container, (Kind.MAP, Kind.LIST, Kind.TEXT) if is_position else (Kind.MAP,))


def _field(frame: Frame, table: Value, name: Value, field: Cell) -> Value:
    if field.is_pending:
        return frame.pending(cell=field)
    containers.hold(table.cell, field)
    item = frame.library("operator.item", table, name)
    return Value(coerced(frame, item, field), field) if item.kind is Kind.ANY else item


def put(frame: Frame, container: Value, index: Value, value: Value) -> None:
    container = dynamic.only(frame, _indexed(frame, container, index), (Kind.MAP, Kind.LIST))
    if container.is_pending:
        item = _guess(frame, container, index)
        item.hint(Kind.ANY, *([] if value.cell.is_pending else [value.kind]))  # so not a character of a text
        frame.emit(Evaluate(frame.pending().code))
    elif container.kind is Kind.MAP:
        containers.put(frame, container, index, value)
    elif container.kind is Kind.LIST:
        _put_in_list(frame, container, index, value)
    elif container.kind in (Kind.OBJECT, Kind.ANY):
        frame.emit(Evaluate(frame.library("operator.set_item", container, index, value).code))
    else:
        raise UntranslatableError(f"assigning to an item of {container.code.type}")


def _put_in_list(frame: Frame, container: Value, index: Value, value: Value) -> None:
    parts, number = container.cell.parts, index.constant
    is_part = parts and isinstance(number, int) and -len(parts) <= number < len(parts)
    cell = (
        parts[number]
        if parts and isinstance(number, int) and is_part
        else containers.items_of(container.cell)
    )
    code = stored(frame, value, cell)
    index.cell.hint(Kind.I64)
    if index.is_pending:
        frame.emit(Evaluate(index.code))
        return
    if containers.item_type(container.cell) is Simple.ANY:
        code = coerced(frame, Value(code, cell), Cell(Kind.ANY))
    container, index = _from_start(frame, container, index)
    if container.cell.is_array:
        frame.emit(Evaluate(Assign(Index(container.code, index.code, type=cell.type), code, type=cell.type)))
    else:
        frame.emit(effect("list.set", containers.item_type(container.cell), container.code, index.code, code))


def _part(frame: Frame, container: Value, number: int) -> Value:
    cell = (container.cell.parts or [])[number]
    if cell.is_pending:
        return frame.pending(cell=cell)
    is_mixed = containers.item_type(container.cell) != cell.type
    held, index = Cell(Kind.ANY) if is_mixed else cell, constant(number)
    item = (
        Value(Index(container.code, index.code, type=held.type), held)
        if container.cell.is_array
        else operation("list.get", held, container, index)
    )
    if not is_mixed:
        return item
    if cell.kind > Kind.BOOL and cell.kind.is_number and not cell.known.nullable:
        return Value(coerced(frame, Value(item.code, boxed(cell)), cell), cell)  # a caller may pass any width
    box = Cell(cell.kind, nullable=True) if cell.kind.is_number else cell
    return Value(coerced(frame, Value(Cast(item.code, type=box.type), box), cell), cell)


def _from_start(frame: Frame, container: Value, index: Value) -> tuple[Value, Value]:
    """A negative index counts from the end."""
    if not index.kind.is_number and index.kind is not Kind.ANY:
        raise UntranslatableError(f"{index.code.type} as an index")
    index = as_kind(frame, index, Kind.I32)
    if index.cell.known.low >= 0 or (frame.in_prelude and index.constant is None):
        return container, index
    container = frame.stable("row", container)
    if isinstance(number := index.constant, int):
        return container, numbers.arithmetic(
            frame, ast.Sub(), length(container), constant(-number), is_position=True
        )
    return container, frame.library("operator.wrapped", index, length(container))


def _guess(frame: Frame, container: Value, index: Value) -> Cell:
    if index.kind in (Kind.TEXT, Kind.LIST):
        container.cell.hint(Kind.MAP)
    elif container.kind is Kind.UNKNOWN:
        index.cell.hint(Kind.I64 if frame.session.is_bare else Kind.I32)  # it may yet be a dictionary
    return container.cell.guess_item()
