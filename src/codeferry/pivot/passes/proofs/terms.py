"""What knowledge can be kept about: expressions that keep their value until something is written."""

from collections.abc import Hashable
from typing import NamedTuple

from codeferry.pivot.expressions import (
    Binary,
    Call,
    Cast,
    Convert,
    Expression,
    FieldAccess,
    Index,
    Literal,
    Local,
    Operation,
    This,
    Unary,
)
from codeferry.pivot.passes.footprints import Footprints
from codeferry.pivot.passes.proofs.intervals import SIZES, Interval, limits
from codeferry.pivot.traversal import children
from codeferry.pivot.types import Array, Text

LENGTHS = frozenset(
    {"array.length", "text.length", "list.size", "collection.size", "map.size", "builder.length"}
)


class Term(NamedTuple):
    key: Hashable
    reads: frozenset[str]
    limits: Interval


class Terms:
    def __init__(self, footprints: Footprints) -> None:
        self._footprints = footprints

    def of(self, expression: Expression) -> Term | None:
        label: Hashable
        match expression:
            case Local(name):
                return Term(name, frozenset({name}), limits(expression.type))
            case Cast(value):
                return self.of(value)
            case Operation(name, (measured,)) if name in LENGTHS:
                return self.length_of(measured)
            case Literal(label) | FieldAccess(label) | Operation(label) | Unary(label) | Binary(label):
                pass
            case Call(label, exact=False):
                pass
            case This() | Index() | Convert():
                label = None
            case _:
                return None
        footprint = self._footprints.of_node(expression)
        parts = [self.of(child) for child in children(expression) if isinstance(child, Expression)]
        known = [part for part in parts if part is not None]
        if not footprint.repeatable or len(known) < len(parts):
            return None
        key = (type(expression).__name__, label, *(part.key for part in known), str(expression.type))
        return Term(key, footprint.reads.union(*(part.reads for part in known)), limits(expression.type))

    def length_of(self, measured: Expression) -> Term | None:
        term = self.of(measured)
        if term is None:
            return None
        reads = term.reads
        if not isinstance(measured.type, Array | Text):
            reads |= self._footprints.contents(measured)
        return Term(("length", term.key), reads, SIZES)
