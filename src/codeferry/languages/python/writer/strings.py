"""Joined text, as an f-string where that reads better."""

import ast
from collections.abc import Iterable, Iterator
from functools import reduce

from codeferry.languages.python.writer.printer import fits_in_f_string, show

_LONGEST_FIELD = 48


def concatenation(parts: Iterable[ast.expr]) -> ast.expr:
    flat = list(_merged(parts))
    fields = [part for part in flat if not isinstance(part, ast.Constant)]
    converts = any(_field(part).value is not part for part in fields)
    if not converts and len(fields) == len(flat):
        return _added(flat)
    pieces: list[ast.expr] = []
    run: list[ast.expr] = []
    for part in flat:
        if isinstance(part, ast.Constant) or _is_short(_field(part).value):
            run.append(part)
        else:
            pieces += [*_formatted(run), part]
            run = []
    return _added([*pieces, *_formatted(run)])


def _merged(parts: Iterable[ast.expr]) -> Iterator[ast.expr]:
    text = ""
    for part in parts:
        match part:
            case ast.Constant(str(more)):
                text += more
            case ast.Call(ast.Name("str"), [ast.Constant(int(number))]):
                text += str(number)
            case _:
                yield from [ast.Constant(text), part] if text else [part]
                text = ""
    yield from [ast.Constant(text)] if text else []


def _added(parts: list[ast.expr]) -> ast.expr:
    return reduce(lambda left, right: ast.BinOp(left, ast.Add(), right), parts) if parts else ast.Constant("")


def _formatted(run: list[ast.expr]) -> list[ast.expr]:
    if len(run) <= 1:
        return run
    return [ast.JoinedStr([part if isinstance(part, ast.Constant) else _field(part) for part in run])]


def _field(part: ast.expr) -> ast.FormattedValue:
    match part:
        case ast.Call(ast.Name("str"), [value], []):
            return ast.FormattedValue(value, -1, None)
        case ast.Call(ast.Name("format"), [value, ast.Constant(str()) as specification]):
            return ast.FormattedValue(value, -1, ast.JoinedStr([specification]))
    return ast.FormattedValue(part, -1, None)


def _is_short(value: ast.expr) -> bool:
    """The formatter cannot break an f-string, so a long expression stays outside it."""
    return fits_in_f_string(value) and len(show(value)) <= _LONGEST_FIELD
