"""A function that leaves nothing to the guesses which make usual code plainer."""

from dataclasses import replace

from codeferry.pivot.declarations import Function
from codeferry.pivot.expressions import Current, Expression, Literal, Operation
from codeferry.pivot.traversal import Node, rewrite
from codeferry.pivot.types import Text

_EMPTY = Literal("", type=Text())


def expecting_null_texts(function: Function) -> Function:
    """Any text that it spells out may be null, though nothing in the program suggests so."""

    def visit(node: Node) -> Node:
        match node:
            case Operation("value.text", (Expression(type=Text()) as text,)) if not isinstance(text, Current):
                return replace(node, name="value.text_or", arguments=(text, Literal("null", type=Text())))
            case Operation("collector.joining", (separator,)):
                return replace(node, name="collector.joining_between", arguments=(separator, _EMPTY, _EMPTY))
        return node

    return replace(function, body=rewrite(function.body or (), visit))
