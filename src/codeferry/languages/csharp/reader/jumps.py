"""`break`, `continue` and `goto`. A label becomes the end of a block, or the start of a loop."""

from collections.abc import Callable
from functools import partial

from codeferry.languages.csharp.reader.facts import Node
from codeferry.languages.csharp.reader.scope import Exit, Scope, pushed
from codeferry.languages.reading.building import TRUE
from codeferry.languages.reading.unreadable import UnreadableError
from codeferry.pivot.passes.building import code, store
from codeferry.pivot.statements import (
    Block,
    Break,
    Continue,
    Declare,
    Labelled,
    Loop,
    Return,
    Statement,
    Throw,
)

Read = Callable[[list[Node]], Block]


def with_labels(scope: Scope, nodes: list[Node], read: Read) -> Block:
    """A list of statements, of which `read` takes the stretches without labels."""
    labels = [(at, each.number("Label")) for at, each in enumerate(nodes) if each.kind == "Labeled"]
    if not labels:
        return read(nodes)
    first, _ = labels[0]
    for at, label in reversed(labels):
        is_passed = any(
            _leads_to(each, other) for each in nodes[at:] for before, other in labels if before < at
        )
        if not is_passed and any(_leads_to(each, label) for each in nodes[:at]):
            return _forward(scope, nodes, at, label, read)
    return read(nodes[:first]) + _backward(scope, nodes[first:], read)


def _forward(scope: Scope, nodes: list[Node], at: int, label: int, read: Read) -> Block:
    """What comes before the label is a block to leave."""
    name = scope.catalogue.symbol(label).name
    scope.gotos[label] = lambda: (Break(name),)
    skipped = with_labels(scope, nodes[:at], read)
    declared = tuple(Declare(each.variable) for each in skipped if isinstance(each, Declare))
    inner = tuple(statement for each in skipped for statement in _without_declaring(each))
    return (*declared, Labelled(name, inner), *_backward(scope, nodes[at:], read))


def _backward(scope: Scope, nodes: list[Node], read: Read) -> Block:
    """The statements start with a label, and are a loop to go round again."""
    label, rest = nodes[0].number("Label"), [*filter(None, [nodes[0].get("Operation")]), *nodes[1:]]
    if not any(_leads_to(each, label) for each in rest):
        return with_labels(scope, rest, read)
    name = scope.fresh(scope.catalogue.symbol(label).name, TRUE.type).name
    scope.gotos[label] = lambda: (Continue(name),)
    with pushed(scope.exits, Exit(is_made=True)):
        body = with_labels(scope, rest, read)
    ends = any(isinstance(each, Return | Throw | Continue) for each in code(body)[-1:])
    return (Loop(TRUE, body if ends else (*body, Break(name)), label=name),)


def _without_declaring(statement: Statement) -> Block:
    if not isinstance(statement, Declare):
        return (statement,)
    return (store(statement.variable, statement.value),) if statement.value else ()


def _leads_to(node: Node, label: int) -> bool:
    return any(each.kind == "Branch" and each.number("Label") == label for each in node.walk())


def allow_goto_case(scope: Scope, switch: Node, read: Read) -> None:
    """In the switch that is being entered, a `goto case` becomes another copy of that case's statements."""
    left, entered = scope.exits[-1], list[int]()

    def copy_of(position: int) -> Block:
        if position in entered:
            raise UnreadableError("cases that go to each other in a circle")
        if scope.exits[-1] is not left:
            raise UnreadableError("a `goto case` within a loop")
        with pushed(entered, position), scope.nested():
            return read(switch.all("Cases")[position].all("Body"))

    for position, case in enumerate(switch.all("Cases")):
        scope.gotos |= {each.number("Label"): partial(copy_of, position) for each in case.all("Clauses")}


def _branch(scope: Scope, node: Node) -> Block:
    kind = node.word("BranchKind")
    if kind == "GoTo":
        if node.number("Label") not in scope.gotos:
            raise UnreadableError("a `goto` into what another one repeats")
        return scope.gotos[node.number("Label")]()
    inside_out = scope.exits[::-1]
    left = next(each for each in inside_out if not each.is_made and (each.is_loop or kind == "Break"))
    if not left.is_native or any(each.is_made for each in inside_out[: inside_out.index(left)]):
        left.label = left.label or scope.fresh("outer" if left.is_loop else "choice", TRUE.type).name
    return (Break(left.label) if kind == "Break" else Continue(left.label),)


STATEMENTS = {"Branch": _branch}
