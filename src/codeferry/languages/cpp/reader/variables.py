"""Locals and parameters: plain, in a cell that others store into, another name for a place, or a cursor."""

from dataclasses import replace

from codeferry.languages.cpp.reader.catalogue import Catalogue
from codeferry.languages.cpp.reader.conversions import fitted, index
from codeferry.languages.cpp.reader.cursors import (
    NOWHERE,
    arrived,
    at_key,
    has_key,
    is_index,
    is_lasting,
    own_container,
)
from codeferry.languages.cpp.reader.facts import Node, Symbol
from codeferry.languages.cpp.reader.kinds import argument_of, nullable
from codeferry.languages.cpp.reader.objects import copied, default, new_array
from codeferry.languages.cpp.reader.places import element, item_of, stable
from codeferry.languages.cpp.reader.scope import Cursor, Scope
from codeferry.languages.cpp.reader.survey import STEPS
from codeferry.languages.reading.building import NULL, TRUE, content, number
from codeferry.languages.reading.unreadable import UnreadableError
from codeferry.pivot.expressions import ArrayLiteral, Expression, FieldAccess, Local, NewArray, Unsupported
from codeferry.pivot.passes.building import negate, store
from codeferry.pivot.statements import Block, Declare, If, Statement
from codeferry.pivot.types import I32, Array, Signature, Simple, Text, Type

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


def field_of(scope: Scope, field: Symbol, holder: Expression | None = None) -> Expression:
    catalogue = scope.catalogue
    if field.overlaid:
        raise UnreadableError("a bit field or a member of a union")
    stored = FieldAccess(catalogue.naming.id(field), holder, type=catalogue.stored_type(field))
    return content(stored) if catalogue.takes_cell(field) else stored


def cell_of(value: Expression, kind: Type) -> Expression:
    return ArrayLiteral((fitted(value, kind),), type=Array(kind))


def is_in_cell(scope: Scope, variable: Symbol) -> bool:
    catalogue, survey = scope.catalogue, scope.catalogue.survey
    if catalogue.is_object(variable.type):
        return False
    is_captured = any(
        each.kind == "Capture" and each.word == "reference" and scope.named(each) is variable
        for each in scope.nodes
    )
    is_changed = survey.changes(variable) or (variable.kind == "local" and _calls_itself(scope, variable))
    return survey.is_lent(variable) or (is_captured and is_changed)


def _calls_itself(scope: Scope, variable: Symbol) -> bool:
    declared = (each for each in scope.nodes if each.kind == "Variable" and scope.named(each) is variable)
    inner = (node for each in declared for node in each.walk() if node.kind == "Capture")
    return any(scope.named(each) is variable for each in inner)


def bound(scope: Scope, variable: Symbol, value: Expression, kind: Type, *, in_cell: bool) -> Declare:
    """Declares a local that holds the value."""
    catalogue = scope.catalogue
    local = scope.fresh(variable.name, Array(kind) if in_cell else kind)
    scope.bindings[variable] = content(local) if in_cell else local
    is_rebound = variable in catalogue.survey.reassigned or not catalogue.is_object(variable.type)
    if in_cell or not (is_rebound and catalogue.survey.changes(variable)):
        scope.fixed.add(local.name)
    else:
        scope.fixed.discard(local.name)
    return Declare(local, cell_of(value, kind) if in_cell else fitted(value, kind))


def declared(scope: Scope, node: Node) -> Block:
    catalogue, variable, start = scope.catalogue, scope.named(node), node[0]
    if variable.kind == "global":
        return _first_use(scope, variable)
    if _is_cursor(scope, variable, start):
        return _declared_cursor(scope, node, scope.cursor(start) if start else Cursor(NULL, NOWHERE))
    steps: list[Statement] = []
    kind = (
        catalogue.type(variable.type)
        if catalogue.is_reference(variable.type)
        else catalogue.stored_type(variable)
    )
    if catalogue.is_reference(variable.type) and start.place and not catalogue.is_object(variable.type):
        place = scope.value(start)
        if catalogue.is_writable_reference(variable.type) or isinstance(place, Local):
            scope.bindings[variable] = stable(scope, place, steps, for_good=True)
            return (*steps, *_unpacked(scope, variable))
        return (
            bound(scope, variable, place, kind, in_cell=is_in_cell(scope, variable)),
            *_unpacked(scope, variable),
        )
    if isinstance(kind, Signature) and _calls_itself(scope, variable):
        cell = replace(
            bound(scope, variable, NULL, kind, in_cell=True), value=NewArray((number(1),), type=Array(kind))
        )
        return (cell, store(scope.bindings[variable], scope.value(start)))
    value = _first_value(scope, node, kind)
    return (
        bound(scope, variable, value, kind, in_cell=is_in_cell(scope, variable)),
        *_unpacked(scope, variable),
    )


