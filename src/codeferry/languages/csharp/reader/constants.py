"""Constants and default values, by their types in the source."""

import struct

from codeferry.languages.csharp.reader.catalogue import DECIMAL, Catalogue, is_scalar, is_span
from codeferry.languages.csharp.reader.facts import Constant
from codeferry.languages.csharp.reader.tuples import tuple_of
from codeferry.languages.reading.building import NULL, helper, operation, words
from codeferry.languages.reading.unreadable import UnreadableError
from codeferry.languages.tables.formulas import converted, plain
from codeferry.pivot.expressions import Expression, FieldAccess, Literal, New
from codeferry.pivot.types import BIGINT, Char, Declared, Float, Int, Simple


def constant(catalogue: Catalogue, value: Constant, type_number: int, radix: int = 10) -> Expression:
    if value is None:
        return zero(catalogue, type_number)
    if isinstance(value, list):
        return words(struct.pack(f"<{len(value)}H", *value).decode("utf-16-le", "surrogatepass"))
    kind, named = catalogue.type(type_number), catalogue.class_of(catalogue.held(type_number))
    if catalogue.is_named_enum(named):
        return FieldAccess(catalogue.constants(named)[int(value)].id, type=kind)
    match plain(kind):
        case Char():
            literal = Literal(chr(int(value)), type=Char())
        case Float() as real:
            literal = Literal(float(value), type=real)
        case Int() as whole:
            literal = Literal(int(value), radix, type=whole)
        case Simple.BOOL:
            literal = Literal(bool(value), type=Simple.BOOL)
        case other if other == DECIMAL:
            return operation("decimal.parse", DECIMAL, words(str(value)))
        case other:
            raise UnreadableError(f"a constant of type {other}")
    return converted(literal, kind)


def zero(catalogue: Catalogue, type_number: int) -> Expression:
    """`default(T)`. For a type parameter it is null, which `or_zero` mends on the way out."""
    kind, named = catalogue.type(type_number), catalogue.class_of(type_number)
    if not catalogue.is_value(type_number):
        return NULL
    if is_scalar(kind) or kind in (DECIMAL, BIGINT) or named.kind == "Enum":
        return constant(catalogue, 0, type_number)
    if items := catalogue.items(type_number):
        return tuple_of(kind, [zero(catalogue, each) for each in items])
    if is_span(kind):
        return helper("Span.get_Empty()", kind)
    if isinstance(kind, Declared) and not named.ours:
        return helper(f"{kind.name.rpartition('.')[2]}.get_Default()", kind)
    if not named.ours:
        raise UnreadableError(f"the default value of {named.id}")
    return New(f"{named.id}.<init>()", type=kind)


def starts_by_itself(catalogue: Catalogue, type_number: int) -> bool:
    """Whether a new field or element of the pivot already has this type's default value."""
    kind = catalogue.type(type_number)
    return not catalogue.is_value(type_number) or (is_scalar(kind) and kind != BIGINT)
