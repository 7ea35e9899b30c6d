"""Removes the step of a three-part loop, and the test at the end of a `do` loop."""

from dataclasses import replace

from codeferry.pivot.passes.building import FALSE, TRUE, negate
from codeferry.pivot.passes.jumps import completes, contains, drop_idle, replace_jump
from codeferry.pivot.statements import Block, Break, Continue, If, Labelled, Loop, Try, Using
from codeferry.pivot.traversal import Node, rewrite, walk


def remove_do_while(body: Block) -> Block:
    def test_in_step(node: Node) -> Node:
        if not isinstance(node, Loop) or node.tests_first:
            return node
        leave = Break(node.label)
        test = leave if node.condition == FALSE else If(negate(node.condition), (leave,))
        return Loop(
            TRUE, node.body, node.step if node.condition == TRUE else (*node.step, test), label=node.label
        )

    return rewrite(body, test_in_step)


def remove_loop_steps(body: Block) -> Block:
    def inline_step(node: Node) -> Node:
        if not isinstance(node, Loop):
            return node
        return replace(node, body=with_step(node.body, node.step, node.label), step=())

    return rewrite(body, inline_step)


def with_step(body: Block, step: Block, label: str | None) -> Block:
    """A loop's body that runs `step` at the end of each turn, however the turn ends."""
    if not step:
        return body
    again = Continue(label)
    body = drop_idle(body, again)
    if any(isinstance(node, Try | Using) and contains(node, again) for node in walk(body)):
        # The step must come after any clean-up, and out of the handlers' reach.
        turn = f"{label}.turn"
        return (Labelled(turn, replace_jump(body, again, (Break(turn),))), *step)
    before_each = replace_jump(body, again, (*step, again) if completes(step) else step)
    return before_each + step if completes(body) else before_each
