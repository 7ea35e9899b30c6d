"""The members that a record has without writing them."""

from functools import reduce

from codeferry.languages.java.reader.conversions import convert
from codeferry.languages.java.reader.facts import ClassFact, MethodFact, VariableFact
from codeferry.languages.java.reader.operators import concatenation
from codeferry.languages.java.reader.scope import Scope
from codeferry.pivot.expressions import (
    And,
    Binary,
    BinaryOperator,
    Cast,
    Compare,
    Comparison,
    Expression,
    FieldAccess,
    IsInstance,
    Literal,
    Local,
    Operation,
)
from codeferry.pivot.passes.building import store
from codeferry.pivot.statements import Block, Return
from codeferry.pivot.types import I32, Char, Int, Simple, Text


def component_stores(scope: Scope) -> Block:
    components = _components(scope, scope.instance())
    return tuple(store(target, Local(name, type=target.type)) for name, target in components.items())


def generated_body(scope: Scope, method: MethodFact) -> Block:
    components = _components(scope, scope.instance())
    match method.name:
        case "toString":
            value = _text(scope.catalogue.owner(method), components)
        case "hashCode":
            value = _hash(components)
        case "equals" if method.parameter_names:
            value = _equals(scope, Local(method.parameter_names[0], type=Simple.ANY))
        case name:
            value = components[name]
    return (Return(value),)


def _components(scope: Scope, holder: Expression) -> dict[str, Expression]:
    members = (
        scope.catalogue.facts.symbols[each] for each in scope.catalogue.definition(scope.owner).members
    )
    return {
        member.name: FieldAccess(member.id, holder, type=scope.catalogue.type(member.type))
        for member in members
        if isinstance(member, VariableFact) and "static" not in member.modifiers
    }


def _text(record: ClassFact, components: dict[str, Expression]) -> Expression:
    pieces: list[Expression] = []
    for name, value in components.items():
        pieces += Literal(f", {name}=" if pieces else f"{record.name}[{name}=", type=Text()), value
    return concatenation((*pieces, Literal("]" if pieces else f"{record.name}[]", type=Text())))


def _hash(components: dict[str, Expression]) -> Expression:
    def combine(before: Expression, value: Expression) -> Expression:
        scaled = Binary(BinaryOperator.MULTIPLY, before, Literal(31, type=I32), type=I32)
        return Binary(BinaryOperator.ADD, scaled, value, type=I32)

    hashes: list[Expression] = [
        value if value.type == I32 else Operation("value.hash", (convert(value, Simple.ANY),), type=I32)
        for value in components.values()
    ]
    return reduce(combine, hashes) if hashes else Literal(0, type=I32)


def _equals(scope: Scope, other: Expression) -> Expression:
    this = scope.instance()
    ours, theirs = _components(scope, this), _components(scope, Cast(other, type=this.type))
    test: Expression = IsInstance(other, this.type, type=Simple.BOOL)
    for name, value in ours.items():
        test = And(test, _same(value, theirs[name]), type=Simple.BOOL)
    return test


def _same(left: Expression, right: Expression) -> Expression:
    if isinstance(left.type, Int | Char) or left.type is Simple.BOOL:
        return Compare(Comparison.EQUAL, left, right, type=Simple.BOOL)
    return Operation(
        "value.equals", (convert(left, Simple.ANY), convert(right, Simple.ANY)), type=Simple.BOOL
    )
