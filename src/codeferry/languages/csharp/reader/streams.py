"""LINQ is read as the pivot's streams, which run once. A query that is kept must run anew each time."""

from dataclasses import replace

from codeferry.languages.csharp.reader.scope import Scope
from codeferry.languages.csharp.reader.texts import joined
from codeferry.languages.reading.building import after, function, operation
from codeferry.languages.reading.unreadable import UnreadableError
from codeferry.pivot.expressions import (
    Binary,
    BinaryOperator,
    Concatenate,
    Expression,
    Lambda,
    Literal,
    Operation,
)
from codeferry.pivot.statements import Block, ForEach, Statement
from codeferry.pivot.traversal import Node, map_children, rewrite
from codeferry.pivot.types import Builtin

_STAGES = "of range concat map filter flat_map distinct sorted sorted_by limit skip take_while drop_while"
_LAZY = frozenset(f"stream.{name}" for name in _STAGES.split())
_CONSUMERS = ("text.join", "iterator.over")
_VIEWS = ("array.as_list", "map.entries", "map.keys", "map.values", "text.to_chars")


def simplified(made: Operation) -> Expression:
    """Gives each stage its type, and leaves out what joining two rows makes needless."""
    match made.name, made.arguments:
        case "stream.of", (Operation(name) as source,) if name in _LAZY:
            return source
        case "stream.then_by", (Operation("stream.sorted_by", (source, first)) as ordered, second):
            return replace(ordered, arguments=(source, operation("order.then", first.type, first, second)))
        case "stream.then_by", _:
            raise UnreadableError("ThenBy apart from its OrderBy")
        case "order.by_with", (key, Operation("order.natural")):
            return replace(made, name="order.by", arguments=(key,))
        case "stream.sorted_by", (source, Operation("order.natural")):
            return replace(made, name="stream.sorted", arguments=(source,), type=source.type)
        case "list.sort_by", (items, Operation("order.natural")):
            return replace(made, name="list.sort", arguments=(items,))
        case "text.substring", (text, start, Binary(BinaryOperator.ADD, Literal(0), count)):
            return replace(made, arguments=(text, start, count))
        case "text.concat", (
            Literal(str()) | Concatenate(),
            Literal(str()) | Concatenate() | Operation("text.or_empty"),
        ):
            return joined(made.arguments)
        case "stream.of", (source,) if isinstance(source.type, Builtin):
            return replace(made, type=Builtin("stream", source.type.arguments))
    if made.name in _LAZY and isinstance(made.type, Builtin):
        return replace(made, type=Builtin("stream", made.type.arguments))
    return made


def with_repeatable_queries(scope: Scope, body: Block) -> Block:
    def visit(node: Node) -> Node:
        if isinstance(node, ForEach):
            return node
        consumes = isinstance(node, Operation) and (
            node.name.startswith("stream.") or node.name in _CONSUMERS
        )
        return node if consumes else map_children(node, lambda child: _repeatable(scope, child))

    return rewrite(body, visit)


def _repeatable(scope: Scope, node: Node) -> Node:
    if not (isinstance(node, Operation) and node.name in _LAZY and isinstance(node.type, Builtin)):
        return node
    steps: list[Statement] = []

    def settled(part: Expression) -> Expression:
        """A query's sources and limits are evaluated once, where it is written."""
        if isinstance(part, Operation) and (
            part.name in _LAZY or part.name.startswith("order.") or part.name in _VIEWS
        ):
            return replace(part, arguments=tuple(map(settled, part.arguments)))
        return part if isinstance(part, Lambda) else scope.saved(part, steps, "source")

    start = function((), operation("iterator.over", Builtin("iterator", node.type.arguments), settled(node)))
    return after(steps, operation("iterable.of", Builtin("iterable", node.type.arguments), start))
