"""Removes the difference between capturing a value and capturing a variable."""

from collections import Counter

from codeferry.pivot.expressions import Lambda, Local
from codeferry.pivot.passes.building import bindings
from codeferry.pivot.passes.jumps import AnyLoop
from codeferry.pivot.passes.nodes import Closure
from codeferry.pivot.statements import Block, Declare, Handler
from codeferry.pivot.traversal import Node, rewrite, walk


def remove_late_binding(body: Block) -> Block:
    if not any(isinstance(node, Lambda) for node in walk(body)):
        return body
    declared = Counter(node.variable.name for node in walk(body) if isinstance(node, Declare))
    changing = {name for name, times in declared.items() if times > 1}
    for node in walk(body):
        if isinstance(node, AnyLoop):
            changing.update(variable.name for variable in bindings(node))
        elif isinstance(node, Handler):  # its variable may not outlive it
            changing.add(node.variable.name)

    def bind(node: Node) -> Node:
        if not isinstance(node, Lambda):
            return node
        bound = tuple(variable for variable in _captured(node) if variable.name in changing)
        return Closure(node.parameters, node.body, bound, type=node.type) if bound else node

    return rewrite(body, bind)


def _captured(function: Lambda) -> list[Local]:
    own = {variable.name for variable in bindings(function)}
    own.update(each.name for node in walk(function) if isinstance(node, Lambda) for each in node.parameters)
    used = {node.name: node for node in walk(function.body) if isinstance(node, Local)}
    return [variable for name, variable in used.items() if name not in own]
