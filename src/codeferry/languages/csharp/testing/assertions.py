"""Gives every call into a test library, within one function, its meaning."""

from codeferry.languages.csharp.testing.calls import (
    MSTEST,
    NUNIT,
    XUNIT,
    call_into,
    condition,
    element_of,
    narrowed,
    parameter_of,
    raised_by,
    raising,
)
from codeferry.languages.csharp.testing.constraints import constrained
from codeferry.languages.csharp.testing.fluent import FLUENT, SHOULDLY, fluent, should
from codeferry.languages.csharp.testing.moq import MOQ, mocked
from codeferry.languages.reading.building import number
from codeferry.languages.reading.test_calls import NOTHING, LibraryCall, Locals, operation, run, steps
from codeferry.pivot import expressions as pivot
from codeferry.pivot.declarations import Function
from codeferry.pivot.expressions import (
    ArrayLiteral,
    Expression,
    Invoke,
    Literal,
    Local,
    Operation,
    TypeLiteral,
)
from codeferry.pivot.passes.building import negate
from codeferry.pivot.statements import Block, Evaluate, Return, Statement
from codeferry.pivot.testing import Check
from codeferry.pivot.traversal import Node, map_children
from codeferry.pivot.types import I32, Builtin, Simple, Text, Type

_EXACTLY_THROWS = ("Throws", "ThrowsException", "ThrowsExactly")
_THROWS = (*_EXACTLY_THROWS, "ThrowsAny", "Catch")
_LOGGING = ("Write", "WriteLine")


def without_test_libraries(function: Function) -> Block:
    names = Locals((each.name for each in function.parameters), function.body or ())

    def visit(node: Node) -> Node | Block:
        if isinstance(node, Evaluate) and (call := call_into(node.expression, FLUENT)):
            node = Evaluate(fluent(call, names) or node.expression)
        elif call := call_into(node, XUNIT, NUNIT, MSTEST):
            node = _assertion(call, names) or node
        elif call := call_into(node, SHOULDLY):
            node = should(call, names) or node
        elif call := call_into(node, MOQ):
            node = mocked(call, names) or node
        match node := map_children(node, visit):
            case Evaluate(
                pivot.Sequence(statements, Literal() | Local() | pivot.Cast() | Operation("test.raised"))
            ):
                return statements
            case Return(pivot.Sequence(statements, value)) if value is NOTHING:
                return statements
        return node

    return map_children(function.body or (), visit)


def _assertion(call: LibraryCall, names: Locals) -> Expression | None:
    if call.name in _LOGGING:
        return NOTHING
    if call.owner == f"{XUNIT}Record":
        return raised_by(call.arguments[0])
    if not call.owner.endswith("Assert"):
        return None
    for section in (call.owner, call.owner.partition(".")[0]):
        if holds := condition(section, call.name, call.parameters, call.arguments):
            return steps([Check(holds)])
    return _about_code(call, names) or _about_values(call, names)


def _about_code(call: LibraryCall, names: Locals) -> Expression | None:
    name = call.name.removesuffix("Async")
    match name, call.arguments:
        case "Fail", _:
            return operation("test.fail", *call.arguments[:1] or (NOTHING,))
        case "Ignore" | "Inconclusive" | "Skip", _:
            return operation("test.skip", *call.arguments[:1] or (Literal("", type=Text()),))
        case "DoesNotThrow" | "Multiple", (action, *_):
            return steps(run(action))
        case _, (TypeLiteral(kind), action, *_) if name in _THROWS:
            return steps(*raising(kind, action, names, exactly=name in _EXACTLY_THROWS))
        case _, (blamed, action) if name in _THROWS and call.parameters[0] == "string":
            statements, error = raising(call.result, action, names, exactly=True)
            is_blamed = operation("check.equal", blamed, parameter_of(error), type_=Simple.BOOL)
            return steps([*statements, Check(is_blamed)], error)
        case _, (action, *_) if name in _THROWS:
            return steps(*raising(call.result, action, names, exactly=name in _EXACTLY_THROWS))
    return None


def _about_values(call: LibraryCall, names: Locals) -> Expression | None:
    before: list[Statement] = []
    match call.name, call.arguments:
        case "IsType" | "IsAssignableFrom" | "IsInstanceOf" | "IsInstanceOfType", (subject, *_):
            fits, value = narrowed(names.saved(subject, before), call.result)
            return steps([*before, Check(fits)], value)
        case "IsNotType" | "IsNotInstanceOf", (subject, *_):
            return steps([Check(negate(narrowed(subject, call.result)[0]))])
        case "Single", (subject,):
            items = _counted(subject, 1, call.result, names, before)
            return steps(before, operation("list.get", items, number(0), type_=call.result))
        case "Collection", (subject, ArrayLiteral(inspectors)):
            element = element_of(subject.type)
            items = _counted(subject, len(inspectors), element, names, before)
            found = (operation("list.get", items, number(at), type_=element) for at in range(len(inspectors)))
            looks = (
                Invoke(each, (item,), type=Simple.VOID) for each, item in zip(inspectors, found, strict=True)
            )
            return steps([*before, *map(Evaluate, looks)])
        case "All", (items, action):
            return operation("iterable.for_each", items, action)
        case "That", (subject, constraint, *_) if last := call_into(constraint, NUNIT):
            return constrained(subject, last, names)
    return None


def _counted(
    subject: Expression, count: int, element: Type, names: Locals, before: list[Statement]
) -> Expression:
    """A sequence's items as a list, of which there must be so many."""
    items = names.saved(operation("check.items", subject, type_=Builtin("list", (element,))), before)
    size = operation("list.size", items, type_=I32)
    before.append(Check(operation("check.equal", number(count), size, type_=Simple.BOOL)))
    return items
