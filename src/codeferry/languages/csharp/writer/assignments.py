"""Assignments, compound where they can be."""

from typing import TYPE_CHECKING

from codeferry.languages.braces.code import Binding, Code, called
from codeferry.languages.braces.operators import SIGNS, has_effect, is_target, unconverted
from codeferry.languages.csharp.writer.names import SUPPORT
from codeferry.languages.csharp.writer.types import TEXT, is_number
from codeferry.languages.planning.refusals import UnwritableError
from codeferry.pivot.expressions import Assign, Binary, Concatenate, Current, Literal
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import Float, Simple

if TYPE_CHECKING:
    from codeferry.languages.csharp.writer.expressions import Expressions


class Assignments:
    def __init__(self, expressions: "Expressions") -> None:
        self._expressions = expressions
        self.current = Code("", Simple.VOID)

    def write(self, node: Assign, *, unused: bool) -> Code:
        target, outer = self._expressions.emit(node.target), self.current
        self.current = target
        try:
            return self._compound(node, target, unused) or self._simple(node, target, unused)
        finally:
            self.current = outer

    def _simple(self, node: Assign, target: Code, unused: bool) -> Code:
        keeps_old = node.yields_old and not unused
        reads_target = keeps_old or any(isinstance(each, Current) for each in walk(node.value))
        if reads_target and has_effect(node.target):
            raise UnwritableError("the target of an assignment would be evaluated twice")
        value = self._expressions.value(node.value, target.type)
        stored = Code(f"{target.text} = {value.text}", target.type, Binding.ASSIGNMENT)
        return called(f"{SUPPORT}.Before", (target, stored), target.type) if keeps_old else stored

    def _compound(self, node: Assign, target: Code, unused: bool) -> Code | None:
        expressions, gives_new = self._expressions, unused or not node.yields_old
        match unconverted(node.value):
            case Concatenate((first, *rest)) as value if rest and isinstance(
                first, Current | type(node.target)
            ):
                if is_target(first, node) and target.type == TEXT and gives_new:
                    added = expressions.emit(
                        Concatenate(tuple(rest), type=value.type) if rest[1:] else rest[0]
                    )
                    return Code(f"{target.text} += {added.text}", TEXT, Binding.ASSIGNMENT)
            case Binary(operator, left, right) as value if is_target(left, node):
                is_native = is_number(target.type) or target.type is Simple.BOOL
                if not (is_native and expressions.arithmetic.is_plain(value)):
                    return None
                sign, kind = SIGNS[operator], expressions.types.held(value.type)
                is_step = sign in "+-" and isinstance(right, Literal) and right.value == 1
                if is_step and (kind == target.type or not isinstance(kind, Float)):
                    if unused or node.yields_old:
                        return Code(f"{target.text}{sign * 2}", target.type)
                    return Code(f"{sign * 2}{target.text}", target.type, Binding.PREFIX)
                if gives_new and kind == target.type:
                    operand = expressions.value(right, kind)
                    return Code(f"{target.text} {sign}= {operand.text}", kind, Binding.ASSIGNMENT)
        return None
