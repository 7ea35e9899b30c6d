"""Removes `return` from `finally` blocks, for targets in which control cannot leave one."""

from dataclasses import replace

from codeferry.languages.planning.refusals import UnwritableError
from codeferry.pivot.declarations import Function
from codeferry.pivot.expressions import Compare, Comparison, Lambda, Literal, Local
from codeferry.pivot.passes.building import Names, store
from codeferry.pivot.statements import (
    Block,
    Break,
    Continue,
    Declare,
    Handler,
    If,
    Labelled,
    Return,
    Throw,
    Try,
)
from codeferry.pivot.traversal import Node, children, map_children
from codeferry.pivot.types import Builtin, Simple

_ERROR = Builtin("error")


def without_finally_jumps(function: Function) -> Block:
    """What the `try` block raised or returned is kept, and takes effect if the `finally` block ends."""
    names = Names(function)

    def visit(node: Node) -> Node | Block:
        if isinstance(node, Lambda):
            return node
        node = map_children(node, visit)
        if isinstance(node, Try) and any(_holds(each, Return) for each in node.finally_):
            return _flattened(node, function, names)
        return node

    return map_children(function.body or (), visit)


def _holds(node: Node, *kinds: type) -> bool:
    inside = () if isinstance(node, Lambda) else children(node)
    return isinstance(node, kinds) or any(_holds(each, *kinds) for each in inside)


def _flattened(node: Try, function: Function, names: Names) -> Block:
    attempt = replace(node, finally_=())
    if _holds(attempt, Break, Continue):
        raise UnwritableError("a `finally` block returns, and its `try` block has a jump")
    pending, caught = (names.fresh(name, _ERROR) for name in ("pending", "error"))
    returns, result = names.fresh("returns", Simple.BOOL), names.fresh("result", function.result)
    has_result, null = function.result is not Simple.VOID, Literal(None, type=Simple.NULL)

    def postponed(inner: Node) -> Node | Block:
        if not isinstance(inner, Return):
            return inner if isinstance(inner, Lambda) else map_children(inner, postponed)
        kept = [store(result, inner.value)] if inner.value else []
        return (*kept, store(returns, Literal(True, type=Simple.BOOL)), Break(pending.name))

    body = Labelled(pending.name, map_children((attempt,) if node.handlers else node.body, postponed))
    variables: list[Local] = [result] if has_result else []
    return (
        Declare(pending, null),
        Declare(returns, Literal(False, type=Simple.BOOL)),
        *map(Declare, variables),
        Try((body,), (Handler((_ERROR,), caught, (store(pending, caught),)),)),
        *node.finally_,
        If(Compare(Comparison.NOT_SAME, pending, null, type=Simple.BOOL), (Throw(pending),)),
        If(returns, (Return(result if has_result else None),)),
    )
