"""The rows of parameterised tests."""

import ast
import itertools
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

Row: TypeAlias = dict[str, ast.expr]
_PLAIN = ({"str"}, {"str", "NoneType"}, {"int"}, {"float"}, {"bool"})


def written_rows(marks: Iterable[ast.expr], constants: Mapping[str, ast.expr]) -> list[Row] | None:
    """All the combinations of a test's tables. Nothing if one of them is computed."""
    calls = (each for each in marks if isinstance(each, ast.Call) and is_table(each))
    tables = [_table(each, constants) for each in calls]
    if None in tables:
        return None
    combinations = itertools.product(*(each or [] for each in tables))
    return [{name: value for row in rows for name, value in row.items()} for rows in combinations]


def is_table(mark: ast.expr) -> bool:
    return isinstance(mark, ast.Call) and ast.unparse(mark.func).endswith("parametrize")


def plain_columns(rows: Sequence[Row]) -> dict[str, str] | None:
    """Each column's type, if each has constants of one simple type. Such rows can stay rows."""
    try:
        columns = {name: [ast.literal_eval(row[name]) for row in rows] for name in rows[0]}
    except (ValueError, KeyError, TypeError):
        return None
    kinds = {name: {type(each).__name__ for each in values} for name, values in columns.items()}
    numbers = (each for values in columns.values() for each in values if isinstance(each, int))
    is_plain = all(each in _PLAIN for each in kinds.values()) and all(
        each.bit_length() < 64 for each in numbers
    )
    return (
        {name: " | ".join(sorted(each)).replace("NoneType", "None") for name, each in kinds.items()}
        if is_plain
        else None
    )


def _table(mark: ast.Call, constants: Mapping[str, ast.expr]) -> list[Row] | None:
    if len(mark.args) < 2 or any(each.arg == "indirect" for each in mark.keywords):
        return None
    listed, rows = _items(mark.args[0], constants), _items(mark.args[1], constants)
    words = [str(getattr(each, "value", "")) for each in listed or mark.args[:1]]
    names = " ".join(words).replace(",", " ").split()
    cells = [_cells(row, constants, is_lone=len(names) == 1 and not listed) for row in rows or ()]
    if rows is None or any(each is None or len(each) != len(names) for each in cells):
        return None
    return [dict(zip(names, each or (), strict=True)) for each in cells]


def _cells(row: ast.expr, constants: Mapping[str, ast.expr], *, is_lone: bool) -> list[ast.expr] | None:
    if isinstance(row, ast.Call) and ast.unparse(row.func) == "pytest.param":
        return row.args
    return [row] if is_lone else _items(row, constants)


def _items(node: ast.expr, constants: Mapping[str, ast.expr]) -> list[ast.expr] | None:
    match node:
        case ast.List(items) | ast.Tuple(items) if not any(isinstance(each, ast.Starred) for each in items):
            return items
        case ast.Name(name) if name in constants:
            return _items(constants[name], {key: value for key, value in constants.items() if key != name})
        case ast.BinOp(left, ast.Add(), right):
            first, second = _items(left, constants), _items(right, constants)
            return None if first is None or second is None else first + second
    return None
