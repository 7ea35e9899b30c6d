"""Python's views of a dictionary are read-only, so a variable that changes one needs another kind."""

from dataclasses import replace

from codeferry.pivot.expressions import Assign, Expression, Local, Operation
from codeferry.pivot.operations import Effect, traits
from codeferry.pivot.statements import Block, Declare
from codeferry.pivot.traversal import Node, rewrite, walk

_VIEWS = ("map.keys", "map.values", "map.entries")


def with_live_views(body: Block) -> Block:
    operations = [node for node in walk(body) if isinstance(node, Operation)]
    if not any(each.name in _VIEWS for each in operations):
        return body
    changed = {_changed_by(each) for each in operations}

    def live(node: Node) -> Node:
        match node:
            case Declare(variable, Operation(name) as view) | Assign(variable, Operation(name) as view):
                if name in _VIEWS and isinstance(variable, Local) and variable in changed:
                    return replace(node, value=Operation("as.live", (view,), type=view.type))
        return node

    return rewrite(body, live)


def _changed_by(operation: Operation) -> Expression | None:
    is_change = (
        operation.name.startswith(("collection.", "iterator."))
        and traits(operation.name).effect is Effect.CHANGES
    )
    return operation.arguments[0] if is_change and isinstance(operation.arguments[0], Local) else None
