"""Removes labels. Most become plain jumps or `else` branches, and the rest need a flag."""

from dataclasses import replace

from codeferry.pivot.expressions import Literal, Local
from codeferry.pivot.passes.building import FALSE, TRUE, Names, code, negate, store
from codeferry.pivot.passes.jumps import (
    AnyLoop,
    Jump,
    completes,
    contains,
    drop_idle,
    replace_jump,
    source_label,
)
from codeferry.pivot.passes.nodes import Select
from codeferry.pivot.statements import Block, Break, Continue, Declare, If, Labelled, Loop, Return, Try, Using
from codeferry.pivot.traversal import Node, rewrite, walk
from codeferry.pivot.types import Simple


def remove_labels(body: Block, names: Names) -> Block:
    """Afterwards every jump belongs to the nearest loop."""
    body = rewrite(_return_at_once(body), _without_block)
    return rewrite(body, lambda node: _with_flags(node, names) if isinstance(node, AnyLoop) else node)


def _return_at_once(body: Block) -> Block:
    """A long jump to a function's last `return` may as well return."""
    match code(body)[-2:]:
        case (left, Return(None | Local() | Literal()) as last) if isinstance(left, AnyLoop | Labelled):
            leave = Break(left.label)
            inner = [node for node in walk(left.body) if isinstance(node, AnyLoop | Try | Using)]
            crossed = [node for node in inner if contains(node, leave)]
            if crossed and all(isinstance(node, AnyLoop) for node in crossed):
                return replace_jump(body, leave, (last,))
    return body


def _without_block(node: Node) -> Node | Block:
    if isinstance(node, AnyLoop):
        return replace(node, body=drop_idle(node.body, Continue(node.label)))
    if not isinstance(node, Labelled):
        return node
    leave = Break(node.label)
    structured = drop_idle(_with_else(node.body, leave), leave)
    if not contains(structured, leave):
        return structured
    return Loop(TRUE, (*node.body, leave) if completes(node.body) else node.body, label=node.label)


def _with_else(block: Block, leave: Break) -> Block:
    """Moves what follows a guard into its other branch, which puts the guard's jump last."""
    for position, statement in enumerate(block):
        before, rest = block[:position], block[position + 1 :]
        match statement:
            case If(condition, then, otherwise) if contains(statement, leave):
                if not completes(then):
                    otherwise, rest = otherwise + rest, ()
                elif not completes(otherwise):
                    then, rest = then + rest, ()
                if code(rest):
                    return block
                then, otherwise = _with_else(then, leave), _with_else(otherwise, leave)
                if then == (leave,) and otherwise:
                    return (*before, If(negate(condition), otherwise), *rest)
                return (*before, If(condition, then, otherwise), *rest)
            case Select(subject, cases) if not code(rest):
                cases = tuple(replace(case, body=_with_else(case.body, leave)) for case in cases)
                return (*before, Select(subject, cases), *rest)
    return block


def _with_flags(loop: AnyLoop, names: Names) -> Block:
    """A jump past this loop sets a flag and leaves, and is made again behind the loop."""
    jumps = dict.fromkeys(node for node in walk(loop) if isinstance(node, Jump))
    inside = {node.label for node in walk(loop) if isinstance(node, AnyLoop)}
    before: Block = ()
    block: Block = (loop,)
    after: Block = ()
    for jump in (jump for jump in jumps if jump.label not in inside):
        verb = "leave" if isinstance(jump, Break) else "continue"
        flag = names.fresh(f"{verb}_{source_label(jump.label).lower() or 'loop'}", Simple.BOOL)
        block = replace_jump(block, jump, (store(flag, TRUE), Break(loop.label)))
        before, after = (*before, Declare(flag, FALSE)), (*after, If(flag, (jump,)))
    return before + block + after
