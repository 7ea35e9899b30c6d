"""The variables that a lambda takes from the code around it."""

from codeferry.pivot.expressions import Assign, Lambda, Local
from codeferry.pivot.statements import Block, Declare, ForEach, ForRange
from codeferry.pivot.traversal import walk


def captured(node: Lambda) -> list[Local]:
    declared = (each.variable for each in walk(node.body) if isinstance(each, Declare | ForEach | ForRange))
    own = {each.name for each in (*node.parameters, *declared)}
    used = {each.name: each for each in walk(node.body) if isinstance(each, Local)}
    return [each for name, each in used.items() if name not in own]


def changed(block: Block) -> set[str]:
    """The variables that take another value after their first."""
    names = set()
    for node in walk(block):
        match node:
            case Assign(Local(name)) | ForRange(Local(name)):
                names.add(name)
    return names
