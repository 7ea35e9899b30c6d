"""What one function's own code does, as far as cases are concerned."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from codeferry.pivot.expressions import (
    Binary,
    Cast,
    Compare,
    Concatenate,
    Convert,
    Expression,
    Index,
    IsInstance,
    Lambda,
    Literal,
    NewArray,
    Operation,
    Unary,
    Unsupported,
)
from codeferry.pivot.operations.errors import lineage
from codeferry.pivot.statements import ForEach, Handler, Switch, Throw
from codeferry.pivot.traversal import Node, children
from codeferry.pivot.types import Array, Builtin, Char, Declared, Nullable, Text, Variable

_INEXACT = frozenset(
    [
        "acos",
        "asin",
        "atan",
        "atan2",
        "cbrt",
        "cos",
        "cosh",
        "exp",
        "expm1",
        "hypot",
        "log",
        "log10",
        "log1p",
        "log2",
        "pow",
        "power",
        "sin",
        "sinh",
        "tan",
        "tanh",
    ]
)
_COMPUTING = (Binary, Compare, Concatenate, Convert, Index, NewArray, Operation, Switch, Unary, Unsupported)
_UNORDERED_TYPES = frozenset({"set", "map", "heap"})
_ORDER_BLIND = frozenset(
    [
        "add",
        "add_all",
        "clear",
        "contains",
        "contains_key",
        "contains_value",
        "equals",
        "get",
        "get_or_default",
        "is_empty",
        "put",
        "put_all",
        "remove",
        "require",
        "size",
    ]
)


@dataclass(frozen=True)
class Body:
    """The traits of one function's own code."""

    nodes: tuple[Node, ...]

    @cached_property
    def operations(self) -> frozenset[str]:
        named = (node.name for node in self.nodes if isinstance(node, Operation))
        unmapped = (node.member or "" for node in self.nodes if isinstance(node, Unsupported))
        return frozenset((*named, *unmapped))

    @cached_property
    def thrown(self) -> frozenset[str]:
        """The kinds of error that it raises on purpose."""
        types = (node.error.type for node in self.nodes if isinstance(node, Throw))
        kinds = {kind.name for kind in types if isinstance(kind, Builtin | Declared)}
        return frozenset(kinds | ({"error.null"} if "object.require" in self.operations else set()))

    @cached_property
    def casts_blindly(self) -> bool:
        """Whether a failed cast is its own way to refuse a value."""
        is_guarded = "object.type" in self.operations or any(isinstance(n, IsInstance) for n in self.nodes)
        return not is_guarded and any(isinstance(node, Cast) and _tests_a_class(node) for node in self.nodes)

    @cached_property
    def catches_anything(self) -> bool:
        """Whether it would catch what a function raises in the place of missing code."""
        caught = (kind for node in self.nodes if isinstance(node, Handler) for kind in node.caught)
        return any(isinstance(kind, Builtin) and kind.name in lineage("error.unsupported") for kind in caught)

    @cached_property
    def phrases(self) -> tuple[str, ...]:
        literals = (node.value for node in self.nodes if isinstance(node, Literal))
        return tuple(text for text in literals if isinstance(text, str) and len(text) >= 4)

    @cached_property
    def has_lambda(self) -> bool:
        return any(isinstance(node, Lambda) for node in self.nodes)

    @cached_property
    def inexact(self) -> bool:
        return any(name.startswith("math.") and name[5:] in _INEXACT for name in self.operations)

    @cached_property
    def unordered(self) -> bool:
        return any(_is_unordered(walked) for node in self.nodes for walked in _walked_by(node))

    @cached_property
    def operands(self) -> frozenset[type]:
        """The classes of the types that it computes with, rather than merely stores or passes on."""
        computing = (node for node in self.nodes if isinstance(node, _COMPUTING))
        inner = (each.type for node in computing for each in children(node) if isinstance(each, Expression))
        return frozenset(type(each.inner if isinstance(each, Nullable) else each) for each in inner)

    @cached_property
    def examines_text(self) -> bool:
        """Whether it hands text or characters to the library, where the languages disagree."""
        operations = (node for node in self.nodes if isinstance(node, Operation))
        return any(isinstance(each.type, Text | Char) for node in operations for each in node.arguments[:1])


def _tests_a_class(cast: Cast) -> bool:
    """Any other only placates the compiler about a generic value, or tells widths or kinds of array apart."""
    if isinstance(cast.type, Array | Nullable | Variable) or isinstance(cast.value.type, Variable):
        return False
    return not (isinstance(cast.type, Builtin) and cast.type.name == "comparable")


def _walked_by(node: Node) -> Iterable[Expression]:
    if isinstance(node, ForEach):
        return (node.items,)
    if isinstance(node, Operation) and node.name.rpartition(".")[2] not in _ORDER_BLIND:
        return node.arguments
    return ()


def _is_unordered(expression: Expression) -> bool:
    return isinstance(expression.type, Builtin) and expression.type.name in _UNORDERED_TYPES
