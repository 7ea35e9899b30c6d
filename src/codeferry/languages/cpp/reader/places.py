"""Stores. A place is given as the expression that reads it, and the shape of that says how to write it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from codeferry.languages.cpp.reader.conversions import fitted
from codeferry.languages.cpp.reader.kinds import BYTE, argument_of, element_of
from codeferry.languages.cpp.reader.scope import Scope
from codeferry.languages.reading.building import after, operation
from codeferry.languages.reading.prelude import PACKAGE
from codeferry.languages.reading.unreadable import UnreadableError
from codeferry.pivot.expressions import (
    Assign,
    Call,
    Cast,
    Conditional,
    Convert,
    Current,
    Expression,
    FieldAccess,
    Index,
    Invoke,
    Lambda,
    Literal,
    Local,
    New,
    Operation,
    Sequence,
    This,
    Unsupported,
)
from codeferry.pivot.operations import Effect, traits
from codeferry.pivot.passes.building import store
from codeferry.pivot.statements import Block, Evaluate, If, Return, Statement
from codeferry.pivot.traversal import children
from codeferry.pivot.types import Array, Builtin, Nullable, Simple, Text

LETTER_AT = f"{PACKAGE}.Strings.at(string,int)"
_CHECKED_VALUE = f"{PACKAGE}.Maps.at("
SLOT = "map.compute_if_absent"
_SIMPLE = (Local, FieldAccess, Index)


@dataclass(frozen=True, slots=True)
class Done(Sequence):
    """Statements whose value is only the place that they stored into, and costs nothing to drop."""


def done(steps: Iterable[Statement], value: Expression) -> Done:
    return Done(tuple(steps), value, type=value.type)


def evaluated(value: Expression) -> Block:
    """The statements of an expression whose value is dropped."""
    match value:
        case Done(steps):
            return steps
        case Sequence(steps, last):
            return steps + evaluated(last)
        case Conditional(condition, then, otherwise):
            return (If(condition, evaluated(then), evaluated(otherwise)),)
        case Convert(inner):
            return evaluated(inner)
        case Local() | Literal() | This() | FieldAccess(target=None | This() | Local()):
            return ()
    return (Evaluate(value),)


def is_pure(value: Expression) -> bool:
    """Whether evaluating it again does nothing new."""
    match value:
        case Lambda():
            return True
        case Assign() | Invoke() | New() | Sequence():
            return False
        case Call(function) if function != LETTER_AT:
            return False
        case Operation(name) if traits(name).effect is Effect.CHANGES and name not in (SLOT, "value.text"):
            return False
    return all(is_pure(each) for each in children(value) if isinstance(each, Expression))


def element(items: Expression, position: Expression) -> Expression:
    """A text also has its terminator."""
    match items.type:
        case Array(kind):
            return Index(items, position, type=kind)
        case Text():
            return Call(LETTER_AT, (items, position), type=BYTE)
        case Builtin("list"):
            return operation("list.get", element_of(items.type), items, position)
    raise UnreadableError(f"a position in a value of type {items.type}")


def pair_of(first: Expression, second: Expression) -> Expression:
    return operation("entry.of", Builtin("entry", (first.type, second.type)), first, second)


def half(pair: Expression, position: int) -> Expression:
    if isinstance(pair, Operation) and pair.name == "entry.of" and is_pure(pair.arguments[1 - position]):
        return pair.arguments[position]
    return operation(("entry.key", "entry.value")[position], argument_of(pair.type, position), pair)


def tuple_of(items: list[Expression]) -> Expression:
    return items[0] if len(items) == 1 else pair_of(items[0], tuple_of(items[1:]))


def item_of(whole: Expression, position: int, count: int) -> Expression:
    if count == 1:
        return whole
    return half(whole, 0) if position == 0 else item_of(half(whole, 1), position - 1, count - 1)


def stable(scope: Scope, place: Expression, steps: list[Statement], *, for_good: bool = False) -> Expression:
    """The same place, to be evaluated again: at once, or `for_good` whatever happens in between."""

    def held(value: Expression, name: str = "index") -> Expression:
        is_fixed = isinstance(value, Literal | This) or (
            isinstance(value, Local) and value.name in scope.fixed
        )
        return value if is_fixed or (is_pure(value) and not for_good) else scope.snapshot(value, steps, name)

    def within(inner: Expression) -> Expression:
        return stable(scope, inner, steps, for_good=for_good)

    match place:
        case Local() | FieldAccess(target=None):
            return place
        case FieldAccess(target=Expression() as holder):
            return replace(place, target=held(holder, "holder"))
        case Index(array, position):
            return replace(place, array=held(array, "items"), index=held(position))
        case Operation("map.compute_if_absent", (items, key, first)) if for_good:
            parts = (held(items, "items"), held(key, "key"))
            steps.append(Evaluate(replace(place, arguments=(*parts, first))))
            return operation("map.at", place.type, *parts)
        case Call(function, (items, key)) if function.startswith(_CHECKED_VALUE):
            parts = (held(items, "items"), held(key, "key"))
            steps.append(Evaluate(replace(place, arguments=parts)))
            return operation("map.at", place.type, *parts)
        case Operation(
            "list.get" | "text.char_at" | "map.at" | "map.compute_if_absent", (items, position, *rest)
        ):
            whole = within(items) if isinstance(items.type, Text) else held(items, "items")
            return replace(place, arguments=(whole, held(position), *rest))
        case Operation("entry.key" | "entry.value", (pair,)):
            return replace(place, arguments=(within(pair),))
        case Operation("entry.of", (key, value)):
            return pair_of(held(key, "key"), within(value))
        case Call(function, (whole, position)) if function == LETTER_AT:
            return replace(place, arguments=(within(whole), held(position)))
        case Convert(Expression(type=Nullable()) as inner):
            return replace(place, value=within(inner))
        case Cast(inner):
            return replace(place, value=within(inner))
        case Conditional(condition, then, otherwise) if is_pure(then) and is_pure(otherwise):
            return replace(place, condition=held(condition, "chosen"))
        case Sequence(statements, last):
            steps += statements
            return within(last)
        case Assign(target, yields_old=False) if is_pure(target):
            steps.append(Evaluate(place))
            return within(target)
    return held(place, "value")


def stored(scope: Scope, target: Expression, value: Expression) -> Block:
    """The target must be stable, unless it is a variable, a field or an element."""
    value = fitted(value, target.type)
    match target:
        case Local() | FieldAccess() | Index():
            return (store(target, value),)
        case Operation("list.get", (items, position)):
            return (Evaluate(operation("list.set", target.type, items, position, value)),)
        case Operation("map.at" | "map.compute_if_absent", (items, key, *_)):
            return (Evaluate(operation("map.put", target.type, items, key, value)),)
        case Operation("entry.key", (pair,)):
            return stored(scope, pair, pair_of(value, half(pair, 1)))
        case Operation("entry.value", (pair,)):
            return stored(scope, pair, pair_of(half(pair, 0), value))
        case Call(function, (whole, position)) if function == LETTER_AT:
            return stored(scope, whole, scope.helper("Strings.with_letter", whole, position, value))
        case Operation("text.char_at", (whole, position)):
            return stored(scope, whole, scope.helper("Strings.with_letter", whole, position, value))
        case Convert(Expression(type=Nullable()) as inner):
            return stored(scope, inner, value)
        case Conditional(condition, then, otherwise):
            return (If(condition, stored(scope, then, value), stored(scope, otherwise, value)),)
        case Cast(Expression(type=Simple.ANY) as inner):
            return stored(scope, inner, Cast(value, type=Simple.ANY))
        case Unsupported():
            return (Evaluate(target),)
    raise UnreadableError("a store through a reference that a function returns")


def assigned(scope: Scope, target: Expression, value: Expression) -> Expression:
    """C++ evaluates the value before the target."""
    steps: list[Statement] = []
    moves_target = _has_assignment(value) and not isinstance(target, Local | FieldAccess)
    if moves_target or not (is_pure(target) or isinstance(value, Literal)):
        value = scope.snapshot(value, steps)
    if isinstance(target, _SIMPLE):
        return after(steps, Assign(target, fitted(value, target.type), type=target.type))
    place = stable(scope, target, steps)
    return done((*steps, *stored(scope, place, value)), place)


def updated(
    scope: Scope, target: Expression, change: Callable[[Expression], Expression], *, yields_old: bool = False
) -> Expression:
    if isinstance(target, _SIMPLE):
        return Assign(
            target, fitted(change(Current(type=target.type)), target.type), yields_old, type=target.type
        )
    steps: list[Statement] = []
    place = old = stable(scope, target, steps)
    match place:
        case Operation("map.compute_if_absent", (items, key, Lambda(body=(Return(Literal() as first),)))):
            old = operation("map.get_or", place.type, items, key, first)
    if yields_old:
        old = scope.snapshot(old, steps, "old")
    return done((*steps, *stored(scope, place, change(old))), old if yields_old else place)


def effects_only(steps: Iterable[Statement]) -> Expression:
    return done(steps, Literal(None, type=Simple.VOID))


def _has_assignment(value: Expression) -> bool:
    inner = (each for each in children(value) if isinstance(each, Expression))
    return isinstance(value, Assign | Done) or any(map(_has_assignment, inner))
