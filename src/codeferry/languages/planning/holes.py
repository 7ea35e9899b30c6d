"""A function whose only fault is some unmapped library members, with a hole in the place of each."""

from dataclasses import replace

from codeferry.pivot.declarations import Function, FunctionKind
from codeferry.pivot.expressions import Literal, Operation, Unsupported
from codeferry.pivot.traversal import Node, rewrite, walk
from codeferry.pivot.types import Text


def with_holes(function: Function) -> Function | None:
    """Reaching a hole raises, as a function that was not migrated does."""
    missing = [node for node in walk(function.body or ()) if isinstance(node, Unsupported)]
    if not missing or not all(node.member for node in missing) or function.kind is FunctionKind.INITIALISER:
        return None

    def hole(node: Node) -> Node:
        if not isinstance(node, Unsupported):
            return node
        reason = Literal(f"{function.id}: no mapping for {node.member}", type=Text())
        return Operation("error.not_migrated", (reason,), type=node.type)

    return replace(function, body=rewrite(function.body or (), hole))
