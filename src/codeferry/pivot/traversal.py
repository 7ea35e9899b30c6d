"""Walking and rewriting bodies, for any kind of node."""

from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from functools import cache
from typing import Any, TypeAlias, TypeVar, cast

from codeferry.pivot.expressions import Expression
from codeferry.pivot.statements import Block, Handler, Statement, SwitchCase

Node: TypeAlias = Expression | Statement | SwitchCase | Handler
Tree = TypeVar("Tree", bound=Node | tuple[Node, ...])
Rule: TypeAlias = Callable[[Node], Node | Block]


@cache
def _slots(kind: type) -> tuple[str, ...]:
    return tuple(slot.name for slot in fields(kind) if slot.name != "type")


def children(node: Node) -> Iterator[Node]:
    kind: type = type(node)
    for name in _slots(kind):
        value = getattr(node, name)
        for child in value if isinstance(value, tuple) else (value,):
            if isinstance(child, Node):
                yield child


def walk(tree: Node | tuple[Node, ...]) -> Iterator[Node]:
    """Every node, parents first, in the source's order."""
    stack = list(reversed(tree)) if isinstance(tree, tuple) else [tree]
    while stack:
        node = stack.pop()
        yield node
        stack.extend(reversed(list(children(node))))


def map_children(tree: Tree, rule: Rule) -> Tree:
    """Applies a rule one level down. In a block, a rule may answer a statement with several."""
    if isinstance(tree, tuple):
        return cast(Tree, _apply(tree, rule))
    kind: type = type(tree)
    changed = {
        name: new for name in _slots(kind) if (new := _apply(old := getattr(tree, name), rule)) is not old
    }
    return replace(cast(Any, tree), **changed) if changed else tree


def rewrite(tree: Tree, rule: Rule) -> Tree:
    """Applies a rule to every node, children first."""

    def visit(node: Node) -> Node | Block:
        return rule(map_children(node, visit))

    return cast(Tree, _apply(tree, visit))


def _apply(value: Any, rule: Rule) -> Any:
    if isinstance(value, Node):
        return rule(value)
    if not (isinstance(value, tuple) and value and isinstance(value[0], Node)):
        return value
    results = [rule(item) for item in value]
    if all(new is old for new, old in zip(results, value, strict=True)):
        return value
    return tuple(node for result in results for node in (result if isinstance(result, tuple) else (result,)))
