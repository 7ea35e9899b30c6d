"""Assignments of every form. A property or an indexer is assigned through its setter."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from codeferry.languages.csharp.reader.calls import Passing, call, is_base, receiver_of, settled
from codeferry.languages.csharp.reader.catalogue import DECIMAL, is_scalar
from codeferry.languages.csharp.reader.conversions import convert, numeric, unwrapped
from codeferry.languages.csharp.reader.facts import NONE, Node, Symbol
from codeferry.languages.csharp.reader.lambdas import in_turn
from codeferry.languages.csharp.reader.library_calls import meaning, member_of
from codeferry.languages.csharp.reader.operators import combined, promoted
from codeferry.languages.csharp.reader.scope import Scope
from codeferry.languages.csharp.reader.survey import referenced
from codeferry.languages.csharp.reader.texts import Typed, joined, text_of, typed
from codeferry.languages.csharp.reader.tuples import item_of, tuple_of
from codeferry.languages.csharp.reader.uses import Argument, Use
from codeferry.languages.csharp.reader.values import from_the_end, indexed, property_value
from codeferry.languages.reading.building import after, content, evaluated, is_null, number
from codeferry.languages.reading.unreadable import UnreadableError
from codeferry.pivot.expressions import (
    Assign,
    Call,
    Current,
    Expression,
    FieldAccess,
    Index,
    Literal,
    Local,
    NewArray,
    Unsupported,
)
from codeferry.pivot.passes.building import store
from codeferry.pivot.statements import Block, Declare, Evaluate, If, Statement
from codeferry.pivot.types import Array, Signature, Simple, Text

Update = Callable[[Expression], Expression]


@dataclass(frozen=True, slots=True)
class Target:
    """`variable` is set where the pivot can assign it directly. `steps` run before either function."""

    steps: tuple[Statement, ...]
    load: Callable[[], Expression]
    store: Callable[[Expression], Block]
    variable: Expression | None = None


def target_of(scope: Scope, node: Node, *, twice: bool) -> Target:
    """With `twice`, it may be both loaded and stored."""
    steps: list[Statement] = []
    if node.kind == "Discard":
        return Target((), lambda: number(0), evaluated)
    if node.word("IsTupleItem"):
        return _tuple_item(scope, node)
    if node.kind == "ImplicitIndexerReference":
        whole, length = indexed(scope, node, steps)
        position = [
            replace(each, value=scope.saved(each.value, steps, "index"))
            for each in from_the_end(scope, node, length)
        ]
        indexer = scope.catalogue.symbol(node.number("IndexerSymbol"))
        getter = scope.catalogue.symbol(indexer.getter) if indexer.ours else indexer
        return Target(
            tuple(steps),
            lambda: call(scope, getter, whole, position, node.type),
            lambda value: _set(scope, node, indexer, whole, position, value),
        )
    if node.kind == "PropertyReference" and not scope.catalogue.is_plain_field(referenced(node)):
        return _property(scope, node, twice=twice)
    variable = scope.place(node)
    if not isinstance(variable, Local | FieldAccess | Index):
        raise UnreadableError(
            variable.reason if isinstance(variable, Unsupported) else f"an assignment to {node.kind}"
        )
    if not twice:
        return Target((), lambda: variable, lambda value: (store(variable, value),), variable)
    steady = settled(scope, variable, steps)
    return Target(tuple(steps), lambda: steady, lambda value: (store(steady, value),), variable)


def _property(scope: Scope, node: Node, *, twice: bool) -> Target:
    steps: list[Statement] = []
    found = scope.catalogue.symbol(referenced(node))
    receiver, arguments = receiver_of(scope, node, may_change=False), Passing(scope, node).arguments
    if twice:
        receiver = receiver and replace(receiver, value=scope.saved(receiver.value, steps, "holder"))
        arguments = [replace(each, value=scope.saved(each.value, steps, "key")) for each in arguments]
    return Target(
        tuple(steps),
        lambda: property_value(scope, node, receiver, arguments),
        lambda value: _set(scope, node, found, receiver, arguments, value),
    )


def _set(
    scope: Scope,
    node: Node,
    found: Symbol,
    receiver: Argument | None,
    keys: list[Argument],
    value: Expression,
) -> Block:
    arguments = [*keys, Argument(value, node.type)]
    if found.ours and found.setter == NONE:  # a constructor sets an automatic property that has no setter
        return (store(FieldAccess(found.id, receiver.value if receiver else None, type=value.type), value),)
    if found.ours:
        made = call(
            scope, scope.catalogue.symbol(found.setter), receiver, arguments, NONE, exact=is_base(scope, node)
        )
        return (Evaluate(replace(made, type=Simple.VOID)),)
    member = member_of(scope, found, receiver.type if receiver else NONE)
    setter = replace(member, name=f"set_{member.name}", parameters=(*found.erased, "T"))
    return evaluated(
        meaning(scope, Use(setter, (*([receiver] if receiver else []), *arguments), Simple.VOID))
    )


def _tuple_item(scope: Scope, node: Node) -> Target:
    """Tuples do not change in the pivot, so the whole is replaced."""
    whole = target_of(scope, node["Instance"], twice=True)
    position = int(scope.catalogue.symbol(referenced(node)).name.removeprefix("Item")) - 1

    def rebuilt(value: Expression) -> Block:
        size = len(scope.catalogue.items(node["Instance"].type))
        items = [value if each == position else item_of(whole.load(), each) for each in range(size)]
        return whole.store(tuple_of(scope.type_of(node["Instance"]), items))

    return Target(whole.steps, lambda: item_of(whole.load(), position), rebuilt)


def _change(scope: Scope, node: Node) -> Update:
    """How an assignment gets its new value from the old one."""
    target, kind = node["Target"], scope.type_of(node["Target"])
    if node.kind == "SimpleAssignment":
        return lambda _: scope.value(node["Value"])
    sign = node.word("OperatorKind") or {"Increment": "Add", "Decrement": "Subtract"}[node.kind]
    found = node.number("OperatorMethod")
    if node.kind != "CompoundAssignment" and found != NONE and scope.catalogue.symbol(found).ours:
        return lambda old: call(
            scope, scope.catalogue.symbol(found), None, [Argument(old, target.type)], node.type
        )
    if kind == Text() and found == NONE:
        return lambda old: joined(
            (text_of(scope, Typed(old, target.type)), text_of(scope, typed(scope, node["Value"])))
        )
    if isinstance(kind, Signature):
        return lambda old: in_turn(scope, old, scope.value(node["Value"]), adds=sign == "Add")

    def update(old: Expression) -> Expression:
        held = scope.catalogue.type(scope.catalogue.held(target.type))
        if given := node.get("Value"):
            operand = Argument(scope.value(given), given.type)
        else:
            operand = Argument(numeric(number(1), held if held == DECIMAL else promoted(held, held)), NONE)
        value = combined(scope, node, sign, Argument(old, target.type), operand)
        return numeric(value, kind, checked=bool(node.word("IsChecked"))) if is_scalar(kind) else value

    return update


def _is_direct(scope: Scope, node: Node, target: Target) -> bool:
    """`Current` may stand only once in a value, and not within a lambda."""
    is_repeated = node.word("IsLifted") or isinstance(scope.type_of(node["Target"]), Signature)
    return target.variable is not None and not is_repeated


def _assignment(scope: Scope, node: Node) -> Expression:
    target = target_of(scope, node["Target"], twice=node.kind != "SimpleAssignment")
    update, yields_old = _change(scope, node), bool(node.word("IsPostfix"))
    if target.variable is not None and _is_direct(scope, node, target):
        return Assign(
            target.variable, update(Current(type=target.variable.type)), yields_old, type=target.variable.type
        )
    steps = list(target.steps)
    if yields_old:
        steps.append(Declare(old := scope.fresh("old", scope.type_of(node)), target.load()))
        return after([*steps, *target.store(update(old))], old)
    new = scope.saved(update(target.load()), steps)
    return after([*steps, *target.store(new)], new)


def _assignment_effect(scope: Scope, node: Node) -> Block:
    if node.word("IsRef"):
        raise UnreadableError("a ref local")
    is_simple = node.kind == "SimpleAssignment"
    target, update = target_of(scope, node["Target"], twice=not is_simple), _change(scope, node)
    if target.variable is not None and _is_direct(scope, node, target):
        return (store(target.variable, update(Current(type=target.variable.type))),)
    return (*target.steps, *target.store(update(number(0) if is_simple else target.load())))


def _if_null(scope: Scope, node: Node) -> tuple[Block, Expression]:
    target = target_of(scope, node["Target"], twice=True)
    filled = target.store(convert(scope, scope.value(node["Value"]), node["Value"].type, node["Target"].type))
    value = target.load()
    return (*target.steps, If(is_null(target.load()), filled)), value if node.type == node[
        "Target"
    ].type else unwrapped(value)


def _subscription(scope: Scope, node: Node) -> Block:
    target = target_of(scope, node["EventReference"], twice=True)
    handlers = in_turn(scope, target.load(), scope.value(node["HandlerValue"]), adds=bool(node.word("Adds")))
    return (*target.steps, *target.store(handlers))


def _deconstruction(scope: Scope, node: Node) -> Block:
    """All values are worked out before any is stored, which is what makes a swap work."""
    steps: list[Statement] = []
    stores: list[Statement] = []

    def match_up(pattern: Node, source: Node) -> None:
        pattern, inner = _without_declaration(pattern), source.unconverted()
        if pattern.kind == "Tuple" and inner.kind == "Tuple":
            for part, given in zip(pattern.all("Elements"), inner.all("Elements"), strict=True):
                match_up(part, given)
            return
        source = inner if pattern.kind == "Tuple" else source
        value = scope.value(source)
        if not isinstance(value, Literal) and not (
            isinstance(value, Local) and node["Target"].kind == "DeclarationExpression"
        ):
            steps.append(Declare(held := scope.fresh("value", value.type), value))
            value = held
        stores.extend(taken_apart(scope, pattern, Typed(value, source.type)))

    match_up(node["Target"], node["Value"])
    return (*steps, *stores)


def taken_apart(scope: Scope, pattern: Node, whole: Typed) -> Block:
    """Stores a value, which may be evaluated often, into a variable or a tuple of them."""
    pattern = _without_declaration(pattern)
    if pattern.kind == "Tuple":
        steps: list[Statement] = []
        pairs = zip(
            pattern.all("Elements"), parts_of(scope, whole, len(pattern.all("Elements")), steps), strict=True
        )
        return (*steps, *(statement for part, item in pairs for statement in taken_apart(scope, part, item)))
    if pattern.kind == "Discard":
        return ()
    value = convert(scope, whole.value, whole.type, pattern.type)
    if pattern.word("IsDeclaration"):
        return (scope.declared(referenced(pattern), value),)
    target = target_of(scope, pattern, twice=False)
    return (*target.steps, *target.store(value))


def parts_of(scope: Scope, whole: Typed, count: int, steps: list[Statement]) -> list[Typed]:
    """The items of a tuple, the positional properties of a record, or what `Deconstruct` gives in `steps`."""
    catalogue = scope.catalogue
    if items := catalogue.items(whole.type):
        return [Typed(item_of(whole.value, position), kind) for position, kind in enumerate(items)]
    named = catalogue.class_of(whole.type)
    members = catalogue.symbols(named.members)
    made = (each for each in members if each.name == "Deconstruct" and len(each.parameters) == count)
    if (method := next(made, None)) is None:
        raise UnreadableError("a Deconstruct method that is not the class's own")
    if not method.implicit:
        kinds = [each.type for each in catalogue.symbols(method.parameters)]
        cells = [scope.ahead("part", Array(catalogue.type(each))) for each in kinds]
        steps += (store(each, NewArray((number(1),), type=each.type)) for each in cells)
        steps.append(Evaluate(Call(method.id, tuple(cells), whole.value, type=Simple.VOID)))
        return [Typed(content(cell), kind) for cell, kind in zip(cells, kinds, strict=True)]
    stored = {field.name: field for owner in catalogue.with_bases(named) for field in catalogue.stored(owner)}
    fields = [stored[each.name] for each in catalogue.symbols(method.parameters)]
    return [
        Typed(FieldAccess(each.id, whole.value, type=catalogue.type(each.type)), each.type) for each in fields
    ]


def _without_declaration(node: Node) -> Node:
    return node["Expression"] if node.kind == "DeclarationExpression" else node


_KINDS = ("SimpleAssignment", "CompoundAssignment", "Increment", "Decrement")
EXPRESSIONS = {
    **dict.fromkeys(_KINDS, _assignment),
    "CoalesceAssignment": lambda scope, node: after(*_if_null(scope, node)),
}
EFFECTS = {
    **dict.fromkeys(_KINDS, _assignment_effect),
    "CoalesceAssignment": lambda scope, node: _if_null(scope, node)[0],
    "DeconstructionAssignment": _deconstruction,
    "EventAssignment": _subscription,
}
