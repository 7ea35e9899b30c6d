"""Which locals are read before they are next written."""

from codeferry.pivot.expressions import Assign, Current, Local
from codeferry.pivot.statements import Block, Declare, Evaluate, ForEach, ForRange, If, Loop, Switch, Try
from codeferry.pivot.traversal import Node, children, walk


def needed_by(block: Block) -> frozenset[str]:
    """The locals whose values at the start of a block may be read within it."""
    needed: frozenset[str] = frozenset()
    for statement in reversed(block):
        match statement:
            case Declare(variable, value):
                needed = needed - {variable.name} | (_read_by(value) if value else frozenset())
            case Evaluate(Assign(Local(name), value)) if not any(isinstance(n, Current) for n in walk(value)):
                needed = needed - {name} | _read_by(value)
            case _:
                needed |= _read_by(statement)
    return needed


def _read_by(node: Node) -> frozenset[str]:
    match node:
        case Local(name):
            return frozenset({name})
        case If(condition, then, otherwise):
            return _read_by(condition) | needed_by(then) | needed_by(otherwise)
        case Loop(condition, body, step):
            return _read_by(condition) | needed_by(body) | needed_by(step)
        case ForEach(variable, items, body):
            return _read_by(items) | needed_by(body) - {variable.name}
        case ForRange(variable, start, stop, stride, body):
            return _read_by(start) | _read_by(stop) | _read_by(stride) | needed_by(body) - {variable.name}
        case Switch(subject, cases):
            return _read_by(subject).union(*(needed_by(case.body) for case in cases))
        case Try(body, handlers, finally_):
            return needed_by(body).union(needed_by(finally_), *(needed_by(each.body) for each in handlers))
    return frozenset().union(*map(_read_by, children(node)))
