"""Values whose type is known only when the code runs."""

from collections.abc import Collection

from codeferry.languages.python.reader.bodies.conversions import constant, is_null, joined, negation, viewed
from codeferry.languages.python.reader.bodies.frames import Frame, Value
from codeferry.languages.python.reader.inference.cells import Cell, Kind
from codeferry.languages.python.reader.inference.unions import alternative, kinds_of, numeric_kind
from codeferry.pivot.expressions import Expression, IsInstance
from codeferry.pivot.types import Builtin, Simple, Type

_NUMBERS = (Kind.BOOL, Kind.I64, Kind.BIG, Kind.FLOAT)
_GROUPS = {"INTEGER": _NUMBERS[:-1], "NUMBER": _NUMBERS}


def kinds_named(words: str) -> list[Kind]:
    return [kind for word in words.split() for kind in _GROUPS.get(word) or [Kind[word]]]


def holds(value: Value, kinds: Collection[Kind]) -> Expression:
    """Whether it is of one of the kinds just now. That is a constant wherever it can be."""
    if value.kind is not Kind.ANY:
        kind = {Kind.I32: Kind.I64, Kind.WHOLE: Kind.FLOAT}.get(value.kind, value.kind)
        is_present = negation(is_null(value)) if value.cell.known.nullable else constant(True).code
        return is_present if kind in kinds and not value.is_none else constant(False).code
    found = constant(False).code
    for kind in sorted(kinds_of(value.cell).intersection(kinds)):
        for tested in _run_time_types(alternative(value.cell, kind)):
            found = joined(found, IsInstance(value.code, tested, type=Simple.BOOL), is_and=False)
    return found


def only(frame: Frame, value: Value, kinds: Collection[Kind]) -> Value:
    """The value as the one of these kinds that it can be. If it can be several, it stays as it is."""
    possible = kinds_of(value.cell).intersection(kinds)
    if possible and all(each.is_number for each in possible) and (kind := numeric_kind(value.cell)):
        return viewed(frame, value, kind)
    return viewed(frame, value, possible.pop()) if len(possible) == 1 else value


def operands(frame: Frame, left: Value, right: Value, alike: Collection[Kind]) -> tuple[Value, Value]:
    """For an operator that takes two numbers, or two values of one of the kinds in `alike`."""
    ours, theirs = kinds_of(left.cell), kinds_of(right.cell)
    shared = ours.intersection(theirs, alike)
    if not (any(each.is_number for each in ours) and any(each.is_number for each in theirs)):
        return only(frame, left, shared), only(frame, right, shared)
    if shared:
        return left, right
    if Kind.FLOAT in (left.kind, right.kind):
        return viewed(frame, left, Kind.FLOAT), viewed(frame, right, Kind.FLOAT)
    return only(frame, left, _NUMBERS), only(frame, right, _NUMBERS)


def _run_time_types(tested: Cell) -> list[Type]:
    """A caller in another language may well pass a narrower integer."""
    if tested.kind.is_number:
        kinds = [Kind.I32, Kind.I64] if tested.kind is Kind.I64 else [tested.kind]
        return [Cell(kind, nullable=True).type for kind in kinds]
    if isinstance(kind := tested.type, Builtin) and tested.kind is Kind.MAP:
        return [Builtin("map", kind.arguments)]
    return [] if tested.kind is Kind.ANY else [kind]
