"""Where values go: each with the type of the parameter, variable or result that takes it."""

from collections.abc import Iterator

from codeferry.pivot.declarations import Function
from codeferry.pivot.expressions import ArrayLiteral, Assign, Call, Cast, Conditional, Expression, Lambda, New
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Declare, Return
from codeferry.pivot.traversal import Node, children
from codeferry.pivot.types import Array, Signature, Simple, Type

Flow = tuple[Expression, Type]


def flows_in(program: Program, function: Function) -> Iterator[Flow]:
    """What library operations take is left out."""
    for statement in function.body or ():
        yield from _within(program, statement, function.result)


def _within(program: Program, node: Node, result: Type) -> Iterator[Flow]:
    match node:
        case Declare(target, Expression() as value) | Assign(target, value):
            yield value, target.type
        case Return(Expression() as value):
            yield value, result
        case Call(callee, arguments) | New(callee, arguments) if callee in program.functions:
            parameters = program.functions[callee].parameters
            yield from zip(arguments, (each.type for each in parameters), strict=False)
        case ArrayLiteral(items, type=Array(element)):
            yield from ((each, element) for each in items)
        case Conditional(_, then, otherwise):
            yield from ((each, node.type) for each in (then, otherwise))
        case Cast(value):
            yield value, node.type
        case Lambda():
            result = node.type.result if isinstance(node.type, Signature) else Simple.UNKNOWN
    for child in children(node):
        yield from _within(program, child, result)
