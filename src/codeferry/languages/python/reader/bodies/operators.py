"""Binary operators, whatever their operands."""

import ast

from codeferry.languages.python.reader.bodies import containers, numbers, subscripts, texts
from codeferry.languages.python.reader.bodies.conversions import alike, constant
from codeferry.languages.python.reader.bodies.frames import Arguments, Frame, UntranslatableError, Value
from codeferry.languages.python.reader.bodies.invocations import invoke
from codeferry.languages.python.reader.inference.cells import Cell, Kind

_METHODS: dict[type[ast.operator], str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "truediv",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.Pow: "pow",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
}
_ON_SETS = {"sub": "difference", "and": "intersection", "or": "union", "xor": "symmetric_difference"}


def binary(frame: Frame, node: ast.BinOp) -> Value:
    match node:
        case ast.BinOp(ast.List([item]), ast.Mult(), length) | ast.BinOp(
            length, ast.Mult(), ast.List([item])
        ):
            return containers.repeated(frame, frame.value(item), subscripts.position(frame, length))
    left = frame.value(node.left)
    if isinstance(template := left.constant, str) and isinstance(node.op, ast.Mod):
        return frame.sequence(lambda: texts.percent(frame, template, _interpolated(frame, node.right)))
    if isinstance(node.op, ast.Mult) and _is_product(node.left):
        left = numbers.widened(frame, left) if frame.session.is_script else left
    return applied(frame, node.op, left, frame.value(node.right))


def applied(frame: Frame, sign: ast.operator, left: Value, right: Value) -> Value:
    if left.is_pending or right.is_pending:
        return _undecided(frame, sign, left, right)
    left, right = alike(frame, left, right)
    if left.kind.is_number and right.kind.is_number:
        return numbers.arithmetic(frame, sign, left, right)
    name = _METHODS.get(type(sign), "")
    if (owner := left.cell.known.owner) and (method := owner.method(f"__{name}__")):
        return invoke(frame, method, Arguments([right]), left)
    match name, left.kind, right.kind:
        case "add", Kind.TEXT, Kind.TEXT:
            return texts.concatenated(frame.library("operator.required", each) for each in (left, right))
        case "add", Kind.LIST, Kind.LIST:
            return frame.library("operator.joined", left, right)
        case "mul", Kind.TEXT | Kind.LIST, _ if right.kind.is_integer:
            return frame.library("operator.repeated", left, right)
        case "mul", _, Kind.TEXT | Kind.LIST if left.kind.is_integer:
            return frame.library("operator.repeated", right, left)
        case _, Kind.SET, Kind.SET if name in _ON_SETS:
            return frame.library(f"set.{_ON_SETS[name]}", left, right)
    raise UntranslatableError(f"the operator {name or 'shift'} on {left.code.type} and {right.code.type}")


def _undecided(frame: Frame, sign: ast.operator, left: Value, right: Value) -> Value:
    for one, other in ((left, right), (right, left)):
        if isinstance(sign, numbers.INTEGRAL):
            one.cell.hint(Kind.I64)
        elif other.kind in (Kind.TEXT, Kind.LIST):
            one.cell.hint(other.kind if isinstance(sign, ast.Add) else Kind.I64)
        elif other.kind is Kind.FLOAT or isinstance(sign, ast.Div):
            one.cell.hint(Kind.FLOAT)
        elif other.kind.is_number or not isinstance(sign, ast.Add):
            one.cell.hint(Kind.I32)
    is_float = Kind.FLOAT in (left.kind, right.kind) or isinstance(sign, ast.Div)
    return frame.pending(left, right, cell=Cell(Kind.FLOAT) if is_float else None)


def _is_product(node: ast.expr) -> bool:
    """Whether it already has two factors that vary, so that a third may outgrow 64 bits."""
    return (
        isinstance(node, ast.BinOp)
        and isinstance(node.op, ast.Mult)
        and not any(isinstance(each, ast.Constant) for each in (node.left, node.right))
    )


def _interpolated(frame: Frame, node: ast.expr) -> list[Value]:
    if isinstance(node, ast.Tuple):
        return [frame.value(each) for each in node.elts]
    value = frame.value(node)
    if not (value.cell.parts and value.cell.structure.is_tuple):
        return [value]
    row = frame.stable("row", value)
    return [subscripts.get(frame, row, constant(position)) for position in range(len(value.cell.parts))]
