"""The bodies of methods, accessors and local functions."""

from codeferry.languages.csharp.reader import (
    assignments,
    calls,
    creations,
    handlers,
    jumps,
    lambdas,
    operators,
    patterns,
    ranges,
    statements,
    texts,
    values,
)
from codeferry.languages.csharp.reader.conversions import or_zero
from codeferry.languages.csharp.reader.facts import Node, Symbol
from codeferry.languages.csharp.reader.scope import Rules, Scope
from codeferry.languages.csharp.reader.variables import is_iterator
from codeferry.languages.reading.building import helper, operation
from codeferry.pivot.expressions import Lambda
from codeferry.pivot.passes.building import store
from codeferry.pivot.statements import Block, Return
from codeferry.pivot.types import Builtin, Declared, Signature, Simple

RULES = Rules(
    expressions={
        **values.EXPRESSIONS,
        **texts.EXPRESSIONS,
        **operators.EXPRESSIONS,
        **assignments.EXPRESSIONS,
        **calls.EXPRESSIONS,
        **creations.EXPRESSIONS,
        **lambdas.EXPRESSIONS,
        **patterns.EXPRESSIONS,
        **ranges.EXPRESSIONS,
    },
    effects={**statements.EFFECTS, **values.EFFECTS, **assignments.EFFECTS},
    statements={**statements.STATEMENTS, **patterns.STATEMENTS, **handlers.STATEMENTS, **jumps.STATEMENTS},
    filled=or_zero,
)


def code_of(node: Node) -> Node | None:
    return (
        node
        if node.kind == "Block"
        else node.get("BlockBody") or node.get("ExpressionBody") or node.get("Body")
    )


def _own_copies(scope: Scope, method: Symbol) -> Block:
    """A struct that is passed by value stays as it was, whoever makes the call."""
    passed = zip(method.parameters, scope.catalogue.symbols(method.parameters), strict=True)
    return tuple(
        store(scope.variable(number), scope.copied(scope.variable(number), parameter.type))
        for number, parameter in passed
        if not parameter.passing and scope.catalogue.needs_copying(parameter.type)
    )


def method_body(scope: Scope, method: Symbol, node: Node) -> Block:
    if not is_iterator(node):
        start = _own_copies(scope, method) + lambdas.into_cells(scope, method.parameters)
        return lambdas.without_last_return(start + scope.statement(code_of(node)))
    # Each enumeration starts from the arguments as they were given.
    start = lambdas.into_cells(scope, method.parameters, scope.variables.written)
    steps = lambdas.without_last_return(start + scope.statement(code_of(node)))
    result = scope.catalogue.type(method.type)
    kind = Builtin("iterable", result.arguments if isinstance(result, Builtin | Declared) else ())
    items = operation("iterable.generated", kind, Lambda((), steps, type=Signature((), Simple.VOID)))
    return (
        Return(
            items if isinstance(result, Builtin) else helper("Enumerators.Over(IEnumerable)", result, items)
        ),
    )
