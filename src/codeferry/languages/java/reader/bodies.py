"""The bodies of methods, constructors and initialisers."""

from tree_sitter import Node

from codeferry.languages.java.reader import calls, lambdas, operators, statements, switches, values
from codeferry.languages.java.reader.facts import NONE, ClassFact, MethodFact, VariableFact
from codeferry.languages.java.reader.records import component_stores
from codeferry.languages.java.reader.scope import Rules, Scope
from codeferry.languages.java.reader.syntax import field, parts
from codeferry.pivot.expressions import ArrayLiteral, Expression, FieldAccess, Local
from codeferry.pivot.passes.building import store
from codeferry.pivot.statements import Block
from codeferry.pivot.types import Type

RULES = Rules(
    expressions={
        **values.EXPRESSIONS,
        **operators.EXPRESSIONS,
        **calls.EXPRESSIONS,
        **lambdas.EXPRESSIONS,
        **switches.EXPRESSIONS,
    },
    statements={**statements.STATEMENTS, **switches.STATEMENTS},
)


def method_body(scope: Scope, node: Node, result: Type) -> Block:
    with scope.returning(result):
        return scope.block(field(node, "body"))


def constructor_body(scope: Scope, constructor: MethodFact, node: Node | None) -> Block:
    """Stores what the class captures, calls another constructor, and runs the code as written."""
    written = parts(field(node, "body")) if node else []
    explicit = written[0] if written and written[0].type == "explicit_constructor_invocation" else None
    delegates = explicit is not None and field(explicit, "constructor").type == "this"
    chained = scope.declaring(lambda: _chain(scope, constructor, explicit))
    rest = scope.statements(written[1:] if explicit else written)
    rest += scope.comments_before(node.end_byte) if node else ()
    is_record = scope.catalogue.symbol(scope.owner, ClassFact).kind == "record"
    if is_record and (node is None or node.type == "compact_constructor_declaration"):
        rest += component_stores(scope)
    return (*(() if delegates else _capture_stores(scope)), *chained, *rest)


def field_initialiser(scope: Scope, variable: VariableFact, node: Node) -> Block:
    kind = scope.catalogue.type(variable.type)
    target = FieldAccess(variable.id, None if "static" in variable.modifiers else scope.instance(), type=kind)

    def read() -> Block:
        value = (
            _enum_member(scope, node)
            if node.type == "enum_constant"
            else scope.value(field(node, "value"), kind)
        )
        return (store(target, value),)

    return scope.declaring(read)


def _enum_member(scope: Scope, node: Node) -> Expression:
    fact = scope.file.fact(node, node.start_byte)
    return calls.create(scope, fact, calls.arguments_at(scope, node, fact), scope.catalogue.type(fact.type))


def _capture_stores(scope: Scope) -> Block:
    return tuple(
        store(FieldAccess(each.id, scope.instance(), type=each.type), Local(each.name, type=each.type))
        for each in scope.catalogue.captures(scope.owner).all
    )


def _chain(scope: Scope, constructor: MethodFact, explicit: Node | None) -> Block:
    if explicit is not None:
        return calls.constructor_call(scope, explicit)
    if constructor.implicit_call == NONE:
        return ()
    base = scope.catalogue.symbol(constructor.implicit_call, MethodFact)
    arguments: tuple[Expression, ...]
    if scope.catalogue.symbol(scope.owner, ClassFact).name:
        kinds = scope.catalogue.signature(base.type).parameters
        arguments = (ArrayLiteral((), type=kinds[-1]),) if base.varargs else ()
    else:  # an anonymous class hands on all that it is given
        kinds = scope.catalogue.signature(constructor.type).parameters
        arguments = tuple(
            Local(name, type=kind) for name, kind in zip(constructor.parameter_names, kinds, strict=True)
        )
    return calls.chain(scope, base, arguments)
