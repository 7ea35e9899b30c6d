"""Which boxed values must remember their type, because the program tests for it.

Python has one `int`, one `float` and one `str`. Such a value gets a subclass for as long as it is boxed.
"""

from collections.abc import Iterator

from codeferry.pivot.declarations import Function, Role
from codeferry.pivot.expressions import Assign, Conditional, Expression, IsInstance
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Declare, Return
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import BIGINT, F32, F64, I8, I16, I32, I64, Char, Nullable, Simple, Text, Type

# The type that a bare Python value stands for, with the others that share its class.
_FAMILIES: dict[Type, tuple[Type, ...]] = {I32: (I8, I16, I64, BIGINT), F64: (F32,), Text(): (Char(),)}


class Boxes:
    def __init__(self, program: Program) -> None:
        own = [each for each in program.functions.values() if program.module_of[each.id].role is Role.SOURCE]
        nodes = (node for function in own for node in walk(function.body or ()))
        tested = {_plain(node.tested) for node in nodes if isinstance(node, IsInstance)}
        mixed = {_plain(each.type) for function in own for each in _kept_as_anything(function)}
        self.marked = {
            kind
            for usual, others in _FAMILIES.items()
            for kind in others
            if kind in tested or (usual in tested and kind in mixed)
        }

    def needs_exact_test(self, tested: Type) -> bool:
        kind = _plain(tested)
        return kind in self.marked or not self.marked.isdisjoint(_FAMILIES.get(kind, ()))


def _kept_as_anything(function: Function) -> Iterator[Expression]:
    for node in walk(function.body or ()):
        match node:
            case Return(Expression() as value) if function.result is Simple.ANY:
                yield value
            case Declare(target, Expression() as value) | Assign(target, value) if target.type is Simple.ANY:
                yield value
            case Conditional(_, then, otherwise, type=Simple.ANY):
                yield from (then, otherwise)


def _plain(kind: Type) -> Type:
    return kind.inner if isinstance(kind, Nullable) else kind
