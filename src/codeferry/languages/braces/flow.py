"""What these compilers work out about control flow, and refuse a program over."""

from codeferry.pivot.expressions import Assign, Current, Lambda, Literal, Local
from codeferry.pivot.passes.nodes import Select
from codeferry.pivot.statements import (
    Block,
    Break,
    Continue,
    Declare,
    Evaluate,
    ForEach,
    ForRange,
    If,
    Labelled,
    Loop,
    Return,
    Statement,
    Throw,
    Try,
    Using,
)
from codeferry.pivot.traversal import Node, children, walk


def can_complete(block: Block) -> bool:
    """Whether the compiler takes the end of a block for reachable."""
    return all(map(_completes, block))


def jumps(
    block: Block | Node, kind: type[Break | Continue], label: str | None = None, *, own: bool = True
) -> bool:
    """Whether a jump within a loop's body is aimed at that loop."""
    for node in block if isinstance(block, tuple) else children(block):
        if isinstance(node, kind) and (node.label == label if node.label else own):
            return True
        nested = isinstance(node, Loop | ForEach | ForRange)
        if not isinstance(node, Lambda) and jumps(node, kind, label, own=own and not nested):
            return True
    return False


def is_used(variable: str, block: Block) -> bool:
    """Whether a block mentions a variable before it declares another of that name."""
    for statement in block:
        match statement:
            case Declare(Local(name), value) if name == variable:
                return value is not None and _mentions(value, variable)
            case ForEach(Local(name), start) | ForRange(Local(name), start) if name == variable:
                if _mentions(start, variable):
                    return True
            case _ if _uses(statement, variable):
                return True
    return False


def is_assigned_first(variable: str, block: Block) -> bool | None:
    """Whether every path assigns a variable before it reads it. None: some path does neither."""
    for statement in block:
        if (outcome := _assigns_first(variable, statement)) is not None:
            return outcome
    return None


def _assigns_first(variable: str, statement: Statement) -> bool | None:
    match statement:
        case Evaluate(Assign(Local(name), value)) if name == variable:
            return not _mentions(value, variable) and not any(
                isinstance(each, Current) for each in walk(value)
            )
        case If(test, then, otherwise) if not _mentions(test, variable):
            return _agreed({is_assigned_first(variable, then), is_assigned_first(variable, otherwise)})
        case Select(subject, cases) if not _mentions(subject, variable):
            skipped = set() if any(case.is_default for case in cases) else {None}
            return _agreed({is_assigned_first(variable, case.body) for case in cases} | skipped)
    if _mentions(statement, variable) or isinstance(statement, Break | Continue):
        return False
    return True if isinstance(statement, Return | Throw) else None


def _agreed(outcomes: set[bool | None]) -> bool | None:
    return False if False in outcomes else True if outcomes == {True} else None


def _mentions(tree: Node, variable: str) -> bool:
    return any(isinstance(node, Local) and node.name == variable for node in walk(tree))


def _uses(statement: Statement, variable: str) -> bool:
    match statement:
        case If(test, then, otherwise):
            return _mentions(test, variable) or is_used(variable, then) or is_used(variable, otherwise)
        case Loop(test, body, step):
            return _mentions(test, variable) or is_used(variable, (*step, *body))
    return _mentions(statement, variable)


def _completes(statement: Statement) -> bool:
    match statement:
        case Return() | Throw() | Break() | Continue():
            return False
        case If(_, then, otherwise):
            return can_complete(then) or can_complete(otherwise)
        case Loop(test, body, _, tests_first, label):
            reaches_test = tests_first or can_complete(body) or jumps(body, Continue, label)
            is_endless = isinstance(test, Literal) and test.value is True
            return (reaches_test and not is_endless) or jumps(body, Break, label)
        case Labelled(label, body):
            return can_complete(body) or jumps(body, Break, label, own=False)
        case Select(_, cases):
            return not any(case.is_default for case in cases) or any(
                can_complete(case.body) for case in cases
            )
        case Try(body, handlers, finally_):
            return can_complete(finally_) and any(
                map(can_complete, (body, *(each.body for each in handlers)))
            )
        case Using(_, _, body):
            return can_complete(body)
    return True
