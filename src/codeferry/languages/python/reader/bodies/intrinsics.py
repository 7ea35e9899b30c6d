"""The pivot's operations, which only the prelude may call, as `op.text.length`."""

from collections import abc

from codeferry.languages.python.reader.bodies import containers
from codeferry.languages.python.reader.bodies.conversions import (
    as_kind,
    coerced,
    constant,
    operation,
    stored,
)
from codeferry.languages.python.reader.bodies.frames import (
    Frame,
    UndecidedError,
    Value,
)
from codeferry.languages.python.reader.inference.cells import Cell, Kind, Structure
from codeferry.languages.python.reader.inference.flows import fits, merge
from codeferry.pivot.expressions import (
    Expression,
    Literal,
    Operation,
)
from codeferry.pivot.operations import Effect, traits
from codeferry.pivot.types import (
    BIGINT,
    F64,
    I32,
    I64,
    Array,
    Builtin,
    Int,
    Nullable,
    Signature,
    Simple,
    Text,
    Type,
    Variable,
)

_SCALARS: dict[Type, Kind] = {
    Simple.BOOL: Kind.BOOL,
    Simple.ANY: Kind.ANY,
    Builtin("position"): Kind.I32,
    I32: Kind.I32,
    I64: Kind.I64,
    BIGINT: Kind.BIG,
    F64: Kind.FLOAT,
    Text(): Kind.TEXT,
}
_COLLECTIONS = {
    "list": Kind.LIST,
    "set": Kind.SET,
    "deque": Kind.DEQUE,
    "map": Kind.MAP,
    "iterator": Kind.ITERATOR,
}
_ANY_WIDTH = (
    "math.min",
    "math.max",
    "math.abs",
    "int.compare",
    "int.text",
    "int.bit_length",
    "int.bit_count",
)


def apply(frame: Frame, name: str, values: abc.Sequence[Value]) -> Value:
    """An operation. Its type variables stand for what its first argument holds."""
    found = traits(name)
    signature = found.signature
    if any(value.is_pending for value in values):
        raise UndecidedError
    if name in _ANY_WIDTH:
        kind = max(Kind.I32, *(value.kind for value in values[: 1 if name == "int.text" else None]))
        codes = [as_kind(frame, value, kind).code for value in values[:1]] + [
            as_kind(frame, value, Kind.I32 if name == "int.text" else kind).code for value in values[1:]
        ]
        low = {"math.min": min, "math.max": max}.get(name, lambda _: 0)(
            [each.cell.known.low for each in values]
        )
        return operation(
            name,
            Cell(kind, low=low)
            if name.startswith("math")
            else _result(frame, signature.result, values, found.low),
            *codes,
        )
    changes = found.effect is Effect.CHANGES
    codes = [
        _argument(frame, value, kind, values[0], changes)
        for value, kind in zip(values, signature.parameters, strict=True)
    ]
    if name == "number.to_int":  # its width is an argument
        return operation(name, Cell(Kind.I64), *codes)
    if signature.result is Simple.VOID:
        return Value(Operation(name, tuple(codes), type=Simple.VOID), constant(None).cell)
    cell = _result(frame, signature.result, values, found.low)
    return frame.pending(cell=cell) if cell.is_pending else operation(name, cell, *codes)


def _held(variable: Variable, container: Value) -> Cell:
    if not (container.kind.is_collection or container.kind is Kind.ITERATOR):
        return container.cell
    return container.cell.structure.key if variable.name == "K" else containers.items_of(container.cell)


def _argument(frame: Frame, value: Value, kind: Type, first: Value, changes: bool) -> Expression:
    if isinstance(kind, Variable) and value is not first:
        place = _held(kind, first)
        if changes or place.is_pending:
            return stored(frame, value, place)
        return coerced(
            frame, value, place if fits(value.cell, place) and not value.is_none else Cell(Kind.ANY)
        )
    if isinstance(kind, Signature):
        structure = value.cell.structure
        structure.item.known.narrow = True
        for part in structure.parts or ():
            merge(part, containers.items_of(first.cell))
    if kind is Simple.ANY and value.kind is Kind.I32 and first.kind is Kind.LIBRARY:
        return value.code  # a group's number
    if kind in _SCALARS and not value.is_none:
        return coerced(frame, value, Cell(_SCALARS[kind]))
    if value.cell.is_array and isinstance(kind, Builtin):
        raise UndecidedError  # it was chosen for a list, which has since turned out to be an array
    if value is not first and value.kind.is_collection and first.kind.is_collection:
        merge(containers.items_of(first.cell), containers.items_of(value.cell))
        merge(first.cell.structure.key, value.cell.structure.key)
    if kind == Builtin("charset"):
        return (
            Literal(value.constant, type=kind)
            if value.constant
            else Operation("charset.named", (value.code,), type=kind)
        )
    return value.code


def _result(frame: Frame, kind: Type, values: abc.Sequence[Value], low: float | None) -> Cell:
    match kind:
        case Nullable(Variable() as inner) | (Variable() as inner):
            return _held(inner, values[0])
        case Nullable(inner):
            cell = _result(frame, inner, values, low)
            cell.known.nullable = True
            return cell
        case Array(Int(8)):
            return Cell(Kind.LIBRARY, library=kind)
        case Array(element):
            return Cell(
                Kind.LIST, structure=Structure(_result(frame, element, values, None), wants_array=True)
            )
        case Builtin("list" | "set" | "deque" | "map" | "collection" | "iterator" as name, arguments):
            cell = containers.site(frame, _COLLECTIONS.get(name, Kind.SET))
            cell.structure.grows = True
            for variable in (each for each in arguments if isinstance(each, Variable) and values):
                merge(
                    cell.structure.key if name == "map" and variable.name == "K" else cell.structure.item,
                    _held(variable, values[0]),
                )
            return cell
    return Cell(_SCALARS[kind], low=low) if kind in _SCALARS else Cell(Kind.LIBRARY, library=kind)
