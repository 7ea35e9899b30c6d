"""Assignment, to every kind of target."""

import ast

from codeferry.languages.python.reader.bodies import containers, names, subscripts
from codeferry.languages.python.reader.bodies.attributes import store_attribute
from codeferry.languages.python.reader.bodies.conversions import constant, stored
from codeferry.languages.python.reader.bodies.frames import Frame, UntranslatableError, Value
from codeferry.languages.python.reader.bodies.iteration import Item, as_list, packed
from codeferry.languages.python.reader.source import Field
from codeferry.pivot.expressions import Assign, Literal, Local
from codeferry.pivot.statements import Evaluate


def assign(frame: Frame, target: ast.expr, item: Item, *, scoped: bool = False) -> None:
    """A `scoped` name is new, as a comprehension's is, and is never assigned again."""
    if isinstance(target, ast.Tuple | ast.List):
        for part, value in _unpacked(frame, target.elts, item):
            assign(frame, part, value, scoped=scoped)
        return
    value = packed(frame, item)
    match target:
        case ast.Name(name) if scoped or getattr(frame.function.webs.of.get(target), "loop", None):
            is_ready = isinstance(value.code, Local) or value.is_pending
            frame.scoped[name] = value if is_ready else frame.temporary(name.strip("_") or "unused", value)
            frame.narrowed.pop(name, None)
        case ast.Name(name):
            store(frame, place_of(frame, target), value)
            frame.narrowed.pop(name, None)
        case ast.Subscript(container, ast.Slice() as part):
            bounds = subscripts.slice_bounds(frame, part)
            frame.emit(
                Evaluate(frame.library("operator.replace", value, frame.value(container), *bounds).code)
            )
        case ast.Subscript(container, index):
            if any(
                isinstance(each, ast.Call) for each in ast.walk(target)
            ):  # Python evaluates the value first
                value = frame.stable("value", value)
            holder = frame.value(container)
            subscripts.put(frame, holder, subscripts.key(frame, holder, index), value)
        case ast.Attribute():
            store_attribute(frame, target, value)
        case _:
            raise UntranslatableError(f"assigning to {ast.unparse(target)}")


def place_of(frame: Frame, target: ast.Name) -> Value:
    if (field := frame.function.initialises) and not field.static:
        return names.field(frame, field, names.this(frame).code)
    found = field or names.reference(frame, target)
    return names.field(frame, found) if isinstance(found, Field) else names.variable(frame, target)


def store(frame: Frame, place: Value, value: Value) -> None:
    code = stored(frame, value, place.cell)
    frame.emit(Evaluate(Assign(place.code, code, type=place.code.type)))


def together(frame: Frame, targets: list[ast.expr], nodes: list[ast.expr]) -> None:
    """`a, b = b, a`. A value is kept aside only if an earlier target could change it."""
    values = [frame.value(node) for node in nodes]
    roots = [_root(target) for target in targets]
    for position, node in enumerate(nodes):
        reads = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
        calls = any(isinstance(each, ast.Call) for later in nodes[position:] for each in ast.walk(later))
        indirect = (
            any(not isinstance(each, ast.Name) for each in targets[:position])
            and not values[position].is_simple
        )
        is_exposed = (
            reads.intersection(roots[:position]) or indirect or (calls and not values[position].is_simple)
        )
        if is_exposed and not (values[position].is_pending or isinstance(values[position].code, Literal)):
            values[position] = frame.temporary("saved", values[position])
    for target, value in zip(targets, values, strict=True):
        assign(frame, target, value)


def _root(target: ast.expr) -> str:
    while isinstance(target, ast.Subscript | ast.Attribute):
        target = target.value
    return getattr(target, "id", "")


def _unpacked(frame: Frame, targets: list[ast.expr], item: Item) -> list[tuple[ast.expr, Item]]:
    if isinstance(item, list) and len(item) == len(targets):
        return list(zip(targets, item, strict=True))
    items = as_list(frame, packed(frame, item))
    star = next((position for position, each in enumerate(targets) if isinstance(each, ast.Starred)), None)
    if not items.is_pending and (star is not None or len(items.cell.parts or ()) != len(targets)):
        containers.items_of(items.cell)
        check = "operator.exactly" if star is None else "operator.at_least"
        checked = frame.library(check, items, constant(len(targets) - (star is not None)))
        items = Value(checked.code, items.cell)
    items = (
        frame.temporary("parts", items)
        if not isinstance(items.code, Local) and not items.is_pending
        else items
    )
    pairs: list[tuple[ast.expr, Item]] = []
    for position, target in enumerate(targets):
        if isinstance(target, ast.Starred):
            bounds = (position, position + 1 - len(targets) or None, None)
            pairs.append((target.value, frame.library("operator.sliced", items, *map(constant, bounds))))
        else:
            index = position - len(targets) if star is not None and position > star else position
            pairs.append((target, subscripts.get(frame, items, constant(index))))
    return pairs
