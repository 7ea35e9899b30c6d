"""Where jumps go. The passes on control flow work on bodies in which every jump names its target."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import TypeAlias

from codeferry.pivot.passes.building import TRUE, code, map_last
from codeferry.pivot.passes.nodes import Select
from codeferry.pivot.statements import (
    Block,
    Break,
    Continue,
    ForEach,
    ForRange,
    If,
    Labelled,
    Loop,
    Return,
    Statement,
    Switch,
    Throw,
    Try,
    Using,
)
from codeferry.pivot.traversal import Node, map_children, rewrite, walk

AnyLoop: TypeAlias = Loop | ForEach | ForRange
Jump: TypeAlias = Break | Continue


def label_jumps(body: Block) -> Block:
    """Gives every loop and switch a label of its own, and every jump the label of its target."""
    numbers = count(1)

    def visit(node: Node, targets: dict[Jump, str]) -> Node:
        if isinstance(node, Jump):
            return replace(node, label=targets[node])
        if isinstance(node, AnyLoop | Switch | Labelled):
            label = f"{node.label or ''}#{next(numbers)}"
            names = (node.label,) if isinstance(node, Labelled) else (node.label, None)
            kinds = (Break, Continue) if isinstance(node, AnyLoop) else (Break,)
            targets = targets | {kind(name): label for kind in kinds for name in names}
            node = replace(node, label=label)
        return map_children(node, lambda child: visit(child, targets))

    return map_children(body, lambda statement: visit(statement, {}))


def source_label(label: str | None) -> str:
    """What the source called a label, if anything."""
    return (label or "").partition("#")[0]


def unlabel_jumps(body: Block) -> Block:
    """Keeps a label only where a jump needs it."""

    def visit(node: Node, nearest: frozenset[Jump]) -> Node:
        if isinstance(node, Jump):
            return replace(node, label=None) if node in nearest else node
        if not isinstance(node, AnyLoop | Switch):
            return map_children(node, lambda child: visit(child, nearest))
        own = (Break(node.label), Continue(node.label))
        outer = [jump for jump in nearest if isinstance(node, Switch) and isinstance(jump, Continue)]
        inner = map_children(node, lambda child: visit(child, frozenset((*own, *outer))))
        return inner if any(contains(inner, jump) for jump in own) else replace(inner, label=None)

    return map_children(body, lambda statement: visit(statement, frozenset()))


def contains(tree: Node | Block, jump: Jump) -> bool:
    return any(isinstance(node, Jump) and node == jump for node in walk(tree))


def completes(block: Block) -> bool:
    """Whether control may reach the end of a block. In doubt, it may."""
    match code(block)[-1:]:
        case (Return() | Throw() | Break() | Continue(),):
            return False
        case (If(_, then, otherwise),):
            return completes(then) or completes(otherwise)
        case (Select(_, cases),) if any(case.is_default for case in cases):
            return any(completes(case.body) for case in cases)
        case (Try(body, handlers),):
            return completes(body) or any(completes(handler.body) for handler in handlers)
        case (Labelled(label, body),):
            return completes(body) or contains(body, Break(label))
        case (Loop(condition, label=str(label)) as loop,) if condition == TRUE:
            return contains(loop, Break(label))
    return True


def map_tails(block: Block, rule: Callable[[Statement], Block]) -> Block:
    """Applies a rule to each statement after which nothing else in the block can run."""

    def visit(last: Statement) -> Block:
        match last:
            case If(condition, then, otherwise):
                return (If(condition, map_last(then, visit), map_last(otherwise, visit)),)
            case Select(subject, cases):
                return (Select(subject, tuple(replace(c, body=map_last(c.body, visit)) for c in cases)),)
            case Try(body, handlers, finally_):
                handlers = tuple(replace(each, body=map_last(each.body, visit)) for each in handlers)
                return (Try(map_last(body, visit), handlers, finally_),)
            case Using(body=body) | Labelled(body=body):
                return (replace(last, body=map_last(body, visit)),)
        return rule(last)

    return map_last(block, visit)


def drop_idle(block: Block, jump: Jump) -> Block:
    """Simplifies a jump that only goes to the block's end: a last loop is simply left."""

    def simplify(last: Statement) -> Block:
        if isinstance(last, AnyLoop):
            return replace_jump((last,), jump, (Break(last.label),))
        return () if last == jump else (last,)

    return map_tails(block, simplify)


def replace_jump(block: Block, jump: Jump, replacement: Block) -> Block:
    return rewrite(block, lambda node: replacement if isinstance(node, Jump) and node == jump else node)
