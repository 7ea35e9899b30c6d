"""Removes switches whose cases run on into the next, by giving each case all that it runs."""

from collections.abc import Iterator
from dataclasses import replace

from codeferry.pivot.expressions import Local
from codeferry.pivot.passes.building import code, mentions
from codeferry.pivot.passes.jumps import completes, contains, drop_idle
from codeferry.pivot.passes.nodes import Select
from codeferry.pivot.statements import Block, Break, Declare, Labelled, Switch, SwitchCase
from codeferry.pivot.traversal import Node, rewrite


def remove_fall_through(body: Block) -> Block:
    return rewrite(body, _select)


def _select(node: Node) -> Node:
    if not isinstance(node, Switch):
        return node
    leave = Break(node.label)
    cases = [
        SwitchCase(() if case.is_default else case.values, drop_idle(case.body, leave), case.is_default)
        for case in _self_contained(_completed(_merged(node.cases)))
    ]
    cases = [case for case in cases if case.body or not case.is_default]
    select = Select(node.subject, tuple(sorted(cases, key=lambda case: case.is_default)))
    return Labelled(node.label, (select,)) if node.label and contains(select, leave) else select


def _merged(cases: tuple[SwitchCase, ...]) -> list[SwitchCase]:
    """A case without code joins the next."""
    merged: list[SwitchCase] = []
    for case in cases:
        if merged and not code(merged[-1].body):
            empty = merged.pop()
            case = SwitchCase(
                empty.values + case.values, empty.body + case.body, empty.is_default or case.is_default
            )
        merged.append(case)
    return merged


def _completed(cases: list[SwitchCase]) -> list[SwitchCase]:
    completed: list[SwitchCase] = []
    following: Block = ()
    for case in reversed(cases):
        following = case.body + following if completes(case.body) else case.body
        completed.append(SwitchCase(case.values, following, case.is_default))
    return completed[::-1]


def _self_contained(cases: list[SwitchCase]) -> Iterator[SwitchCase]:
    """Cases share their variables, so each declares again those that it has from an earlier one."""
    earlier: dict[str, Local] = {}
    for case in cases:
        own = {each.variable.name: each.variable for each in case.body if isinstance(each, Declare)}
        shared = (each for name, each in earlier.items() if name not in own and mentions(case.body, name))
        yield replace(case, body=(*map(Declare, shared), *case.body))
        earlier |= own
