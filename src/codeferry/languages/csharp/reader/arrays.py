"""New arrays, whose elements start with their type's default value."""

from codeferry.languages.csharp.reader.constants import starts_by_itself, zero
from codeferry.languages.csharp.reader.scope import Scope
from codeferry.languages.reading.building import after, function, operation
from codeferry.pivot.expressions import Expression, NewArray
from codeferry.pivot.statements import Declare, Evaluate, Statement
from codeferry.pivot.types import I32, Array, Simple, Type


def blank(scope: Scope, sizes: list[Expression], kind: Type, element: int) -> Expression:
    if starts_by_itself(scope.catalogue, element) or not isinstance(kind, Array):
        return NewArray(tuple(sizes), type=kind)
    steps: list[Statement] = []
    size, *inner = (scope.saved(each, steps, "size") for each in sizes)
    item = blank(scope, inner, kind.element, element) if inner else zero(scope.catalogue, element)
    steps.append(Declare(array := scope.fresh("array", kind), NewArray((size,), type=kind)))
    with scope.nested():
        steps.append(
            Evaluate(
                operation("array.generate", Simple.VOID, array, function((scope.fresh("index", I32),), item))
            )
        )
    return after(steps, array)
