"""Switches in both forms, as statements and as expressions."""

from collections.abc import Callable

from tree_sitter import Node

from codeferry.languages.java.reader.comments import is_trailing
from codeferry.languages.java.reader.conversions import convert, literal, unboxed
from codeferry.languages.java.reader.scope import Jump, Scope
from codeferry.languages.java.reader.syntax import field, first, is_comment, of_type, parts, unparenthesised
from codeferry.languages.reading.unreadable import UnreadableError
from codeferry.pivot.expressions import Convert, Expression, Local, Sequence
from codeferry.pivot.passes.building import store
from codeferry.pivot.statements import (
    Block,
    Break,
    Comment,
    Continue,
    Declare,
    If,
    Return,
    Switch,
    SwitchCase,
    Throw,
)
from codeferry.pivot.types import Type


def is_switch(node: Node) -> bool:
    return unparenthesised(node).type == "switch_expression"


def switch_into(scope: Scope, node: Node, variable: Local | None) -> Block:
    """A switch expression as a statement that stores its value in a variable, or else returns it."""
    node = unparenthesised(node)
    kind, result = scope.type_of(node), scope.result

    def deliver(value: Expression) -> Block:
        value = convert(value, kind)
        if variable is None:
            return (Return(convert(value, result)),)
        return (store(variable, convert(value, variable.type)),)

    return _switch(scope, node, deliver)


def _as_value(scope: Scope, node: Node) -> Expression:
    result = Local(scope.fresh("result"), type=scope.type_of(node))
    return Sequence((Declare(result), *switch_into(scope, node, result)), result, type=result.type)


def _switch(scope: Scope, node: Node, deliver: Callable[[Expression], Block] | None = None) -> Block:
    subject = scope.value(field(node, "condition"))
    subject = convert(subject, unboxed(subject.type))
    cases: list[SwitchCase] = []
    with scope.inside(Jump(deliver=deliver)) as jump:
        for group in parts(field(node, "body")):
            case = _case(scope, group, subject.type, jump)
            if cases and all(isinstance(statement, Comment) for statement in cases[-1].body):
                above = cases.pop()
                case = SwitchCase(
                    above.values + case.values, above.body + case.body, above.is_default or case.is_default
                )
            cases.append(case)
    return (Switch(subject, tuple(cases), jump.label),)


def _case(scope: Scope, group: Node, subject: Type, jump: Jump) -> SwitchCase:
    labels = of_type(group, "switch_label")
    values = tuple(_label(scope, value, subject) for label in labels for value in parts(label))
    is_default = any(of_type(label, "default") for label in labels)
    nodes = [part for part in parts(group) if part.type != "switch_label"]
    if group.type != "switch_rule":
        return SwitchCase(values, scope.statements(nodes) + _remark(scope, group), is_default)
    if jump.deliver is not None and nodes[0].type == "expression_statement":
        deliver = jump.deliver
        body = (
            *scope.comments_before(group.end_byte),
            *scope.declaring(lambda: deliver(scope.value(first(nodes[0])))),
        )
    else:
        body = scope.statements(nodes)
    body += _remark(scope, group)
    return SwitchCase(values, body if _jumps(body) else (*body, Break()), is_default)


def _remark(scope: Scope, group: Node) -> Block:
    """A comment at the end of a case's last line, which the syntax tree puts outside the case."""
    after = group.next_sibling
    return scope.comments_before(after.end_byte) if after and is_comment(after) and is_trailing(after) else ()


def _label(scope: Scope, node: Node, subject: Type) -> Expression:
    value = scope.value(node, subject)
    if isinstance(value, Convert) and (known := scope.file.fact(node).constant) is not None:
        return literal(known, subject)
    return value


def _yield(scope: Scope, node: Node) -> Block:
    jump = next((each for each in reversed(scope.jumps) if each.deliver), None)
    if jump is None or jump.deliver is None:
        raise UnreadableError("a yield outside a switch expression")
    delivered = jump.deliver(scope.value(first(node)))
    if _jumps(delivered):
        return delivered
    if jump is scope.jumps[-1]:
        return (*delivered, Break())
    jump.label = jump.label or scope.fresh("choice")
    return (*delivered, Break(jump.label))


def _jumps(body: Block) -> bool:
    """Whether a block surely does not run to its end."""
    last = next((each for each in reversed(body) if not isinstance(each, Comment)), None)
    if isinstance(last, If):
        return _jumps(last.then) and _jumps(last.otherwise)
    return isinstance(last, Break | Continue | Return | Throw)


EXPRESSIONS = {"switch_expression": _as_value}
STATEMENTS = {"switch_expression": _switch, "yield_statement": _yield}
