"""Statements, apart from switches."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile

from codeferry.languages.csharp.reader.assignments import taken_apart
from codeferry.languages.csharp.reader.constants import zero
from codeferry.languages.csharp.reader.conversions import adapted, convert, enumerable
from codeferry.languages.csharp.reader.facts import Node
from codeferry.languages.csharp.reader.jumps import with_labels
from codeferry.languages.csharp.reader.scope import UNAWAITED, Exit, Scope, comments, pushed
from codeferry.languages.csharp.reader.texts import Typed
from codeferry.languages.reading.building import TRUE, evaluated, function, operation
from codeferry.languages.reading.unreadable import UnreadableError
from codeferry.pivot.expressions import Cast, Conditional, Expression, Sequence
from codeferry.pivot.statements import (
    Block,
    Evaluate,
    ForEach,
    If,
    Loop,
    Return,
    Statement,
    Throw,
    Using,
)
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import Array, Builtin, Simple


def _block(scope: Scope, node: Node) -> Block:
    with scope.nested():
        return with_labels(scope, node.all("Operations"), partial(in_order, scope))


def in_order(scope: Scope, nodes: list[Node]) -> Block:
    """What follows a `using` declaration is its body."""
    plain = list(takewhile(lambda node: node.kind != "UsingDeclaration", nodes))
    statements = tuple(statement for node in plain for statement in scope.statement(node))
    if len(plain) == len(nodes):
        return statements
    using, *rest = nodes[len(plain) :]
    declarators = _declarators(using["DeclarationGroup"])
    used = scope.declaring(lambda: _using_each(scope, declarators, lambda: in_order(scope, rest)))
    return (*statements, *comments(using.above), *used)


def _declarators(group: Node) -> list[Node]:
    return [each for declaration in group.all("Declarations") for each in declaration.all("Declarators")]


def _initial_value(scope: Scope, declarator: Node) -> Expression | None:
    if initialiser := declarator.get("Initializer"):
        return scope.value(initialiser["Value"])
    kind = scope.catalogue.symbol(declarator.number("Symbol")).type
    named = scope.catalogue.class_of(kind)
    # A struct may be assigned field by field.
    return (
        zero(scope.catalogue, kind)
        if named.kind == "Struct" and (named.ours or scope.catalogue.items(kind))
        else None
    )


def _declaration(scope: Scope, node: Node) -> Block:
    return tuple(
        scope.declared(each.number("Symbol"), _initial_value(scope, each)) for each in _declarators(node)
    )


def _using(scope: Scope, node: Node) -> Block:
    resources = node["Resources"]
    with scope.nested():
        if resources.kind == "VariableDeclarationGroup":
            return _using_each(scope, _declarators(resources), lambda: scope.statement(node["Body"]))
        resource = scope.value(resources.unconverted())
        return (Using(scope.fresh("resource", resource.type), resource, scope.statement(node["Body"])),)


def _using_each(scope: Scope, declarators: list[Node], body: Callable[[], Block]) -> Block:
    if not declarators:
        return body()
    resource = scope.value(declarators[0]["Initializer"]["Value"])
    variable = scope.bind(declarators[0].number("Symbol"), is_cell=False)
    return (Using(variable, resource, _using_each(scope, declarators[1:], body)),)


def _if(scope: Scope, node: Node) -> Block:
    return (
        If(
            scope.value(node["Condition"]),
            scope.statement(node["WhenTrue"]),
            scope.statement(node.get("WhenFalse")),
        ),
    )


def _while(scope: Scope, node: Node) -> Block:
    condition = scope.value(node["Condition"])
    with pushed(scope.exits, Exit()) as left:
        body = scope.statement(node["Body"])
    return (Loop(condition, body, tests_first=bool(node.word("ConditionIsTop")), label=left.label),)


def _for(scope: Scope, node: Node) -> Block:
    with scope.nested(), pushed(scope.exits, Exit()) as left:
        start = in_order(scope, node.all("Before"))
        condition = scope.value(test) if (test := node.get("Condition")) else TRUE
        step = in_order(scope, node.all("AtLoopBottom"))
        return (*start, Loop(condition, scope.statement(node["Body"]), step, label=left.label))


def _for_each(scope: Scope, node: Node) -> Block:
    source, element = node["Collection"].unconverted(), node.number("ElementType")
    items, control = _items(scope, source), node["LoopControlVariable"]
    with scope.nested(), pushed(scope.exits, Exit()) as left:
        if control.kind == "VariableDeclarator" and _is_plain(scope, control.number("Symbol"), element):
            item, start = scope.bind(control.number("Symbol"), is_cell=False), tuple[Statement, ...]()
        else:
            item = scope.fresh("item", scope.catalogue.type(element))
            start = _unpacked(scope, control, Typed(item, element))
        return (ForEach(item, items, start + scope.statement(node["Body"]), left.label),)


def _items(scope: Scope, source: Node) -> Expression:
    items = enumerable(scope.place(source))
    if (rank := scope.catalogue.fact(source.type).rank) == 1:
        return items
    if rank > 2 or not (isinstance(items.type, Array) and isinstance(items.type.element, Array)):
        raise UnreadableError("a loop over an array of more than two dimensions")
    row, kind = scope.fresh("row", items.type.element), Builtin("stream", (items.type.element.element,))
    rows = operation("stream.of", Builtin("stream", (row.type,)), adapted(items, Builtin("list")))
    return operation(
        "stream.flat_map",
        kind,
        rows,
        function((row,), operation("stream.of", kind, adapted(row, Builtin("list")))),
    )


def _is_plain(scope: Scope, variable: int, element: int) -> bool:
    kind = scope.catalogue.symbol(variable).type
    return scope.catalogue.type(kind) == scope.catalogue.type(element) and not scope.catalogue.needs_copying(
        kind
    )


def _unpacked(scope: Scope, control: Node, item: Typed) -> Block:
    if control.kind != "VariableDeclarator":
        return taken_apart(scope, control, item)
    variable = scope.catalogue.symbol(control.number("Symbol"))
    value, kind = convert(scope, item.value, item.type, variable.type), scope.catalogue.type(variable.type)
    if value.type != kind and kind is not Simple.ANY:
        value = Cast(value, type=kind)
    return (scope.declared(control.number("Symbol"), scope.copied(value, variable.type)),)


def _return(scope: Scope, node: Node) -> Block:
    if (given := node.get("ReturnedValue")) is None:
        return (Return(),)
    if scope.type_of(given) is Simple.VOID:  # a task without a result
        return (*evaluated(scope.value(given)), Return())
    return _returning(scope.value(given))


def _returning(value: Expression) -> Block:
    """A choice that has statements in it is plainer as statements."""
    match value:
        case Sequence((*_, Throw()) as statements):
            return statements
        case Sequence(statements, rest) if any(isinstance(each, Sequence) for each in walk(rest)):
            return (*statements, *_returning(rest))
        case Conditional(test, then, otherwise) if any(
            isinstance(each, Throw) for each in walk((then, otherwise))
        ):
            return (If(test, _returning(then)), *_returning(otherwise))
    return (Return(value),)


def _expression(scope: Scope, node: Node) -> Block:
    done = node["Operation"]
    if done.kind == "Invocation" and scope.catalogue.holds_task(done.type):
        raise UnreadableError(UNAWAITED)
    return scope.effect(done)


def _yield(scope: Scope, node: Node) -> Block:
    return (Evaluate(operation("generator.give", Simple.VOID, scope.value(node["ReturnedValue"]))),)


def _throw(scope: Scope, node: Node) -> Block:
    error = node.get("Exception")
    return (Throw(scope.value(error.unconverted()) if error else scope.caught[-1]),)


def _nothing(scope: Scope, node: Node) -> Block:
    return ()


EFFECTS = {"": lambda scope, node: evaluated(scope.place(node)), "Throw": _throw}
STATEMENTS = {
    **dict.fromkeys(("Empty", "LocalFunction"), _nothing),
    **dict.fromkeys(("Return", "YieldBreak"), _return),
    "ExpressionStatement": _expression,
    "Lock": lambda scope, node: scope.statement(node["Body"]),  # programs are checked on one thread
    "Block": _block,
    "VariableDeclarationGroup": _declaration,
    "Using": _using,
    "Conditional": _if,
    "While": _while,
    "For": _for,
    "ForEach": _for_each,
    "YieldReturn": _yield,
    "Throw": _throw,
}
