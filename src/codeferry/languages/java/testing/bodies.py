"""Gives every call into a test library, within one function, its meaning."""

import re
from dataclasses import replace

from codeferry.languages.java.testing.assertions import JUNIT, assertion, is_instance
from codeferry.languages.java.testing.calls import row
from codeferry.languages.java.testing.fluent import FLUENT, fluent_assertion
from codeferry.languages.java.testing.matchers import HAMCREST, condition_of, predicate_of
from codeferry.languages.java.testing.mocks import MOCKITO, mock_call
from codeferry.languages.reading.test_calls import Locals, library_call
from codeferry.pivot.expressions import (
    Cast,
    Expression,
    IsInstance,
    Literal,
    Local,
    Operation,
    Sequence,
    TypeLiteral,
    Unsupported,
)
from codeferry.pivot.statements import Block, Evaluate
from codeferry.pivot.traversal import Node, map_children
from codeferry.pivot.types import Nullable

# Where a build copies the tests' resources.
_BUILT_RESOURCES = re.compile(r"(\./)?(target/test-classes|build/resources/test)\b")
_LIBRARIES = (*JUNIT, *HAMCREST, *FLUENT, MOCKITO, "junitparams.")


def without_test_libraries(body: Block, names: Locals) -> Block:
    def visit(node: Node) -> Node | Block:
        if isinstance(node, Evaluate) and (call := library_call(node.expression, *FLUENT)):
            node = Evaluate(fluent_assertion(call, names) or node.expression)
        elif isinstance(node, Unsupported):
            node = _meaning(node, names) or node
        return _tidied(map_children(node, visit))

    return map_children(body, visit)


def _meaning(node: Unsupported, names: Locals) -> Expression | None:
    call = library_call(node, *_LIBRARIES)
    if call is None:
        return None
    if call.owner.startswith(MOCKITO):
        return mock_call(call, names)
    if call.owner == "org.hamcrest.Matcher" and call.name == "matches":
        return condition_of(*call.arguments)
    if known := row(call, call.owner, call.arguments, call.result):
        return known
    if library_call(node, *JUNIT) and not library_call(node, "org.junit.matchers."):
        return assertion(call, names)
    return predicate_of(call, names) if library_call(node, *HAMCREST) else None


def _tidied(node: Node) -> Node | Block:
    match node:
        case Evaluate(
            Sequence(statements, Literal() | Local() | Operation("test.raised")) | Cast(Sequence(statements))
        ):
            return statements
        case Operation("type.has_instance", (kind, value)):
            return is_instance(value, kind)
        case Operation(
            "check.equal" | "check.same", (TypeLiteral(Nullable() as box), Operation("object.type", (value,)))
        ):
            return IsInstance(value, box, type=node.type)  # a target may have one class for all widths
        case Literal(str(path)) if _BUILT_RESOURCES.match(path):
            return replace(node, value=_BUILT_RESOURCES.sub("src/test/resources", path, count=1))
        case Cast(Operation(name) as value) if name.startswith("mock."):
            return replace(value, type=node.type)
    return node
