"""Truth and comparisons."""

import ast
from functools import partial

from codeferry.languages.python.reader.bodies.conversions import (
    alike,
    as_kind,
    boolean,
    coerced,
    constant,
    is_null,
    joined,
    negation,
    operation,
    stored,
)
from codeferry.languages.python.reader.bodies.frames import Frame, Value
from codeferry.languages.python.reader.bodies.type_tests import implied
from codeferry.languages.python.reader.inference.cells import Cell, Kind
from codeferry.languages.python.reader.inference.flows import fits, flow
from codeferry.languages.python.reader.inference.guesses import MATCHED
from codeferry.pivot.expressions import (
    Compare,
    Comparison,
    Conditional,
    Expression,
    Literal,
)
from codeferry.pivot.types import Simple

_COMPARISONS: dict[type[ast.cmpop], tuple[Comparison, str]] = {
    ast.Eq: (Comparison.EQUAL, "__eq__"),
    ast.Lt: (Comparison.LESS, "__lt__"),
    ast.LtE: (Comparison.LESS_OR_EQUAL, "__le__"),
    ast.Gt: (Comparison.GREATER, "__gt__"),
    ast.GtE: (Comparison.GREATER_OR_EQUAL, "__ge__"),
}
_NEGATED: dict[type[ast.cmpop], ast.cmpop] = {ast.NotEq: ast.Eq(), ast.IsNot: ast.Is(), ast.NotIn: ast.In()}


def condition(frame: Frame, node: ast.expr) -> Expression:
    match node:
        case ast.UnaryOp(ast.Not(), operand):
            return negation(condition(frame, operand))
        case ast.BoolOp(sign, [first, *rest]):
            is_and, left = isinstance(sign, ast.And), condition(frame, first)
            shown = implied(frame, first, is_and)
            for operand in rest:
                if left == Literal(not is_and, type=Simple.BOOL):
                    break
                with frame.knowing(shown):
                    left = joined(left, condition(frame, operand), is_and=is_and)
                    shown = shown | implied(frame, operand, is_and)
            return left
    return truth(frame, frame.value(node))


def truth(frame: Frame, value: Value) -> Expression:
    if value.is_pending:
        value.cell.hint(Kind.BOOL)
        return frame.pending().code
    if isinstance(value.code, Literal):
        return constant(bool(value.constant)).code
    if value.code.type is Simple.BOOL:
        return value.code
    return frame.library("builtins.bool", value).code


def either(frame: Frame, node: ast.BoolOp) -> Value:
    """`and` and `or` give one of their operands."""
    first, *rest = node.values
    left = frame.value(first)
    shown = implied(frame, first, isinstance(node.op, ast.And))
    for operand in rest:
        with frame.knowing(shown):
            left = frame.sequence(partial(_one_of, frame, left, operand, isinstance(node.op, ast.And)))
            shown = shown | implied(frame, operand, isinstance(node.op, ast.And))
    return left


def _one_of(frame: Frame, left: Value, node: ast.expr, is_and: bool) -> Value:
    if isinstance(left.code, Literal):
        return frame.value(node) if bool(left.constant) == is_and else left
    right = frame.value(node)
    if left.is_pending or right.is_pending:
        for one, other in ((left, right), (right, left)):
            one.cell.hint(*([other.kind] if not other.cell.is_pending else []))
        return frame.pending(left, right)
    if Kind.BOOL in (left.kind, right.kind):  # mixed with a truth value, only its truth can be meant
        return boolean(joined(truth(frame, left), truth(frame, right), is_and=is_and))
    left = frame.stable("first", left)
    test = truth(frame, left)
    if is_and:
        return chosen(frame, test, right, left)
    return chosen(frame, test, Value(coerced(frame, left, left.cell.present()), left.cell.present()), right)


def chosen(frame: Frame, test: Expression, then: Value, otherwise: Value) -> Value:
    cell = frame.cell("choice")
    for each in (then, otherwise):
        flow(each.cell, cell)
    if cell.is_pending:
        return frame.pending(cell=cell)
    return Value(
        Conditional(test, stored(frame, then, cell), stored(frame, otherwise, cell), type=cell.type), cell
    )


def chain(frame: Frame, node: ast.Compare) -> Value:
    def link(left: Value, position: int) -> Value:
        sign, operand = node.ops[position], node.comparators[position]
        if position == len(node.ops) - 1:
            return _membership(frame, sign, left, operand) or compared(
                frame, sign, left, frame.value(operand)
            )
        left, right = frame.stable("left", left), frame.stable("middle", frame.value(operand))
        first = compared(frame, sign, left, right)
        return boolean(
            joined(first.code, frame.sequence(lambda: link(right, position + 1)).code, is_and=True)
        )

    return frame.sequence(lambda: link(frame.value(node.left), 0))


