"""Python expressions as `ast` nodes: building them, and the rewordings that a person would make."""

import ast
from collections.abc import Iterable, Iterator, Sequence

_OPPOSITES: dict[type[ast.cmpop], type[ast.cmpop]] = {
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
}
_MIRRORS: dict[type[ast.cmpop], type[ast.cmpop]] = {
    ast.Lt: ast.Gt,
    ast.LtE: ast.GtE,
    ast.Gt: ast.Lt,
    ast.GtE: ast.LtE,
}
NONE = ast.Constant(None)


def name(dotted: str) -> ast.expr:
    first, *rest = dotted.split(".")
    node: ast.expr = ast.Name(first)
    for part in rest:
        node = ast.Attribute(node, part)
    return node


def call(function: str | ast.expr, *arguments: ast.expr) -> ast.Call:
    return ast.Call(name(function) if isinstance(function, str) else function, list(arguments), [])


def compare(left: ast.expr, operator: ast.cmpop, right: ast.expr) -> ast.expr:
    return ast.Compare(left, [operator], [right])


def one_or_tuple(items: Sequence[ast.expr]) -> ast.expr:
    return items[0] if len(items) == 1 else ast.Tuple(list(items))


def same(first: ast.AST, second: ast.AST) -> bool:
    return type(first) is type(second) and ast.dump(first) == ast.dump(second)


def is_plain(node: ast.expr) -> bool:
    """Whether evaluating it again, or not at all, makes no difference that matters."""
    match node:
        case ast.Name() | ast.Constant():
            return True
        case ast.Attribute(value) | ast.UnaryOp(operand=value) | ast.Call(ast.Name("len" | "ord"), [value]):
            return is_plain(value)
        case ast.Subscript(left, right) | ast.BinOp(left, _, right):
            return is_plain(left) and is_plain(right)
    return False


def names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def offset(node: ast.expr, amount: int) -> ast.expr:
    """`node + amount` for integers, with constants folded."""
    match node:
        case ast.Constant(int(value)):
            return ast.Constant(value + amount)
        case ast.BinOp(left, ast.Add(), ast.Constant(int(value))):
            return offset(left, amount + value)
        case ast.BinOp(left, ast.Sub(), ast.Constant(int(value))):
            return offset(left, amount - value)
    if amount == 0:
        return node
    return ast.BinOp(node, ast.Add() if amount > 0 else ast.Sub(), ast.Constant(abs(amount)))


def negation(node: ast.expr) -> ast.expr:
    """Order comparisons are left alone, since NaN makes a difference to them."""
    match node:
        case ast.Constant(bool(value)):
            return ast.Constant(not value)
        case ast.UnaryOp(ast.Not(), operand) if is_boolean(operand):
            return operand
        case ast.UnaryOp(ast.Not(), operand):
            return call("bool", operand)
        case ast.Call(ast.Name("bool"), [operand]):
            return ast.UnaryOp(ast.Not(), operand)
        case ast.Compare(left, [operator], [right]) if type(operator) in _OPPOSITES:
            return compare(left, _OPPOSITES[type(operator)](), right)
    return ast.UnaryOp(ast.Not(), node)


def is_boolean(node: ast.expr) -> bool:
    return isinstance(node, ast.Compare) or (isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not))


def as_test(node: ast.expr) -> ast.expr:
    """An expression where only its truth counts."""
    match node:
        case ast.Call(ast.Name("bool"), [operand]):
            return as_test(operand)
        case ast.BoolOp(operator, values):
            return ast.BoolOp(operator, [as_test(value) for value in values])
        case ast.UnaryOp(ast.Not(), operand):
            return ast.UnaryOp(ast.Not(), as_test(operand))
    return node


def conjunction(left: ast.expr, right: ast.expr) -> ast.expr:
    return _joined(ast.And(), left, right)


def disjunction(left: ast.expr, right: ast.expr) -> ast.expr:
    return _joined(ast.Or(), left, right)


def _joined(operator: ast.boolop, left: ast.expr, right: ast.expr) -> ast.expr:
    values = list(_operands(operator, left))
    for value in _operands(operator, right):
        merge = _chained if isinstance(operator, ast.And) else _either
        merged = merge(values[-1], value) or _membership(operator, values[-1], value)
        values[-1:] = [merged] if merged else [values[-1], value]
    return ast.BoolOp(operator, values) if len(values) > 1 else values[0]


