"""Rewordings of statements that a Python programmer would make, each of which keeps the behaviour."""

import ast
from collections.abc import Sequence

from codeferry.languages.python.writer import syntax
from codeferry.languages.python.writer.blocks import Remark
from codeferry.languages.python.writer.hot_loops import with_quick_indexes
from codeferry.languages.python.writer.variables import Variables

_LONGEST_IDIOM = 3


def tidied(statements: list[ast.stmt], variables: Variables) -> list[ast.stmt]:
    done: list[ast.stmt] = []
    for statement in statements:
        if isinstance(statement, ast.For | ast.While):
            statement.body = with_quick_indexes(statement.body, variables)
        done.append(_simpler(statement))
        done[-2:] = _with_remarks_ahead(done[-2:])
        _merge_last(done, variables)
    return done


def _merge_last(statements: list[ast.stmt], variables: Variables) -> None:
    """Comments among the statements of an idiom go before what replaces them."""
    code = [position for position, each in enumerate(statements) if not isinstance(each, Remark)]
    for length in range(2, min(len(code), _LONGEST_IDIOM) + 1) if code[-1:] == [len(statements) - 1] else ():
        if merged := _merged([statements[position] for position in code[-length:]], variables):
            remarks = [Remark(each.text) for each in statements[code[-length] :] if isinstance(each, Remark)]
            statements[code[-length] :] = [*remarks, merged]
            return


def assignment(target: ast.expr, value: ast.expr, *, augmented: bool) -> ast.stmt:
    if not (augmented and isinstance(target, ast.Name | ast.Attribute | ast.Subscript)):
        return ast.Assign([target], value)
    if isinstance(value, ast.BinOp) and syntax.same(target, value.left):
        return ast.AugAssign(target, value.op, value.right)
    if isinstance(value, ast.JoinedStr) and len(value.values) > 1:
        match value.values:
            case [ast.FormattedValue(first, -1, None), *rest] if syntax.same(target, first):
                return ast.AugAssign(target, ast.Add(), _as_text(rest))
    return ast.Assign([target], value)


def handler(caught: ast.expr, name: str, body: list[ast.stmt]) -> ast.ExceptHandler:
    match body:
        case [*before, ast.Raise(ast.Name(raised), None)] if raised == name and not _stores(before, name):
            body = [*before, ast.Raise(None, None)]
    is_used = any(name in syntax.names_in(statement) for statement in body)
    return ast.ExceptHandler(caught, name if is_used else None, body)


def says_no_type(value: ast.expr) -> bool:
    match value:
        case ast.List([]) | ast.Dict([]) | ast.Constant(None) | ast.Call(ast.Name("set" | "deque"), []):
            return True
    return False


def assigns(node: ast.AST) -> bool:
    return any(isinstance(each, ast.NamedExpr) for each in ast.walk(node))


def _as_text(parts: list[ast.expr]) -> ast.expr:
    match parts:
        case [ast.FormattedValue(value, -1, None)]:
            return syntax.call("str", value)
        case [ast.Constant() as text]:
            return text
    return ast.JoinedStr(parts)


def _stores(statements: Sequence[ast.stmt], name: str) -> bool:
    stored = (node for each in statements for node in ast.walk(each) if isinstance(node, ast.Assign))
    return any(name in syntax.names_in(each.targets[0]) for each in stored)


def _simpler(statement: ast.stmt) -> ast.stmt:
    match statement:
        case ast.If(outer, [ast.If(inner, body, [])], []):
            return ast.If(syntax.conjunction(outer, inner), body, [])
        case ast.If(test, [], [_, *_] as otherwise):
            return ast.If(syntax.as_test(syntax.negation(test)), otherwise, [])
        case ast.If(test, [ast.Return(ast.Constant(bool(first)))], [ast.Return(ast.Constant(bool(second)))]):
            return _returned(test, first) if first != second else statement
        case ast.If(test, body, [ast.If(other, again, otherwise)]) if _alike(body, again):
            return ast.If(syntax.disjunction(test, other), body, otherwise)
    return statement


