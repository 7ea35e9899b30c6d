"""Loops over ranges and over collections."""

from codeferry.languages.braces.code import braced
from codeferry.languages.braces.loops import counted_loop
from codeferry.languages.braces.statements import BraceStatements
from codeferry.languages.java.writer.expressions import Expressions
from codeferry.languages.java.writer.types import held, is_primitive
from codeferry.languages.planning.generics import plain
from codeferry.pivot.expressions import (
    Local,
    Operation,
)
from codeferry.pivot.statements import Declare, ForEach, ForRange
from codeferry.pivot.types import BIGINT, I64, Array, Builtin, Simple, Type


class Loops:
    def __init__(self, statements: BraceStatements, expressions: Expressions) -> None:
        self._statements, self._expressions, self._variables = statements, expressions, statements.variables

    def write(self, node: ForEach | ForRange) -> list[str]:
        if isinstance(node, ForEach):
            with self._variables.scope():
                return self._each(node)
        declared = held(node.variable.type)
        kind = I64 if declared == BIGINT else declared
        spelled, value = self._expressions.types.of(kind), self._expressions.value
        return counted_loop(self._statements, node, kind, spelled, value, needs_copy=kind != declared)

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


def _element(kind: Type) -> Type | None:
    match kind:
        case Array(element) | Builtin(_, (element,)):
            return element
    return Simple.ANY if kind is Simple.ANY or (isinstance(kind, Builtin) and not kind.arguments) else None