def _operands(operator: ast.boolop, node: ast.expr) -> Iterable[ast.expr]:
    return node.values if isinstance(node, ast.BoolOp) and type(node.op) is type(operator) else [node]


def _chained(first: ast.expr, second: ast.expr) -> ast.expr | None:
    """`x >= 0 and x < n` is `0 <= x < n`."""
    for low, operator, middle in _ascending(first):
        for start, following, high in _ascending(second):
            if same(middle, start) and not isinstance(middle, ast.Constant):
                return ast.Compare(low, [operator, following], [middle, high])
            if same(high, low) and is_plain(start) and not isinstance(low, ast.Constant):
                return ast.Compare(start, [following, operator], [low, middle]) if _is_safe(start) else None
    return None


def _is_safe(node: ast.expr) -> bool:
    return isinstance(node, ast.Name | ast.Constant)


def _ascending(node: ast.expr) -> Iterator[tuple[ast.expr, ast.cmpop, ast.expr]]:
    match node:
        case ast.Compare(left, [ast.Lt() | ast.LtE() as operator], [right]) if is_plain(left):
            yield from [(left, operator, right)] if is_plain(right) else []
        case ast.Compare(left, [ast.Gt() | ast.GtE() as operator], [right]) if is_plain(left):
            yield from [(right, _MIRRORS[type(operator)](), left)] if is_plain(right) else []


def _either(first: ast.expr, second: ast.expr) -> ast.expr | None:
    """Two `isinstance` tests of one value are one."""
    match first, second:
        case ast.Call(ast.Name("isinstance"), [value, kinds]), ast.Call(
            ast.Name("isinstance"), [other, more]
        ):
            if is_plain(value) and same(value, other):
                return call("isinstance", value, ast.Tuple([*_items(kinds), *_items(more)]))
    return None


def _membership(operator: ast.boolop, first: ast.expr, second: ast.expr) -> ast.expr | None:
    """`c == "a" or c == "b"` is `c in ("a", "b")`."""
    equal, within = (ast.Eq, ast.In) if isinstance(operator, ast.Or) else (ast.NotEq, ast.NotIn)
    match first, second:
        case ast.Compare(value, [test], [known]), ast.Compare(other, [next_test], [ast.Constant() as more]):
            single = isinstance(test, equal) and isinstance(known, ast.Constant)
            several = isinstance(test, within) and isinstance(known, ast.Tuple)
            if (
                (single or several)
                and isinstance(next_test, equal)
                and is_plain(value)
                and same(value, other)
            ):
                return compare(value, within(), ast.Tuple([*_items(known), more]))
    return None


def _items(node: ast.expr) -> list[ast.expr]:
    return node.elts if isinstance(node, ast.Tuple) else [node]


def plainer(node: ast.Call) -> ast.expr:
    """A call that a library row wrote, in the way that a person would have."""
    match node:
        case ast.Call(ast.Name("list"), [ast.GeneratorExp(item, clauses)]):
            return ast.ListComp(item, [_over_keys(each) for each in clauses])
        case ast.Call(ast.Name("set"), [ast.GeneratorExp(item, clauses)]):
            return ast.SetComp(item, [_over_keys(each) for each in clauses])
        case ast.Call(ast.Name("list"), [ast.List() | ast.ListComp() as items]):
            return items
        case ast.Call(ast.Name("set"), [ast.List([_, *_] as items)]):
            return ast.Set(items)
        case ast.Call(ast.Name("min" | "max" as extreme), [_, _] as operands, []):
            return call(extreme, *(each for operand in operands for each in _operands_of(extreme, operand)))
    return node


def _over_keys(clause: ast.comprehension) -> ast.comprehension:
    match clause.iter:
        case ast.Call(ast.Attribute(mapping, "keys"), []):
            return ast.comprehension(clause.target, mapping, clause.ifs, 0)
    return clause


def _operands_of(function: str, node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.Call(ast.Name(called), [_, _, *_] as operands, []) if called == function:
            return operands
    return [node]


def parameters(names: Sequence[str], defaults: Sequence[ast.expr] = ()) -> ast.arguments:
    return ast.arguments([], [ast.arg(each) for each in names], None, [], [], None, list(defaults))