def _with_remarks_ahead(statements: list[ast.stmt]) -> list[ast.stmt]:
    """A comment must not keep a test and two constant returns from becoming one return."""
    match statements:
        case [
            ast.If(test, [*remarks, ast.Return(ast.Constant(bool())) as early], []),
            ast.Return(ast.Constant(bool())) as late,
        ] if all(isinstance(each, Remark) for each in remarks):
            return [*remarks, ast.If(test, [early], []), late]
    return statements


def _alike(first: list[ast.stmt], second: list[ast.stmt]) -> bool:
    return len(first) == len(second) > 0 and all(map(syntax.same, first, second))


def _returned(test: ast.expr, when_true: bool) -> ast.stmt:
    if not when_true:
        return ast.Return(syntax.negation(test))
    return ast.Return(test if _is_truth_value(test) else syntax.call("bool", test))


def _is_truth_value(node: ast.expr) -> bool:
    match node:
        case ast.BoolOp(_, values):
            return all(map(_is_truth_value, values))
        case ast.Call(ast.Name("isinstance" | "all" | "any")):
            return True
    return syntax.is_boolean(node)


def _merged(statements: list[ast.stmt], variables: Variables) -> ast.stmt | None:
    match statements:
        case [
            ast.If(test, [ast.Return(ast.Constant(bool(first)))], []),
            ast.Return(ast.Constant(bool(second))),
        ]:
            return _returned(test, first) if first != second else None
        case [
            ast.Assign([ast.Name() as made], ast.List([]))
            | ast.AnnAssign(ast.Name() as made, _, ast.List([])),
            ast.For() as loop,
        ]:
            return _comprehension(made, loop)
        case [ast.Assign([ast.Name(made)], ast.ListComp() as value), ast.Return(ast.Name(returned))]:
            return ast.Return(value) if made == returned and variables.is_read(made, times=2) else None
        case [
            ast.Assign([ast.Name(counter)], start),
            ast.Assign([ast.Name(limit)], stop),
            ast.For(ast.Name(target), ast.Call(ast.Name("range"), [ast.Name(low), ast.Name(high)]), body),
        ] if counter == target == low and limit == high and counter not in syntax.names_in(stop):
            bounded = ast.For(ast.Name(counter), syntax.call("range", start, stop), body, [])
            return bounded if variables.is_read(limit, times=1) else None
        case [
            ast.Assign([ast.Name(spare)], first),
            ast.Assign([left], second),
            ast.Assign([right], ast.Name(held)),
        ]:
            is_swap = spare == held and _same_place(first, left) and _same_place(second, right)
            if (
                is_swap
                and syntax.is_plain(left)
                and syntax.is_plain(right)
                and variables.is_read(spare, times=1)
            ):
                return ast.Assign([ast.Tuple([left, right])], ast.Tuple([second, first]))
    return None


def _same_place(read: ast.expr, written: ast.expr) -> bool:
    """An index is checked only the first time that it is used."""
    match read, written:
        case ast.Subscript(array, ast.Call(ast.Name("checked"), [index])), ast.Subscript(other, again):
            return syntax.same(array, other) and syntax.same(index, again)
    return syntax.same(read, written)


def _comprehension(made: ast.Name, loop: ast.For) -> ast.stmt | None:
    body, tests = loop.body, []
    match body:
        case [ast.If(test, inner, [])]:
            body, tests = inner, [test]
    match body:
        case [ast.Expr(ast.Call(ast.Attribute(ast.Name(made.id), "append"), [item]))]:
            result = ast.ListComp(item, [ast.comprehension(loop.target, loop.iter, tests, 0)])
            if not assigns(result) and syntax.names_in(result).isdisjoint({made.id, "super"}):
                return ast.Assign([made], result)
    return None
