"""`^1` and `a..b`: plain numbers where they stand in brackets, and otherwise classes of the prelude."""

from codeferry.languages.csharp.reader.conversions import numeric
from codeferry.languages.csharp.reader.facts import Node
from codeferry.languages.csharp.reader.scope import Scope
from codeferry.languages.reading.building import FALSE, TRUE, number
from codeferry.languages.reading.prelude import PACKAGE
from codeferry.pivot.expressions import Binary, BinaryOperator, Call, Expression, FieldAccess, New
from codeferry.pivot.statements import Statement
from codeferry.pivot.types import I32, Declared

PLACE, _STRETCH = Declared(f"{PACKAGE}.Place"), Declared(f"{PACKAGE}.Stretch")


def is_range(scope: Scope, node: Node) -> bool:
    return scope.type_of(node) == _STRETCH


def offset(scope: Scope, node: Node, length: Expression) -> Expression:
    if node.kind == "Unary":
        return Binary(BinaryOperator.SUBTRACT, length, scope.value(node["Operand"]), type=I32)
    if node.kind == "Conversion":
        return numeric(scope.value(node["Operand"]), I32)
    return _offset_of(scope.value(node), length)


def bounds(
    scope: Scope, node: Node, length: Expression, steps: list[Statement]
) -> tuple[Expression, Expression]:
    if node.kind != "Range":
        whole = scope.saved(scope.value(node), steps, "range")
        first, last = (FieldAccess(f"{_STRETCH.name}.{each}", whole, type=PLACE) for each in ("Start", "End"))
        return _offset_of(first, length), _offset_of(last, length)
    start, stop = node.get("LeftOperand"), node.get("RightOperand")
    return offset(scope, start, length) if start else number(0), offset(
        scope, stop, length
    ) if stop else length


def place(value: Expression, *, from_end: bool) -> Expression:
    return New(
        f"{PLACE.name}.<init>(int,bool)", (numeric(value, I32), TRUE if from_end else FALSE), type=PLACE
    )


def _offset_of(kept: Expression, length: Expression) -> Expression:
    return Call(f"{PLACE.name}.GetOffset(int)", (length,), kept, type=I32)


def _range(scope: Scope, node: Node) -> Expression:
    given = (node.get("LeftOperand"), node.get("RightOperand"))
    ends = (
        scope.value(each) if each else place(number(0), from_end=bool(at)) for at, each in enumerate(given)
    )
    return New(f"{_STRETCH.name}.<init>(Place,Place)", tuple(ends), type=_STRETCH)


EXPRESSIONS = {"Range": _range}
