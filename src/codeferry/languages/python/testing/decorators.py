"""pytest's marks. They travel as annotations of the function that they decorate."""

from collections.abc import Callable
from dataclasses import dataclass, field

from codeferry.pivot.declarations import Annotation, Function
from codeferry.pivot.expressions import Call, Expression, Local
from codeferry.pivot.testing import Rows, Test
from codeferry.pivot.types import Array, Builtin, Simple


@dataclass(frozen=True, slots=True)
class _Skip(Annotation):
    reason: str = ""


@dataclass(frozen=True, slots=True)
class _Parametrize(Annotation):
    rows: Rows = field(default_factory=Rows)


AUTOUSE = Annotation("pytest.fixture(autouse=True)")
ONCE = Annotation("functools.cache")


def marks_of(test: Test) -> tuple[Annotation, ...]:
    """A test that is switched off counts once, whatever its rows."""
    if test.skipped is not None:
        return (_Skip("pytest.mark.skip", reason=test.skipped),)
    return (_Parametrize("pytest.mark.parametrize", rows=test.rows),) if test.rows else ()


def decorators(function: Function, write: Callable[[Expression], str]) -> list[str]:
    """The lines above a function. `write` spells an expression as the function's own code would."""
    lines = []
    for mark in function.annotations:
        match mark:
            case _Skip(name, reason=reason):
                lines.append(f"@{name}(reason={reason!r})" if reason else f"@{name}")
            case _Parametrize(name, rows=rows):
                names = [write(Local(each.name, type=each.type)) for each in function.parameters]
                listed = names[0] if len(names) == 1 else tuple(names)
                lines.append(f"@{name}({listed!r}, {_values(function, rows, write)})")
            case _ if mark in (AUTOUSE, ONCE):
                lines.append(f"@{mark.name}")
    return lines


def _values(function: Function, rows: Rows, write: Callable[[Expression], str]) -> str:
    width = len(function.parameters)
    cells = [", ".join(map(write, row[:width])) for row in rows.constants]
    parts = [f"[{', '.join(row if width == 1 else f'({row})' for row in cells)}]"] if cells else []
    first = function.parameters[0].type
    takes_list = width == 1 and (
        isinstance(first, Array) or (isinstance(first, Builtin) and bool(first.arguments))
    )
    option = ", lists_are_rows=False" if takes_list else ""
    parts += [
        f"rows_from(lambda: {write(Call(each, type=Simple.ANY))}, {width}{option})" for each in rows.providers
    ]
    return " + ".join(parts)
