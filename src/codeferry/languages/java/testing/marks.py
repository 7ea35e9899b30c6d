"""Annotations, by their simple names."""

from codeferry.pivot.declarations import Annotation, Declaration, Parameter
from codeferry.pivot.expressions import (
    ArrayLiteral,
    Expression,
    FieldAccess,
    Literal,
    TypeLiteral,
    Unsupported,
)
from codeferry.pivot.types import Declared, Foreign


def simple_name(annotation: Annotation) -> str:
    return annotation.name.rpartition(".")[2]


def marks(declaration: Declaration | Parameter, *names: str) -> list[Annotation]:
    return [each for each in declaration.annotations if simple_name(each) in names]


def values(annotation: Annotation, key: str = "value") -> tuple[Expression, ...]:
    """An argument's items, or itself. There are none if it is left out."""
    value = dict(annotation.arguments).get(key)
    return () if value is None else value.items if isinstance(value, ArrayLiteral) else (value,)


def words(annotation: Annotation, key: str = "value") -> list[str]:
    """Of each item: a constant's text, or the qualified name of a class or of an enum's member."""
    return [_word(value) for value in values(annotation, key)]


def word(annotation: Annotation, key: str, default: str) -> str:
    return next(iter(words(annotation, key)), default)


def _word(value: Expression) -> str:
    match value:
        case Literal(constant):
            return str(constant)
        case TypeLiteral(Declared(name) | Foreign(name)) | FieldAccess(name) | Unsupported(member=str(name)):
            return name
    return ""
