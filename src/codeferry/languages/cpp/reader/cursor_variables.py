"""Variables that hold an iterator, or a pointer that moves: an index, and a container if that may change."""

from codeferry.languages.cpp.reader.bindings import bound
from codeferry.languages.cpp.reader.cursors import (
    at_key,
    has_key,
    is_index,
    is_lasting,
    own_container,
)
from codeferry.languages.cpp.reader.facts import Node, Symbol
from codeferry.languages.cpp.reader.kinds import argument_of, nullable
from codeferry.languages.cpp.reader.places import stable
from codeferry.languages.cpp.reader.scope import Cursor, Scope
from codeferry.languages.cpp.reader.survey import STEPS
from codeferry.languages.reading.building import NULL
from codeferry.languages.reading.unreadable import UnreadableError
from codeferry.pivot.expressions import Expression
from codeferry.pivot.passes.building import store
from codeferry.pivot.statements import Block, Statement
from codeferry.pivot.types import I32, Text, Type

_SHIFTING = (
    "insert",
    "emplace",
    "erase",
    "push_front",
    "emplace_front",
    "pop_front",
    "remove",
    "sort",
    "reverse",
)


_MOVES = ("+=", "-=", *STEPS)


def holds_cursor(scope: Scope, variable: Symbol, start: Node) -> bool:
    """A pointer that only ever points at the start of something is just that thing."""
    catalogue = scope.catalogue
    if not catalogue.is_cursor(variable.type) or catalogue.takes_cell(variable):
        return False
    if catalogue.is_iterator(variable.type):
        return True
    uses = [
        each
        for each in scope.nodes
        if each.children and each[0].kind == "Name" and scope.named(each[0]) is variable
    ]
    sources = [each[1] for each in uses if each.kind == "Assign"] + [start] * bool(start)
    return any(each.word in _MOVES for each in uses) or not all(_is_start(scope, each) for each in sources)


def _is_start(scope: Scope, node: Node) -> bool:
    named = scope.named(node)
    match node.kind:
        case "Name":
            return named not in scope.cursors
        case "Unary" if node.word == "&":
            return node[0].kind == "Name" and not scope.catalogue.is_reference(scope.named(node[0]).type)
        case "Call":
            return named.ours or named.name in ("c_str", "what", "malloc", "calloc")
        case "ConditionalOperator":
            return _is_start(scope, node[1]) and _is_start(scope, node[2])
        case "Cast":
            return node.word != "BitCast" or _is_start(scope, node[0])
    return node.kind in ("New", "Member", "Subscript", "Invoke") or node.word == "*"


def declared_cursor(scope: Scope, node: Node, start: Cursor) -> Block:
    variable, steps, items = scope.named(node), list[Statement](), start.items
    if is_in_linked_list(scope, variable.type):
        _require_steady(scope)
    if items != NULL and variable in scope.wandering:
        items = own_container(scope, node, items.type)
        steps.append(store(items, start.items))
    elif isinstance(items.type, Text) and scope.catalogue.survey.changes_target(variable):
        items = stable(scope, items, steps, for_good=True)
    elif not is_lasting(scope, items):
        items = scope.snapshot(items, steps, f"{variable.name}_items")
    kind = nullable(argument_of(items.type)) if has_key(start) else I32
    position = _position_in(scope, variable, start, steps, kind)
    may_be_null = start.found is not None or (
        items == NULL and not scope.catalogue.is_iterator(variable.type)
    )
    cursor = Cursor(items, position, start.backward, is_index(position) if may_be_null else None)
    scope.cursors[variable] = at_key(items, position, backward=start.backward) if has_key(start) else cursor
    return tuple(steps)


def _position_in(
    scope: Scope, variable: Symbol, start: Cursor, steps: list[Statement], kind: Type
) -> Expression:
    is_captured = any(each.kind == "Capture" and scope.named(each) is variable for each in scope.nodes)
    if scope.catalogue.survey.is_lent(variable):
        raise UnreadableError("a pointer into an array that is passed by reference")
    in_cell = is_captured and scope.catalogue.survey.changes(variable)
    steps.append(bound(scope, variable, start.position, kind, in_cell=in_cell))
    return scope.bindings.pop(variable)


def parameter_cursor(scope: Scope, parameter: Symbol, given: Cursor) -> list[Statement]:
    steps: list[Statement] = []
    items = scope.saved(given.items, steps, f"{parameter.name}_items")
    position = scope.snapshot(given.position, steps, f"{parameter.name}_at")
    scope.fixed.discard(position.name)
    scope.cursors[parameter] = Cursor(items, position, given.backward)
    return steps


def is_in_linked_list(scope: Scope, kind: int) -> bool:
    return "_List_" in scope.catalogue.fact(
        scope.catalogue.unreferenced(kind)
    ).spelling and scope.catalogue.is_iterator(kind)


def _require_steady(scope: Scope) -> None:
    """A linked list's iterator keeps its item when others come and go, and an index does not."""
    held = [
        each
        for each in scope.nodes
        if each.kind == "Variable" and is_in_linked_list(scope, scope.named(each).type)
    ]
    paths = (scope.named(each).path for each in scope.nodes if each.kind == "Call")
    changes = [each for each in paths if each.removeprefix("std::list::") in _SHIFTING]
    reseats = [
        each
        for each in scope.nodes
        if scope.named(each).name == "operator="
        and any(scope.named(inner).path == "std::list::erase" for inner in each.walk())
    ]
    is_only_erased = changes == ["std::list::erase"] and not any(
        scope.named(each).name == "operator++" for each in scope.nodes
    )
    if changes and not (len(held) == 1 and (len(changes) == len(reseats) or is_only_erased)):
        raise UnreadableError("an iterator of a linked list that is held while the list changes")
