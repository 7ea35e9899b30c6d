"""Moves a declaration down to the assignment that gives the variable its first real value."""

from dataclasses import replace

from codeferry.pivot.expressions import Assign, Current, Literal
from codeferry.pivot.passes.building import map_blocks, mentions
from codeferry.pivot.statements import Block, Declare, Evaluate, Statement, Switch
from codeferry.pivot.traversal import walk


def declared_late(block: Block) -> Block:
    """The cases of a switch share their variables, so those stay as they are."""
    statements = [each if isinstance(each, Switch) else map_blocks(each, declared_late) for each in block]
    for position in reversed(range(len(statements))):
        _move(statements, position)
    return tuple(statements)


def _move(statements: list[Statement], position: int) -> None:
    declaration = statements[position]
    if not (isinstance(declaration, Declare) and isinstance(declaration.value, Literal)):
        return
    name, later = declaration.variable.name, range(position + 1, len(statements))
    if (use := next((at for at in later if mentions(statements[at], name)), None)) is None:
        return
    match statements[use]:
        case Evaluate(Assign(target, value)) if target == declaration.variable and not mentions(value, name):
            if not any(isinstance(each, Current) for each in walk(value)):
                statements[use] = replace(declaration, value=value)
                del statements[position]