def _first_value(scope: Scope, node: Node, kind: Type) -> Expression:
    catalogue, variable = scope.catalogue, scope.named(node)
    fact = catalogue.fact(variable.type)
    if len(node.children) > 1:
        sizes = [index(scope.value(each)) for each in node.children[1:]]
        return new_array(scope, fact.element, [*map(number, fact.values), *sizes])
    if node[0]:
        return initial(scope, node[0], kind)
    try:
        return default(scope, variable.type)
    except UnreadableError as error:
        return Unsupported(str(error), type=kind)


def initial(scope: Scope, node: Node, kind: Type) -> Expression:
    """A string fills an array of characters up to that array's length."""
    value = scope.value(node)
    if node.kind == "String" and not isinstance(kind, Text):
        return scope.helper("Strings.buffer", value, number(scope.catalogue.fact(node.type).values[0]))
    return fitted(value, kind)


def _unpacked(scope: Scope, whole: Symbol) -> Block:
    """The names of a structured binding."""
    catalogue, steps = scope.catalogue, list[Statement]()
    names, value = catalogue.symbols(whole.parameters), scope.bindings[whole]
    fields = catalogue.all_fields(record) if (record := catalogue.class_of(whole.type)).ours else []
    for position, name in enumerate(names):
        if fields:
            part = field_of(scope, fields[position], value)
        elif isinstance(value.type, Array):
            part = element(value, number(position))
        else:
            part = item_of(value, position, len(names))
        if catalogue.survey.changes(whole) and catalogue.is_reference(whole.type):
            scope.bindings[name] = part
        else:
            steps.append(bound(scope, name, part, part.type, in_cell=is_in_cell(scope, name)))
    return tuple(steps)


def is_set_late(catalogue: Catalogue, variable: Symbol) -> bool:
    """Whether a static local must wait for its value until its declaration is first reached."""
    named = (catalogue.named(each) for each in variable.body.walk())
    return any(each.ours and each.kind != "enumerator" and not each.value for each in named)


def set_flag(catalogue: Catalogue, variable: Symbol) -> FieldAccess:
    return FieldAccess(f"{catalogue.naming.id(variable)}.<set>", type=Simple.BOOL)


def _first_use(scope: Scope, variable: Symbol) -> Block:
    if not is_set_late(scope.catalogue, variable):
        return ()
    field, flag = field_of(scope, variable), set_flag(scope.catalogue, variable)
    return (If(negate(flag), (store(field, initial(scope, variable.body, field.type)), store(flag, TRUE))),)


def _is_cursor(scope: Scope, variable: Symbol, start: Node) -> bool:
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


def _declared_cursor(scope: Scope, node: Node, start: Cursor) -> Block:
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


def parameters_of(scope: Scope, function: Symbol) -> tuple[tuple[Local, ...], Block]:
    """The parameters, and what must happen to them first. A value is copied by the callee that changes it."""
    catalogue, steps = scope.catalogue, list[Statement]()
    parameters = catalogue.symbols(function.parameters)
    made = [
        bound(scope, each, NULL, catalogue.stored_type(each), in_cell=False).variable for each in parameters
    ]
    for parameter, local in zip(parameters, made, strict=True):
        if catalogue.takes_cell(parameter):
            scope.bindings[parameter] = content(local)
            scope.fixed.add(local.name)
        elif _is_cursor(scope, parameter, Node()):
            scope.fixed.add(local.name)
            steps += _parameter_cursor(scope, parameter, arrived(scope, local, parameter.type))
        elif is_copied_on_entry(scope, parameter) and not is_in_cell(scope, parameter):
            steps.append(store(local, copied(scope, local, parameter.type)))
        elif is_in_cell(scope, parameter):
            value = copied(scope, local, parameter.type) if is_copied_on_entry(scope, parameter) else local
            steps.append(bound(scope, parameter, value, local.type, in_cell=True))
    return tuple(made), tuple(steps)


def _parameter_cursor(scope: Scope, parameter: Symbol, given: Cursor) -> list[Statement]:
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


def is_copied_on_entry(scope: Scope, parameter: Symbol) -> bool:
    catalogue = scope.catalogue
    is_value = not catalogue.is_reference(parameter.type) and not is_copied_by_caller(scope, parameter.type)
    return is_value and catalogue.needs_copying(parameter.type) and catalogue.survey.changes(parameter)


def is_copied_by_caller(scope: Scope, kind: int) -> bool:
    """Where the copy is a part of the object, or runs the project's own code."""
    catalogue, record = scope.catalogue, scope.catalogue.class_of(kind)
    if isinstance(catalogue.type(kind), Signature):
        return True
    is_special = record in catalogue.extended or bool(catalogue.written_copier(record, "constructor"))
    return record.ours and is_special
