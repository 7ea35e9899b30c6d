"""Loops over ranges and over collections."""

from codeferry.languages.braces.code import Binding, Code, braced, infix
from codeferry.languages.braces.statements import BraceStatements
from codeferry.languages.java.writer.expressions import Expressions
from codeferry.languages.java.writer.types import held, is_primitive, plain
from codeferry.pivot.expressions import (
    Assign,
    Call,
    Expression,
    FieldAccess,
    Index,
    Invoke,
    Local,
    Operation,
)
from codeferry.pivot.passes.building import integer_constant
from codeferry.pivot.statements import Declare, ForEach, ForRange
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import BIGINT, I64, Array, Builtin, Simple, Type


class Loops:
    def __init__(self, statements: BraceStatements, expressions: Expressions) -> None:
        self._statements, self._expressions, self._variables = statements, expressions, statements.variables

    def write(self, node: ForEach | ForRange) -> list[str]:
        with self._variables.scope():
            return self._each(node) if isinstance(node, ForEach) else self._counted(node)

    def _each(self, node: ForEach) -> list[str]:
        items = self._expressions.emit(Operation("as.iterable", (node.items,), type=node.items.type))
        kind, given = held(node.variable.type), _element(held(node.items.type))
        is_direct = (
            given is None
            or plain(given) == plain(kind)
            or not (is_primitive(plain(kind)) or given is Simple.ANY)
        )
        element = kind if is_direct or given is None else given
        item = self._variables.declare(node.variable.name if is_direct else "<each>", element)
        first = (
            []
            if is_direct
            else [
                f"{self._statements.declaration(Declare(node.variable, Local('<each>', type=element)), ())};"
            ]
        )
        header = f"for ({self._expressions.types.of(element)} {item.text} : {items.text})"
        return braced(header, [*first, *self._statements.block(node.body)])

    def _counted(self, node: ForRange) -> list[str]:
        """A bound that the body might change is kept in a variable, and so is a counter that it assigns."""
        name, declared = node.variable.name, held(node.variable.type)
        kind = I64 if declared == BIGINT else declared
        changed = {
            each.target.name
            for each in walk(node.body)
            if isinstance(each, Assign) and isinstance(each.target, Local)
        }
        start, stop, stride = (
            self._expressions.value(each, kind) for each in (node.start, node.stop, node.stride)
        )
        is_own = name not in changed and kind == declared
        counter = self._variables.declare(name if is_own else "<index>", kind)
        kept = [f"{counter.text} = {start.text}"]
        if not _is_steady(node.stop, changed):
            stop = self._kept("end", stop, kind, kept)
        step = integer_constant(node.stride)
        if step is None and not _is_steady(node.stride, changed):
            stride = self._kept("step", stride, kind, kept)
        declared_first = f"{self._expressions.types.of(kind)} {', '.join(kept)}"
        header = (
            f"for ({declared_first}; {_test(counter, stop, stride, step)}; {_step(counter, stride, step)})"
        )
        first = (
            []
            if is_own
            else [f"{self._statements.declaration(Declare(node.variable, Local('<index>', type=kind)), ())};"]
        )
        return braced(header, [*first, *self._statements.block(node.body)])

    def _kept(self, wish: str, value: Code, kind: Type, declarations: list[str]) -> Code:
        variable = Code(self._variables.fresh(wish), kind)
        declarations.append(f"{variable.text} = {value.text}")
        return variable


def _test(counter: Code, stop: Code, stride: Code, step: int | None) -> str:
    up, down = (infix(counter, sign, stop, Simple.BOOL).text for sign in "<>")
    if step is None:
        return f"{stride.at(Binding.SHIFT)} > 0 ? {up} : {down}"
    if step > 0:
        return (
            f"{counter.text} <= {stop.text[:-4]}"
            if stop.binding is Binding.SUM and stop.text.endswith(" + 1")
            else up
        )
    return f"{counter.text} >= 0" if stop.text == "-1" else down


def _step(counter: Code, stride: Code, step: int | None) -> str:
    if step in (1, -1):
        return counter.text + ("++" if step == 1 else "--")
    return f"{counter.text} -= {-step}" if step and step < 0 else f"{counter.text} += {stride.text}"


def _is_steady(bound: Expression, changed: set[str]) -> bool:
    for node in walk(bound):
        if isinstance(node, Local) and node.name in changed:
            return False
        if isinstance(node, Operation) and node.name not in ("array.length", "text.length"):
            return False
        if isinstance(node, Assign | Call | FieldAccess | Index | Invoke):
            return False
    return True


def _element(kind: Type) -> Type | None:
    match kind:
        case Array(element) | Builtin(_, (element,)):
            return element
    return Simple.ANY if kind is Simple.ANY or (isinstance(kind, Builtin) and not kind.arguments) else None