def _membership(frame: Frame, sign: ast.cmpop, item: Value, among: ast.expr) -> Value | None:
    """A test against a few values that are written out, or against a range."""
    if not isinstance(sign, ast.In | ast.NotIn):
        return None
    match among:
        case ast.Tuple(options) | ast.List(options) | ast.Set(options) if 0 < len(options) <= 6:
            item = frame.stable("item", item)
            tests = [compared(frame, ast.Eq(), item, frame.value(each)).code for each in options]
        case ast.Call(ast.Name("range"), [_] | [_, _] as bounds):
            item, values = frame.stable("item", item), [constant(0), *map(frame.value, bounds)]
            within = compared(frame, ast.LtE(), values[-2], item), compared(frame, ast.Lt(), item, values[-1])
            tests = [joined(within[0].code, within[1].code, is_and=True)]
        case _:
            return None
    found = tests[0]
    for test in tests[1:]:
        found = joined(found, test, is_and=False)
    return boolean(found if isinstance(sign, ast.In) else negation(found))


def compared(frame: Frame, sign: ast.cmpop, left: Value, right: Value) -> Value:
    if type(sign) in _NEGATED:
        return boolean(negation(compared(frame, _NEGATED[type(sign)], left, right).code))
    if isinstance(sign, ast.Is | ast.Eq) and (left.is_none or right.is_none):
        return _is_none(frame, right if left.is_none else left)
    if isinstance(sign, ast.In):
        return _contains(frame, left, right)
    if left.is_pending or right.is_pending:
        for one, other in ((left, right), (right, left)):
            if not other.cell.is_pending:
                one.cell.hint(Kind.I32 if other.kind in (Kind.I64, Kind.BIG, Kind.WHOLE) else other.kind)
            elif isinstance(sign, ast.Eq) and _are_of_two_sequences(one.node, other.node):
                one.cell.hint(MATCHED)
        return boolean(frame.pending().code)
    if isinstance(sign, ast.Is) and not left.kind.is_number and left.kind is not Kind.TEXT:
        return boolean(Compare(Comparison.SAME, left.code, right.code, type=Simple.BOOL))
    if isinstance(sign, ast.Is | ast.Eq):
        return _equal(frame, left, right)
    comparison, method = _COMPARISONS[type(sign)]
    left, right = alike(frame, left, right)
    if left.kind.is_number and right.kind.is_number:
        return _numbers(frame, comparison, left, right)
    if (owner := left.cell.known.owner) and owner.method(method):
        return frame.library(f"operator.{method.strip('_')}", left, right)
    return _numbers(frame, comparison, frame.library("operator.compare", left, right), constant(0))


def _are_of_two_sequences(one: ast.AST | None, other: ast.AST | None) -> bool:
    match one, other:
        case ast.Subscript(ast.Name(first)), ast.Subscript(ast.Name(second)):
            return first != second
    return False


def _numbers(frame: Frame, comparison: Comparison, left: Value, right: Value) -> Value:
    if left.is_pending:
        return boolean(left.code)
    if frame.in_prelude and comparison is Comparison.EQUAL and None not in (left.constant, right.constant):
        return constant(left.constant == right.constant)
    kind = max(left.kind, right.kind, Kind.BOOL if comparison is Comparison.EQUAL else Kind.I32)
    return boolean(
        Compare(
            comparison, as_kind(frame, left, kind).code, as_kind(frame, right, kind).code, type=Simple.BOOL
        )
    )


def _equal(frame: Frame, left: Value, right: Value) -> Value:
    both = (left, right)
    if left.kind.is_number and right.kind.is_number:
        if not any(each.cell.known.nullable for each in both):
            return _numbers(frame, Comparison.EQUAL, left, right)
        common = Cell(max(left.kind, right.kind), nullable=True)
    elif (
        left.kind is right.kind
        and left.kind.is_collection
        and fits(left.cell, right.cell) | fits(right.cell, left.cell)
    ):
        flow(left.cell.present(), right.cell.present())
        return frame.library("operator.equal_items", left, right)
    elif (owner := left.cell.known.owner) and owner.is_enum:
        return boolean(Compare(Comparison.SAME, left.code, right.code, type=Simple.BOOL))
    else:
        common = left.cell if left.kind is right.kind is Kind.TEXT else Cell(Kind.ANY)
    codes = [coerced(frame, each, common) for each in both]
    if common.kind is Kind.TEXT and not left.cell.known.nullable:
        return operation("text.equals", Cell(Kind.BOOL), *codes)
    return operation("value.equals", Cell(Kind.BOOL), *codes)


def _is_none(frame: Frame, value: Value) -> Value:
    if value.is_none:
        return constant(True)
    if (
        not frame.in_prelude
        and isinstance(value.node, ast.Name)
        and value.node.id in frame.instance.parameters
    ):
        flow(constant(None).cell, frame.instance.parameters[value.node.id])
    if value.is_pending:
        return boolean(frame.pending().code)
    if not value.cell.known.nullable and (
        value.kind.is_number or (frame.in_prelude and value.kind is not Kind.ANY)
    ):
        return constant(False)
    return boolean(is_null(value))


def _contains(frame: Frame, item: Value, container: Value) -> Value:
    if container.is_pending:
        container.cell.guess_item().hint(*([] if item.cell.is_pending else [item.kind]))
    elif item.is_pending:
        inner = container.cell
        if container.kind.is_collection:
            inner = inner.structure.key if container.kind is Kind.MAP else inner.structure.item
        item.cell.hint(*([] if inner.is_pending else [inner.kind]))
    if container.is_pending or item.is_pending:
        return boolean(frame.pending().code)
    return frame.sequence(
        lambda: frame.library(
            "operator.contains", frame.stable("item", item) if not container.is_simple else item, container
        )
    )
