"""Fields, properties and the constants of modules."""

import ast
from functools import partial
from typing import NoReturn

from codeferry.languages.python.reader.bodies import classes, library, names
from codeferry.languages.python.reader.bodies.conversions import admitted, operation
from codeferry.languages.python.reader.bodies.frames import Arguments, Frame, UntranslatableError, Value
from codeferry.languages.python.reader.bodies.invocations import invoke
from codeferry.languages.python.reader.inference.cells import Cell, Kind
from codeferry.languages.python.reader.source import Class, Field, Function
from codeferry.languages.python.reader.standard import find
from codeferry.pivot.declarations import Role
from codeferry.pivot.expressions import Assign, Cast
from codeferry.pivot.statements import Evaluate


def owner_of(frame: Frame, receiver: Value, name: str) -> tuple[Value, Class | None]:
    """The class that has a member. One that only a subclass has shows what the receiver must be."""
    owner = receiver.cell.known.owner
    if owner and owner.find(name):
        return receiver, owner
    held = [each.known.owner for each in receiver.cell.options if each.known.owner]
    having = [
        each
        for each in dict.fromkeys((*held, *frame.session.linker.classes))
        if name in each.names and (not owner or owner in each.lineage)
        if each.module.role in (Role.SOURCE, Role.PRELUDE, frame.module.role)
    ]
    if not receiver.cell.is_open and held:
        having = [each for each in having if any(each.common_base(other) for other in held)]
    having = [each for each in having if not (each.base and each.base.find(name))]
    if len(having) == 1 and receiver.is_pending:
        for cell in receiver.cell.pending_sources():
            cell.known.guessed_owner = cell.known.guessed_owner or having[0]
    elif len(having) == 1 and (owner or receiver.kind is Kind.ANY):
        cell = Cell(Kind.OBJECT, owner=having[0])
        return Value(Cast(receiver.code, type=cell.type), cell), having[0]
    return receiver, None


def attribute(frame: Frame, receiver: Value, name: str) -> Value | None:
    """Nothing for a method."""
    receiver, owner = owner_of(frame, receiver, name)
    match owner.find(name) if owner else None:
        case Field(static=True):
            return classes.by_class(
                frame, receiver, partial(static_field, frame, name), lambda each: each.find(name)
            )
        case Field() as field:
            return names.read_field(frame, field, receiver.code)
        case Function(style="getter") as getter:
            return invoke(frame, getter, Arguments(), receiver)
        case Function():
            return None
    if receiver.is_pending:
        return frame.pending()
    if name == "name" and (enum := receiver.cell.known.owner) and enum.is_enum:
        return operation("enum.name", Cell(Kind.TEXT), receiver)
    if name == "__class__":
        return classes.type_of(frame, receiver)
    if name in ("__name__", "__qualname__") and receiver.kind is Kind.TYPE:
        return classes.short_name(frame, receiver)
    dotted = f"{library.methods_of(receiver)}.get_{name}"
    return frame.library(dotted, receiver) if find(dotted) else None


def static_field(frame: Frame, name: str, owner: Class) -> Value:
    if not isinstance(field := owner.find(name), Field):
        raise UntranslatableError(f"{name}, which is a method in some classes and a field in others")
    return names.read_field(frame, field)


def store_attribute(frame: Frame, target: ast.Attribute, value: Value) -> None:
    if isinstance(field := names.reference(frame, target), Field) and field.static:
        field.reassigned = True
        place = names.field(frame, field)
    else:
        receiver, owner = owner_of(frame, frame.value(target.value), target.attr)
        setter = next(
            (
                each.setters[target.attr]
                for each in (owner.lineage if owner else ())
                if target.attr in each.setters
            ),
            None,
        )
        if receiver.is_pending or setter:
            frame.emit(
                Evaluate((invoke(frame, setter, Arguments([value]), receiver) if setter else receiver).code)
            )
            return
        found = owner.find(target.attr) if owner else None
        if not isinstance(found, Field) or found.static:
            _refuse(target)
        place = names.field(frame, found, receiver.code)
    frame.emit(Evaluate(Assign(place.code, admitted(frame, value, place.cell), type=place.code.type)))


def _refuse(target: ast.Attribute) -> NoReturn:
    raise UntranslatableError(f"assigning to {ast.unparse(target)}, which is no field of the instance")
