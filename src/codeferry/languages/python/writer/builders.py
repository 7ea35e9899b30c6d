"""A local builder that is only appended to and read out becomes a list of parts, which `str.join` joins."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

from codeferry.pivot.expressions import (
    Assign,
    Compare,
    Comparison,
    Concatenate,
    Conditional,
    Expression,
    Literal,
    Local,
    Operation,
    Unary,
    UnaryOperator,
)
from codeferry.pivot.statements import Block, Declare, Evaluate
from codeferry.pivot.traversal import Node, children, map_children, walk
from codeferry.pivot.types import Builtin, Char, Simple, Text

_BUILDER, _PARTS = Builtin("builder"), Builtin("list", (Text(),))
_HAS_TEXT = {Comparison.GREATER: True, Comparison.NOT_EQUAL: True, Comparison.EQUAL: False}
_FIRST_SURROGATE = 0xD800


@dataclass(frozen=True)
class _Write:
    """A statement that appends texts to a builder, or `starts` it afresh with them."""

    builder: Local
    texts: tuple[Expression, ...]
    starts: bool


def with_joined_parts(body: Block) -> Block:
    declared = {node.variable for node in walk(body) if isinstance(node, Declare)}
    builders = {each for each in declared if each.type == _BUILDER}
    if not builders:
        return body
    builders -= {each for statement in body for each in _other_uses(statement)}
    splits = any(isinstance(node, Operation) and node.name == "text.to_units" for node in walk(body))
    writes = filter(None, map(_write, walk(body)))
    with_halves = {each.builder for each in writes if any(_may_be_half(text, splits) for text in each.texts)}

    def rewritten(node: Node) -> Node:
        if (write := _write(node)) and write.builder in builders:
            return _stored(node, write, tuple(cast(Expression, rewritten(each)) for each in write.texts))
        if (read := _read_builder(node)) and read in builders:
            return _read(node, Local(read.name, type=_PARTS), has_halves=read in with_halves)
        return map_children(node, rewritten)

    return map_children(body, rewritten)


def _other_uses(node: Node) -> Iterator[Local]:
    if write := _write(node):
        if write.builder in walk(write.texts[1:]):
            yield write.builder  # a later link of the chain would see the earlier ones
        yield from (each for text in write.texts for each in _other_uses(text))
    elif isinstance(node, Local):
        yield node
    elif not _read_builder(node):
        yield from (each for child in children(node) for each in _other_uses(child))


def _write(node: Node) -> _Write | None:
    match node:
        case Declare(builder, Operation() as value) | Evaluate(
            Assign(Local() as builder, Operation() as value)
        ):
            match _chain(value):
                case Operation("builder.new" | "builder.of", first), texts:
                    return _Write(builder, (*first, *texts), starts=True)
                case Operation("builder.with_capacity", (capacity,)), texts if capacity.facts.non_negative:
                    return _Write(builder, texts, starts=True)
        case Evaluate(Operation("builder.append") as value):
            root, texts = _chain(value)
            return _Write(root, texts, starts=False) if isinstance(root, Local) else None
    return None


def _chain(value: Expression) -> tuple[Expression, tuple[Expression, ...]]:
    if isinstance(value, Operation) and value.name == "builder.append":
        root, texts = _chain(value.arguments[0])
        return root, (*texts, value.arguments[1])
    return value, ()


def _read_builder(node: Node) -> Local | None:
    match node:
        case Operation("builder.text" | "value.text", (Local() as builder,)) if builder.type == _BUILDER:
            return builder
        case Compare(test, Operation("builder.length", (Local() as builder,)), Literal(0)) if (
            test in _HAS_TEXT
        ):
            return builder
    return None


def _may_be_half(text: Expression, splits: bool) -> bool:
    """Whether it may hold surrogates that the join must pair. Any text may, in a body that `splits` some."""
    match text:
        case Literal(constant):
            return any("\ud800" <= char <= "\udfff" for char in str(constant))
        case Concatenate(parts) | Operation("value.text", parts):
            return any(_may_be_half(each, splits) for each in parts)
        case Conditional(_, then, otherwise):
            return _may_be_half(then, splits) or _may_be_half(otherwise, splits)
        case Expression(type=Char()):
            return text.facts.high is None or text.facts.high >= _FIRST_SURROGATE
    return splits if isinstance(text.type, Text) else "char" in str(text.type) or text.type is Simple.ANY


def _stored(statement: Node, write: _Write, texts: tuple[Expression, ...]) -> Node:
    parts = Local(write.builder.name, type=_PARTS)
    if len(texts) > 1:
        pieces = (
            each for text in texts for each in (text.parts if isinstance(text, Concatenate) else (text,))
        )
        texts = (Concatenate(tuple(pieces), type=Text()),)
    if not write.starts:
        return Evaluate(Operation("collection.add", (parts, *texts), type=Simple.BOOL))
    first = Operation("native.parts_of" if texts else "list.new", texts, type=_PARTS)
    return (
        Declare(parts, first)
        if isinstance(statement, Declare)
        else Evaluate(Assign(parts, first, type=_PARTS))
    )


def _read(node: Node, parts: Local, *, has_halves: bool) -> Expression:
    if isinstance(node, Compare):
        test = Operation("native.has_text", (parts,), type=Simple.BOOL)
        return test if _HAS_TEXT[node.operator] else Unary(UnaryOperator.NOT, test, type=Simple.BOOL)
    return Operation("text.of_chars" if has_halves else "native.joined", (parts,), type=Text())
