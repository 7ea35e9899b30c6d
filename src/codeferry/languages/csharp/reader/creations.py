"""New objects, arrays and collections, with their initialisers."""

from codeferry.languages.csharp.reader.arrays import blank
from codeferry.languages.csharp.reader.calls import Passing, create
from codeferry.languages.csharp.reader.catalogue import is_span
from codeferry.languages.csharp.reader.conversions import adapted, enumerable, numeric
from codeferry.languages.csharp.reader.facts import NONE, Node
from codeferry.languages.csharp.reader.scope import Scope, pushed
from codeferry.languages.reading.building import after, helper, operation
from codeferry.languages.reading.unreadable import UnreadableError
from codeferry.pivot.expressions import ArrayLiteral, Expression, Literal, Operation
from codeferry.pivot.operations import traits
from codeferry.pivot.statements import Block, Declare, Evaluate, ForEach, Statement
from codeferry.pivot.types import I32, Array, Builtin, Simple, Type

_COPIES = {"list.new": "list.copy", "ordered_set.new": "ordered_set.copy"}
_FROM_A_LIST = {"ordered_set": "ordered_set.copy", "set": "ordered_set.copy", "sorted_set": "sorted_set.of"}


def _object(scope: Scope, node: Node) -> Expression:
    passing = Passing(scope, node)
    made = passing.around(
        create(scope, scope.catalogue.symbol(node.number("Constructor")), passing.arguments, node.type)
    )
    initialiser = node.get("Initializer")
    if initialiser is None or not initialiser.all("Initializers"):
        return made
    added = initialiser.all("Initializers")
    if (
        isinstance(made, Operation)
        and made.name in _COPIES
        and all(each.kind == "Invocation" for each in added)
        and not scope.catalogue.class_of(node.type).name.startswith("TheoryData")
    ):
        items = tuple(scope.value(each.all("Arguments")[0]["Value"]) for each in added)
        listed = ArrayLiteral(items, type=Array(scope.catalogue.type(scope.catalogue.element(node.type))))
        return operation(_COPIES[made.name], made.type, adapted(listed, Builtin("list")))
    return _initialised(scope, made, initialiser)


def _initialised(scope: Scope, made: Expression, initialiser: Node) -> Expression:
    holder = scope.fresh("made", made.type)
    return after([Declare(holder, made), *_filling(scope, holder, initialiser)], holder)


def _filling(scope: Scope, holder: Expression, initialiser: Node) -> Block:
    steps: list[Statement] = []
    with pushed(scope.receivers, holder):
        for each in initialiser.all("Initializers"):
            if each.kind == "MemberInitializer":
                steps += _filling(scope, scope.place(each["InitializedMember"]), each["Initializer"])
            else:
                steps += scope.effect(each)
    return tuple(steps)


def _with(scope: Scope, node: Node) -> Expression:
    original = scope.place(node["Operand"])
    if scope.catalogue.items(node.type):
        raise UnreadableError("`with` on a tuple or an anonymous object")
    copy = scope.copied(original, node.type)
    return _initialised(
        scope,
        operation("object.copy_fields", original.type, original) if copy is original else copy,
        node["Initializer"],
    )


def _array(scope: Scope, node: Node) -> Expression:
    if initialiser := node.get("Initializer"):
        return _listed(scope, initialiser, scope.type_of(node))
    sizes = [_size(numeric(scope.value(each), I32, checked=True)) for each in node.all("DimensionSizes")]
    return blank(scope, sizes, scope.type_of(node), scope.catalogue.element(node.type))


def _size(size: Expression) -> Expression:
    """.NET calls a negative size an overflow."""
    lowest = (
        size.value
        if isinstance(size, Literal)
        else traits(size.name).low
        if isinstance(size, Operation)
        else None
    )
    return (
        size if isinstance(lowest, int | float) and lowest >= 0 else helper("Grids.ArraySize(int)", I32, size)
    )


def _listed(scope: Scope, node: Node, kind: Type) -> Expression:
    if not isinstance(kind, Array):
        raise UnreadableError("the type of an array is not known")
    items = node.all("ElementValues")
    return ArrayLiteral(
        tuple(
            _listed(scope, each, kind.element)
            if each.kind == "ArrayInitializer" and each.type == NONE
            else scope.value(each)
            for each in items
        ),
        type=kind,
    )


def _on_the_stack(scope: Scope, node: Node) -> Expression:
    """Its operands are a size, and then the items if there are any."""
    if not is_span(scope.type_of(node)):
        raise UnreadableError("a pointer")
    element = scope.catalogue.element(node.type)
    kind, (size, *items) = Array(scope.catalogue.type(element)), map(scope.value, node.all("Operands"))
    return adapted(
        ArrayLiteral(tuple(items), type=kind) if items else blank(scope, [size], kind, element),
        scope.type_of(node),
    )


def _collection(scope: Scope, node: Node) -> Expression:
    """`[a, b, ..rest]` is gathered in an array or a list, and then made what its target wants."""
    kind, elements = scope.type_of(node), node.all("Elements")
    item_type = scope.catalogue.type(scope.catalogue.element(node.type))
    list_type, steps = Builtin("list", (item_type,)), list[Statement]()
    if any(each.kind == "Spread" for each in elements):
        steps.append(Declare(gathered := scope.fresh("items", list_type), operation("list.new", list_type)))
        steps += (_adding(scope, gathered, each, item_type) for each in elements)
        array: Expression = operation("collection.to_array", Array(item_type), gathered)
        listed: Expression = gathered
    else:
        array = ArrayLiteral(tuple(map(scope.value, elements)), type=Array(item_type))
        listed = operation("list.copy", list_type, adapted(array, list_type))
    match kind:
        case Builtin("list" | "iterable" | "collection"):
            return after(steps, listed)
        case Builtin(name) if name in _FROM_A_LIST:
            return after(steps, operation(_FROM_A_LIST[name], kind, listed))
        case Builtin("ordered_map" | "map") if not elements:
            return operation("map.new", kind)
    if isinstance(kind, Array) or is_span(kind):
        return after(steps, adapted(array, kind))
    raise UnreadableError(f"a collection expression of type {kind}")


def _adding(scope: Scope, gathered: Expression, element: Node, kind: Type) -> Statement:
    if element.kind != "Spread":
        return Evaluate(operation("collection.add", Simple.BOOL, gathered, scope.value(element)))
    item = scope.fresh("item", kind)
    return ForEach(
        item,
        enumerable(scope.value(element["Operand"])),
        (Evaluate(operation("collection.add", Simple.BOOL, gathered, item)),),
    )


EXPRESSIONS = {
    "ObjectCreation": _object,
    "With": _with,
    "ArrayCreation": _array,
    "ArrayInitializer": lambda scope, node: _listed(scope, node, scope.type_of(node)),
    "StackAlloc": _on_the_stack,
    "CollectionExpression": _collection,
}
