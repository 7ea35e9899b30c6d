"""A module's declarations without their code, as plain data. With it, cases run when the source is gone."""

from dataclasses import MISSING, fields, is_dataclass, replace
from enum import Enum
from typing import Any

from codeferry.pivot import declarations, types
from codeferry.pivot.declarations import Declaration, Field, Function, Module, Span, TypeDeclaration

_KINDS: dict[str, Any] = {
    name: kind
    for module in (declarations, types)
    for name, kind in vars(module).items()
    if isinstance(kind, type)
}


def to_outline(module: Module) -> Any:
    return _encoded(replace(module, header="", members=tuple(map(_bare, module.members))))


def from_outline(outline: Any) -> Module:
    module: Module = _decoded(outline)
    return module


def _bare(member: Declaration) -> Declaration:
    member = replace(member, doc=None, comments=(), annotations=(), span=Span(member.span.file, 1, 1))
    match member:
        case TypeDeclaration():
            return replace(member, members=tuple(map(_bare, member.members)))
        case Function():
            parameters = tuple(replace(each, annotations=()) for each in member.parameters)
            return replace(member, text="", parameters=parameters, body=None if member.body is None else ())
        case Field():
            return replace(member, constant=None)
    return member


def _encoded(value: Any) -> Any:
    if isinstance(value, Enum):
        return {"$": type(value).__name__, "member": value.name}
    if is_dataclass(value):
        given = ((field, getattr(value, field.name)) for field in fields(value))
        parts = {
            field.name: _encoded(part)
            for field, part in given
            if field.default is MISSING or part != field.default
        }
        return {"$": type(value).__name__, **parts}
    return [_encoded(item) for item in value] if isinstance(value, tuple) else value


def _decoded(value: Any) -> Any:
    if isinstance(value, dict):
        kind = _KINDS[value["$"]]
        if issubclass(kind, Enum):
            return kind[value["member"]]
        return kind(**{name: _decoded(part) for name, part in value.items() if name != "$"})
    return tuple(map(_decoded, value)) if isinstance(value, list) else value
