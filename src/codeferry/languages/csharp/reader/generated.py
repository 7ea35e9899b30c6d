"""The members that records, structs and numeric enums have without writing them."""

from collections.abc import Iterator

from codeferry.languages.csharp.reader.comparing import equal
from codeferry.languages.csharp.reader.conversions import boxed
from codeferry.languages.csharp.reader.enums import number_text
from codeferry.languages.csharp.reader.facts import Symbol
from codeferry.languages.csharp.reader.scope import COPY, Scope
from codeferry.languages.csharp.reader.texts import ENUM_TEXT, Typed, joined, text_of
from codeferry.languages.reading.building import (
    all_of,
    compare,
    operation,
    words,
)
from codeferry.pivot.declarations import Function, FunctionKind, Parameter, Span
from codeferry.pivot.expressions import (
    ArrayLiteral,
    Call,
    Cast,
    Comparison,
    Expression,
    FieldAccess,
    IsInstance,
    Local,
)
from codeferry.pivot.passes.building import store
from codeferry.pivot.statements import Block, Declare, Return
from codeferry.pivot.types import I32, I64, Array, Builtin, Simple, Text, Type


def generated_members(scope: Scope, span: Span, protocols: set[str | None]) -> Iterator[Function]:
    """`protocols` are those that the class has written methods for."""
    catalogue, owner = scope.catalogue, scope.owner

    def made(
        signature: str, name: str, body: Block, result: Type, *taken: Local, protocol: str | None = None
    ) -> Function:
        inherited = (base for base in catalogue.with_bases(owner)[:-1] if base.record and protocol)
        return Function(
            id=f"{owner.id}.{signature}",
            name=name,
            span=span,
            owner=owner.id,
            static=owner.kind == "Enum",
            synthetic=True,
            kind=FunctionKind.METHOD,
            parameters=tuple(Parameter(each.name, each.type) for each in taken),
            result=result,
            body=body,
            text="",
            protocol=protocol,
            overrides=tuple(f"{base.id}.{signature}" for base in inherited),
        )

    other, typed_equals = Local("other", type=Simple.ANY), _typed_equals(scope)
    is_value = owner.record or owner.kind == "Struct"
    if "equals" not in protocols and (is_value or typed_equals):
        yield made(
            "Equals(object)",
            "Equals",
            (Return(_equals(scope, other, typed_equals)),),
            Simple.BOOL,
            other,
            protocol="equals",
        )
    if "hash" not in protocols and is_value:
        yield made("GetHashCode()", "GetHashCode", (Return(_hash(scope)),), I32, protocol="hash")
    if "text" not in protocols and owner.record:
        yield made("ToString()", "ToString", (Return(_text(scope)),), Text(), protocol="text")
    if catalogue.needs_copying(owner.type):
        yield made(COPY, "Copy", _copy(scope), scope.this.type)
    if owner.kind == "Enum" and not catalogue.is_named_enum(owner):
        value = Local("value", type=I64)
        yield made(
            ENUM_TEXT, f"{owner.name}Text", (Return(number_text(scope, scope.owner, value)),), Text(), value
        )


def _fields(scope: Scope) -> list[Symbol]:
    stored = (
        each for named in scope.catalogue.with_bases(scope.owner) for each in scope.catalogue.stored(named)
    )
    return [each for each in stored if not each.static]


def _field(scope: Scope, field: Symbol, holder: Expression) -> FieldAccess:
    return FieldAccess(field.id, holder, type=scope.catalogue.type(field.type))


def _typed_equals(scope: Scope) -> Symbol | None:
    """Collections use `IEquatable<T>` where a class has it."""
    methods = (
        each for each in scope.catalogue.symbols(scope.owner.members) if each.name == "Equals" and each.body
    )
    return next((each for each in methods if each.erased == (scope.owner.name,) and each.overrides), None)


def _equals(scope: Scope, other: Expression, typed_equals: Symbol | None) -> Expression:
    this = scope.this
    theirs = Cast(other, type=this.type)
    tests: list[Expression] = [IsInstance(other, this.type, type=Simple.BOOL)]
    if typed_equals is not None:
        return all_of((*tests, Call(typed_equals.id, (theirs,), this, type=Simple.BOOL)))
    if any(
        scope.catalogue.class_of(each.base) is scope.owner
        for each in scope.catalogue.facts.symbols
        if each.record
    ):
        tests.append(
            compare(
                Comparison.SAME, *(operation("object.type", Builtin("type"), each) for each in (this, other))
            )
        )
    return all_of(
        (*tests, *(equal(_field(scope, each, this), _field(scope, each, theirs)) for each in _fields(scope)))
    )


def _hash(scope: Scope) -> Expression:
    """.NET does not say what these hash codes are, so any that agrees with equality will do."""
    items = tuple(boxed(_field(scope, each, scope.this)) for each in _fields(scope))
    return operation("array.hash", I32, ArrayLiteral(items, type=Array(Simple.ANY)))


def _text(scope: Scope) -> Expression:
    catalogue = scope.catalogue
    pieces: list[Expression] = []
    for named in catalogue.with_bases(scope.owner):
        for position, member in zip(named.members, catalogue.symbols(named.members), strict=True):
            if (
                member.visibility == "Public"
                and not member.static
                and member.kind in ("Field", "Property")
                and not member.erased
            ):
                value: Expression = _field(scope, member, scope.this)
                if member.kind == "Property" and not catalogue.is_plain_field(position):
                    value = Call(catalogue.symbol(member.getter).id, (), scope.this, type=value.type)
                pieces += (
                    words(f"{', ' if pieces else ' '}{member.name} = "),
                    text_of(scope, Typed(value, member.type)),
                )
    return joined((words(f"{scope.owner.name} {{"), *pieces, words(" }")))


def _copy(scope: Scope) -> Block:
    copy = Local("copy", type=scope.this.type)
    inner = (each for each in _fields(scope) if scope.catalogue.needs_copying(each.type))
    stores = (
        store(_field(scope, each, copy), scope.copied(_field(scope, each, scope.this), each.type))
        for each in inner
    )
    return (Declare(copy, operation("object.copy_fields", copy.type, scope.this)), *stores, Return(copy))
