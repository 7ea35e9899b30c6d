"""The right-hand side of a reading row, which says in the pivot what a library member means.

| formula | meaning |
|---|---|
| `text.length` | that operation, on all the arguments in order |
| `text.pad($0, 8, ' ')` | calls nest, and `$0` is the receiver, or else the first argument |
| `Searches.binary($0, $1)` | a static function of the prelude |
| `i64($0)`, `text($0)` | a conversion, by the name of its type |
| `$0 + 1`, `$0 >= 0`, `not $0` | the operators of the pivot |
| `$0`, `2147483647`, `true`, `null` | an argument, or a constant |
"""

import ast
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

from codeferry.pivot.expressions import (
    Binary,
    BinaryOperator,
    Call,
    Compare,
    Comparison,
    Convert,
    Expression,
    Literal,
    Operation,
    Unary,
    UnaryOperator,
)
from codeferry.pivot.operations import POSITION, traits
from codeferry.pivot.operations.type_names import parse_type
from codeferry.pivot.types import F64, I32, Char, Float, Int, Nullable, Simple, Text, Type

_CONSTANTS = {"true": True, "false": False, "null": None, "inf": float("inf"), "nan": float("nan")}
_LITERAL_TYPES: dict[type, Type] = {bool: Simple.BOOL, int: I32, float: F64, str: Text()}
_BINARY: dict[type[ast.operator], BinaryOperator] = {
    ast.Add: BinaryOperator.ADD,
    ast.Sub: BinaryOperator.SUBTRACT,
    ast.Mult: BinaryOperator.MULTIPLY,
    ast.FloorDiv: BinaryOperator.FLOORING_DIVIDE,
    ast.Mod: BinaryOperator.MODULO,
    ast.BitAnd: BinaryOperator.AND,
    ast.BitOr: BinaryOperator.OR,
    ast.BitXor: BinaryOperator.XOR,
}
_COMPARISONS: dict[type[ast.cmpop], Comparison] = {
    ast.Eq: Comparison.EQUAL,
    ast.NotEq: Comparison.NOT_EQUAL,
    ast.Is: Comparison.SAME,
    ast.IsNot: Comparison.NOT_SAME,
    ast.Lt: Comparison.LESS,
    ast.LtE: Comparison.LESS_OR_EQUAL,
    ast.Gt: Comparison.GREATER,
    ast.GtE: Comparison.GREATER_OR_EQUAL,
}


@cache
def parse_formula(formula: str) -> ast.expr:
    return ast.parse(formula.replace("$", "_"), mode="eval").body


@dataclass(frozen=True)
class Formulas:
    """`text` is the language's own conversion to text; `prelude` finds a function's id by name and arity."""

    text: Callable[[Expression], Expression]
    prelude: Callable[[str, int], str]

    def apply(self, formula: str, arguments: tuple[Expression, ...], result: Type) -> Expression:
        """Raises `SyntaxError`, `ValueError` or `LookupError` if the formula is at fault."""
        node = parse_formula(formula)
        if isinstance(node, ast.Attribute):
            return self._call(ast.unparse(node), arguments, result)
        return converted(self._evaluate(node, arguments, result), result)

    def _evaluate(
        self, node: ast.expr, arguments: tuple[Expression, ...], result: Type | None = None
    ) -> Expression:
        match node:
            case ast.Name(name) if name.startswith("_"):
                return arguments[int(name[1:])]
            case ast.Name(name):
                return _literal(_CONSTANTS[name], result)
            case ast.Constant(bool() | int() | float() | str() as value):
                return _literal(value, result)
            case ast.UnaryOp(ast.USub(), operand):
                return _negated(self._evaluate(operand, arguments, result))
            case ast.UnaryOp(ast.Not() | ast.Invert() as operator, operand):
                inner = _unboxed(self._evaluate(operand, arguments))
                kind = UnaryOperator.NOT if isinstance(operator, ast.Not) else UnaryOperator.INVERT
                return Unary(kind, inner, type=inner.type)
            case ast.BinOp(left, operator, right):
                first = _unboxed(self._evaluate(left, arguments))
                second = converted(self._evaluate(right, arguments), first.type)
                return Binary(_BINARY[type(operator)], first, second, type=first.type)
            case ast.Compare(left, [comparison], [right]):
                first, second = self._evaluate(left, arguments), self._evaluate(right, arguments)
                second = converted(second, first.type)
                return Compare(_COMPARISONS[type(comparison)], first, second, type=Simple.BOOL)
            case ast.Call(ast.Name("text"), [operand]):
                return self.text(self._evaluate(operand, arguments))
            case ast.Call(ast.Name(name), [operand]):
                return converted(self._evaluate(operand, arguments), parse_type(name))
            case ast.Call(function, operands):
                values = tuple(self._evaluate(operand, arguments) for operand in operands)
                return self._call(ast.unparse(function), values, result)
        raise ValueError(f"{ast.unparse(node)} is not part of a formula")

    def _call(self, name: str, arguments: tuple[Expression, ...], result: Type | None) -> Expression:
        if name[0].isupper():
            return Call(self.prelude(name, len(arguments)), arguments, type=result or Simple.UNKNOWN)
        signature = traits(name).signature
        # A boxed receiver goes to an operation on plain numbers as a plain number.
        if signature.parameters and arguments and _is_scalar(signature.parameters[0]):
            arguments = tuple(map(_unboxed, arguments))
        declared = I32 if signature.result == POSITION else signature.result
        return Operation(name, arguments, type=result or declared)


def converted(value: Expression, target: Type) -> Expression:
    """Between numbers, characters and their nullable forms. Any other value stays as it is."""
    source, wanted = plain(value.type), plain(target)
    if value.type == target or not (_is_scalar(source) and _is_scalar(wanted)):
        return value
    if source == wanted:
        return Convert(value, type=target)
    if isinstance(value, Literal) and isinstance(source, Int) and _widens(source, wanted):
        return converted(replace(value, type=wanted), target)
    return converted(Convert(_unboxed(value), type=wanted), target)


def plain(kind: Type) -> Type:
    return kind.inner if isinstance(kind, Nullable) else kind


def _widens(source: Int, target: Type) -> bool:
    return isinstance(target, Int) and source.bits is not None and (target.bits or 64) >= source.bits


def _is_scalar(kind: Type) -> bool:
    return isinstance(kind, Int | Float | Char) or kind is Simple.BOOL


def _unboxed(value: Expression) -> Expression:
    return converted(value, plain(value.type))


def _negated(value: Expression) -> Expression:
    if isinstance(value, Literal) and isinstance(value.value, int | float):
        return replace(value, value=-value.value)
    return Unary(UnaryOperator.NEGATE, value, type=value.type)


def _literal(value: bool | int | float | str | None, result: Type | None) -> Literal:
    natural = _LITERAL_TYPES.get(type(value), Simple.NULL)
    return Literal(value, type=natural if result is None else plain(result))
