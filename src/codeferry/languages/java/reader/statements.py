"""Statements, apart from switches."""

from dataclasses import replace

from tree_sitter import Node

from codeferry.languages.java.library import text_of
from codeferry.languages.java.reader.conversions import convert, unboxed
from codeferry.languages.java.reader.scope import Jump, Scope
from codeferry.languages.java.reader.switches import is_switch, switch_into
from codeferry.languages.java.reader.syntax import TYPE_DECLARATIONS, field, first, of_type, parts, text
from codeferry.pivot.expressions import Assign, Expression, Literal, Local
from codeferry.pivot.statements import (
    Assert,
    Block,
    Break,
    Continue,
    Declare,
    Evaluate,
    ForEach,
    Handler,
    If,
    Labelled,
    Loop,
    Return,
    Throw,
    Try,
    Using,
)
from codeferry.pivot.types import Simple

_LOOPS = ("while_statement", "do_statement", "for_statement", "enhanced_for_statement")


def evaluated(value: Expression) -> Block:
    """The value is dropped, so it does not matter whether an increment yields the old one."""
    return (Evaluate(replace(value, yields_old=False) if isinstance(value, Assign) else value),)


def _expression(scope: Scope, node: Node) -> Block:
    inner = first(node)
    return scope.statement(inner) if inner.type == "switch_expression" else evaluated(scope.value(inner))


def _declaration(scope: Scope, node: Node) -> Block:
    declarators = node.children_by_field_name("declarator")
    return tuple(statement for each in declarators for statement in _declarator(scope, each))


def _declarator(scope: Scope, node: Node) -> Block:
    variable, value = scope.declared(field(node, "name")), node.child_by_field_name("value")
    if value is not None and is_switch(value):
        return (Declare(variable), *switch_into(scope, value, variable))
    return (Declare(variable, value and scope.value(value, variable.type)),)


def _if(scope: Scope, node: Node) -> Block:
    condition, otherwise = _condition(scope, node), node.child_by_field_name("alternative")
    then = scope.statement(field(node, "consequence"))
    return (If(condition, then, scope.statement(otherwise) if otherwise else ()),)


def _while(scope: Scope, node: Node) -> Block:
    return (Loop(_condition(scope, node), _loop_body(scope, node)),)


def _do(scope: Scope, node: Node) -> Block:
    body = _loop_body(scope, node)
    return (Loop(_condition(scope, node), body, tests_first=False),)


def _for(scope: Scope, node: Node) -> Block:
    start = _clauses(scope, node, "init")
    endless = node.child_by_field_name("condition") is None
    condition = Literal(True, type=Simple.BOOL) if endless else _condition(scope, node)
    step = _clauses(scope, node, "update")
    return (*start, Loop(condition, _loop_body(scope, node), step))


def _clauses(scope: Scope, node: Node, name: str) -> Block:
    found: Block = ()
    for clause in node.children_by_field_name(name):
        declares = clause.type == "local_variable_declaration"
        found += _declaration(scope, clause) if declares else evaluated(scope.value(clause))
    return found


def _for_each(scope: Scope, node: Node) -> Block:
    variable, items = scope.declared(field(node, "name")), scope.value(field(node, "value"))
    element = Local(variable.name, type=scope.type_of(node))
    if unboxed(element.type) == unboxed(variable.type) or convert(element, variable.type) is element:
        return (ForEach(variable, items, _loop_body(scope, node)),)
    element = replace(element, name=scope.fresh("item"))
    widened = Declare(variable, convert(element, variable.type))
    return (ForEach(element, items, (widened, *_loop_body(scope, node))),)


def _condition(scope: Scope, node: Node) -> Expression:
    return scope.value(field(node, "condition"), Simple.BOOL)


def _loop_body(scope: Scope, node: Node) -> Block:
    with scope.inside(Jump()):
        return scope.statement(field(node, "body"))


def _labelled(scope: Scope, node: Node) -> Block:
    label, inner = text(first(node)), node.children[-1]
    statements = scope.statement(inner)
    if inner.type in _LOOPS and isinstance(loop := statements[-1], Loop | ForEach):
        return (*statements[:-1], replace(loop, label=label))
    return (Labelled(label, statements),)


def _break(scope: Scope, node: Node) -> Block:
    return (Break(next(map(text, parts(node)), None)),)


def _continue(scope: Scope, node: Node) -> Block:
    return (Continue(next(map(text, parts(node)), None)),)


def _return(scope: Scope, node: Node) -> Block:
    if not parts(node):
        return (Return(),)
    if is_switch(value := first(node)):
        return switch_into(scope, value, None)
    return (Return(scope.value(value, scope.result)),)


def _throw(scope: Scope, node: Node) -> Block:
    return (Throw(scope.value(first(node))),)


def _assert(scope: Scope, node: Node) -> Block:
    condition, *message = parts(node)
    return (
        Assert(scope.value(condition, Simple.BOOL), text_of(scope.value(message[0])) if message else None),
    )


def _try(scope: Scope, node: Node) -> Block:
    resources = node.child_by_field_name("resources")
    body = _using(scope, parts(resources) if resources else [], field(node, "body"))
    handlers = tuple(_handler(scope, clause) for clause in of_type(node, "catch_clause"))
    last = scope.statements([first(clause) for clause in of_type(node, "finally_clause")])
    return (Try(body, handlers, last),) if handlers or last else body


def _using(scope: Scope, resources: list[Node], body: Node) -> Block:
    if not resources:
        return scope.statement(body)
    if (name := resources[0].child_by_field_name("name")) is not None:
        variable = scope.declared(name)
        resource = scope.value(field(resources[0], "value"), variable.type)
    else:
        resource = scope.value(first(resources[0]))
        variable = Local(scope.fresh("resource"), type=resource.type)
    return (Using(variable, resource, _using(scope, resources[1:], body)),)


def _handler(scope: Scope, clause: Node) -> Handler:
    parameter = first(clause)
    variable = scope.declared(field(parameter, "name"))
    listed = [each for types in of_type(parameter, "catch_type") for each in parts(types)]
    caught = tuple(map(scope.type_of, listed)) if len(listed) > 1 else (variable.type,)
    return Handler(caught, variable, scope.statement(field(clause, "body")))


def _synchronized(scope: Scope, node: Node) -> Block:
    """Programs are checked on one thread, where a lock changes nothing."""
    return scope.statement(field(node, "body"))


def _local_class(scope: Scope, node: Node) -> Block:
    scope.skip_comments(node.end_byte)
    return ()


def _empty(scope: Scope, node: Node) -> Block:
    return ()


STATEMENTS = {
    **dict.fromkeys(TYPE_DECLARATIONS, _local_class),
    ";": _empty,
    "block": Scope.block,
    "expression_statement": _expression,
    "local_variable_declaration": _declaration,
    "if_statement": _if,
    "while_statement": _while,
    "do_statement": _do,
    "for_statement": _for,
    "enhanced_for_statement": _for_each,
    "labeled_statement": _labelled,
    "break_statement": _break,
    "continue_statement": _continue,
    "return_statement": _return,
    "throw_statement": _throw,
    "assert_statement": _assert,
    "try_statement": _try,
    "try_with_resources_statement": _try,
    "synchronized_statement": _synchronized,
}
