"""An innermost loop that indexes by a remainder, as a shuffle does, would spend its time in helpers.

There the usual case is spelled out, and a helper is called only for the rest.
"""

import ast
from collections.abc import Iterator

from codeferry.languages.python.writer import syntax
from codeferry.languages.python.writer.variables import Variables
from codeferry.languages.python_syntax import expression_tree

_REMAINDERS = ("trunc_rem", "rem32", "rem64")


def with_quick_indexes(body: list[ast.stmt], variables: Variables) -> list[ast.stmt]:
    nodes = [node for statement in body for node in ast.walk(statement)]
    if any(isinstance(node, ast.For | ast.While) for node in nodes):
        return body
    remainders, indexes = set(), set()
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name(helper))) if helper in _REMAINDERS:
                remainders.add(name)
            case ast.Subscript(_, ast.Call(ast.Name("checked"), [ast.Name(name) as index]) as check):
                if name in remainders:
                    indexes.add(name)
                    node.slice = ast.IfExp(syntax.compare(index, ast.GtE(), ast.Constant(0)), index, check)
    return [each for statement in body for each in _spelled_out(statement, indexes, variables)]


def _spelled_out(statement: ast.stmt, indexes: set[str], variables: Variables) -> Iterator[ast.stmt]:
    match statement:
        case ast.Assign(
            [ast.Name(name) as index],
            ast.Call(ast.Name("rem32" | "rem64" as helper), [dividend, ast.Name(divisor)]),
        ) if name in indexes:
            total, limit = variables.fresh("total", "dividend"), int(helper.removeprefix("rem")) - 1
            usual = f"{total} % {divisor} if 0 <= {total} < 2**{limit} and {divisor} > 0"
            yield ast.Assign([ast.Name(total)], dividend)
            yield ast.Assign([index], expression_tree(f"{usual} else {helper}({total}, {divisor})"))
        case _:
            yield statement
