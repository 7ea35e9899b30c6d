"""A local builder that is only appended to and read out becomes a list of parts, which `str.join` joins."""

from collections import Counter
from collections.abc import Iterator

from codeferry.pivot.expressions import (
    Assign,
    Compare,
    Comparison,
    Concatenate,
    Expression,
    Literal,
    Local,
    Operation,
    Unary,
    UnaryOperator,
)
from codeferry.pivot.statements import Block, Declare, Evaluate
from codeferry.pivot.traversal import Node, children, map_children, walk
from codeferry.pivot.types import Builtin, Float, Int, Simple, Text

_BUILDER, _PARTS = Builtin("builder"), Builtin("list", (Text(),))
_MAKERS = ("builder.new", "builder.of", "builder.with_capacity")
_HAS_TEXT = {Comparison.GREATER: True, Comparison.NOT_EQUAL: True, Comparison.EQUAL: False}


def with_joined_parts(body: Block) -> Block:
    declared = {node.variable for node in walk(body) if isinstance(node, Declare)}
    others = Counter(each for statement in body for each in _other_uses(statement))
    builders = {each for each in declared if each.type == _BUILDER and not others[each]}
    if not builders:
        return body
    # Halves of one character may be appended apart, unless all is constant or a number.
    whole = builders - {
        use[0] for node in walk(body) if (use := _writing(node)) and not all(map(_is_whole, use[1]))
    }

    def rewritten(node: Node) -> Node | Block:
        if (use := _writing(node)) and use[0] in builders:
            return _stored(node, Local(use[0].name, type=_PARTS), [map_part(each) for each in use[1]])
        if (read := _reading(node)) in builders and read:
            return _read(node, Local(read.name, type=_PARTS), is_whole=read in whole)
        return map_children(node, rewritten)

    def map_part(part: Expression) -> Expression:
        return map_children(Evaluate(part), rewritten).expression

    return map_children(body, rewritten)


def _other_uses(node: Node) -> Iterator[Local]:
    if use := _writing(node):
        builder, parts = use
        # Later parts of a chain would see the earlier ones.
        yield from (builder for each in walk(tuple(parts[1:])) if each == builder)
        yield from (each for part in parts for each in _other_uses(part))
    elif isinstance(node, Local):
        yield node
    elif not _reading(node):
        yield from (each for child in children(node) for each in _other_uses(child))


def _writing(node: Node) -> tuple[Local, list[Expression]] | None:
    """The builder that a statement starts afresh or appends to, and the texts."""
    match node:
        case Declare(builder, Operation() as value) | Evaluate(
            Assign(Local() as builder, Operation() as value)
        ):
            root, parts = _chain(value)
            if isinstance(root, Operation) and root.name in _MAKERS:
                if root.name != "builder.with_capacity":
                    return builder, [*root.arguments, *parts]
                return (builder, parts) if root.arguments[0].facts.non_negative else None
        case Evaluate(Operation("builder.append") as value):
            root, parts = _chain(value)
            return (root, parts) if isinstance(root, Local) else None
    return None


def _chain(value: Expression) -> tuple[Expression, list[Expression]]:
    if isinstance(value, Operation) and value.name == "builder.append":
        root, parts = _chain(value.arguments[0])
        return root, [*parts, value.arguments[1]]
    return value, []


def _reading(node: Node) -> Local | None:
    match node:
        case Operation("builder.text" | "value.text", (Local() as builder,)) if builder.type == _BUILDER:
            return builder
        case Compare(test, Operation("builder.length", (Local() as builder,)), Literal(0)) if (
            test in _HAS_TEXT
        ):
            return builder
    return None


def _stored(statement: Node, parts: Local, texts: list[Expression]) -> Node:
    pieces = tuple(
        each for text in texts for each in (text.parts if isinstance(text, Concatenate) else (text,))
    )
    joined = [Concatenate(pieces, type=Text())] if len(texts) > 1 else texts
    if isinstance(statement, Evaluate) and isinstance(statement.expression, Operation):
        return Evaluate(Operation("collection.add", (parts, *joined), type=Simple.BOOL))
    first = Operation("native.parts_of" if joined else "list.new", tuple(joined), type=_PARTS)
    return (
        Declare(parts, first)
        if isinstance(statement, Declare)
        else Evaluate(Assign(parts, first, type=_PARTS))
    )


def _read(node: Node, parts: Local, *, is_whole: bool) -> Expression:
    if isinstance(node, Compare):
        test = Operation("native.has_text", (parts,), type=Simple.BOOL)
        return test if _HAS_TEXT[node.operator] else Unary(UnaryOperator.NOT, test, type=Simple.BOOL)
    return Operation("native.joined" if is_whole else "text.of_chars", (parts,), type=Text())


def _is_whole(text: Expression) -> bool:
    match text:
        case Concatenate(parts):
            return all(map(_is_whole, parts))
        case Operation("value.text", (value,)):
            return isinstance(value.type, Int | Float) or value.type is Simple.BOOL
        case Literal(str(constant)):
            return not any("\ud800" <= char <= "\udfff" for char in constant)
    return False
