"""A loop over a range, as a `for` of three parts."""

from collections.abc import Callable

from codeferry.languages.braces.code import Binding, Code, braced, infix
from codeferry.languages.braces.statements import BraceStatements
from codeferry.languages.planning.captures import changed
from codeferry.pivot.expressions import Assign, Call, Expression, FieldAccess, Index, Invoke, Local, Operation
from codeferry.pivot.passes.building import integer_constant
from codeferry.pivot.statements import Declare, ForRange
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import Simple, Type

_INDEX = "<index>"


def counted_loop(
    statements: BraceStatements,
    node: ForRange,
    kind: Type,
    spelled: str,
    value: Callable[[Expression, Type], Code],
    *,
    needs_copy: bool = False,
) -> list[str]:
    """It counts in the type `kind`, which is `spelled` so. `value` writes an expression for such a place.

    A bound that the body might change is kept in a variable. The body gets a copy of the counter if it
    assigns that, or `needs_copy`.
    """
    variables, moving = statements.variables, changed(node.body)
    kept: dict[str, Code] = {}

    def keep(wish: str, code: Code) -> Code:
        name = variables.fresh(wish)
        kept[name] = code
        return Code(name, kind)

    with variables.scope():
        start, stop, stride = (value(each, kind) for each in (node.start, node.stop, node.stride))
        needs_copy = needs_copy or node.variable.name in moving
        counter = variables.declare(_INDEX if needs_copy else node.variable.name, kind)
        kept[counter.text], step = start, integer_constant(node.stride)
        if not _is_steady(node.stop, moving):
            stop = keep("end", stop)
        if step is None and not _is_steady(node.stride, moving):
            stride = keep("step", stride)
        first = ", ".join(f"{name} = {code.text}" for name, code in kept.items())
        header = (
            f"for ({spelled} {first}; {_test(counter, stop, stride, step)}; {_step(counter, stride, step)})"
        )
        copy = Declare(node.variable, Local(_INDEX, type=kind))
        copied = [f"{statements.declaration(copy, ())};"] if needs_copy else []
        return braced(header, [*copied, *statements.block(node.body)])


def _test(counter: Code, stop: Code, stride: Code, step: int | None) -> str:
    up, down = (infix(counter, sign, stop, Simple.BOOL).text for sign in "<>")
    if step is None:
        return f"{stride.at(Binding.SHIFT)} > 0 ? {up} : {down}"
    if step < 0:
        return f"{counter.text} >= 0" if stop.text == "-1" else down
    is_inclusive = stop.binding is Binding.SUM and stop.text.endswith(" + 1")
    return f"{counter.text} <= {stop.text.removesuffix(' + 1')}" if is_inclusive else up


def _step(counter: Code, stride: Code, step: int | None) -> str:
    if step in (1, -1):
        return counter.text + ("++" if step == 1 else "--")
    return f"{counter.text} -= {-step}" if step and step < 0 else f"{counter.text} += {stride.text}"


def _is_steady(bound: Expression, moving: set[str]) -> bool:
    return not any(
        (isinstance(node, Local) and node.name in moving)
        or (isinstance(node, Operation) and node.name not in ("array.length", "text.length"))
        or isinstance(node, Assign | Call | FieldAccess | Index | Invoke)
        for node in walk(bound)
    )
