"""Removes the step that would write "null" for a text, where nothing suggests that it can be null."""

from dataclasses import replace

from codeferry.pivot.declarations import Function
from codeferry.pivot.expressions import Assign, Concatenate, Current, Expression, Operation
from codeferry.pivot.passes.nullability import Nullability
from codeferry.pivot.statements import Block
from codeferry.pivot.traversal import Node, rewrite
from codeferry.pivot.types import Text


def remove_null_texts(function: Function, nullability: Nullability) -> Block:
    def visit(node: Node) -> Node:
        match node:
            case Assign(target, Concatenate((Operation("value.text", (Current() as old,)), *rest)) as value):
                if isinstance(old.type, Text) and not nullability.may_be_null(function, target):
                    return replace(node, value=replace(value, parts=(old, *rest)))
            case Operation("value.text", (Expression(type=Text()) as text,)) if not isinstance(text, Current):
                return node if nullability.may_be_null(function, text) else text
        return node

    return rewrite(function.body or (), visit)
