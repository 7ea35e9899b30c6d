"""What library operations give, and whether their positions are in bounds."""

import math
from collections.abc import Sequence
from itertools import pairwise

from codeferry.pivot.expressions import Literal, Operation
from codeferry.pivot.operations import traits
from codeferry.pivot.passes.proofs.intervals import SIZES, Interval, exactly, limits
from codeferry.pivot.passes.proofs.knowledge import NOT_NULL, Value
from codeferry.pivot.passes.proofs.terms import LENGTHS
from codeferry.pivot.types import Char, Int

ELEMENT_ACCESSES = frozenset({"text.char_at", "list.get", "list.set", "list.remove_at", "builder.char_at"})
_SEARCHES = frozenset(
    {"text.index_of", "text.last_index_of", "text.index_of_from", "text.last_index_of_from"}
)
_TO_THE_END = frozenset({"text.suffix", "list.insert"})
_RISING = {"float.ceiling": math.ceil, "float.floor": math.floor, "math.sqrt": math.sqrt}
_KEEPING_NULL = frozenset({"text.to_units", "text.from_units"})


def result(node: Operation, arguments: Sequence[Value], length: Value) -> Value:
    """`length` is that of the first argument."""
    match node.name, arguments:
        case name, _ if name in LENGTHS:
            return length
        case name, [text] if name in _KEEPING_NULL:
            return Value(marks=text.marks & {NOT_NULL})
        case name, _ if name in _SEARCHES:
            needle = node.arguments[1]
            takes_room = isinstance(needle.type, Char | Int) or (
                isinstance(needle, Literal) and bool(needle.value)
            )
            last = length.shifted(exactly(-takes_room))
            return Value(Interval(-1, last.range.high), last.ceilings)
        case "math.min", [first, second] if isinstance(node.type, Int):
            lesser = Interval(high=min(first.range.high, second.range.high))
            return (first | second) & Value(lesser, first.ceilings) & Value(ceilings=second.ceilings)
        case "math.max", [first, second] if isinstance(node.type, Int):
            greater = Interval(max(first.range.low, second.range.low))
            return (first | second) & Value(greater, floors=first.floors) & Value(floors=second.floors)
        case "math.abs", [number] if isinstance(node.type, Int) and number.range.low > limits(node.type).low:
            return Value(Interval(0, number.range.magnitude))
        case name, [number] if name in _RISING and number.range.finite and number.range.low >= 0:
            return Value(Interval(_RISING[name](number.range.low), _RISING[name](number.range.high)))
    return _declared(node)


def _declared(node: Operation) -> Value:
    known = traits(node.name)
    low, high = (
        (-math.inf if known.low is None else known.low),
        (math.inf if known.high is None else known.high),
    )
    declared = Interval(low, high) & limits(node.type)
    if isinstance(node.type, Int | Char) and declared.finite:
        declared = Interval(int(declared.low), int(declared.high))
    marks = frozenset(() if known.may_be_null else (NOT_NULL,))
    return Value(declared if declared.finite else Interval(), marks=marks)


def in_bounds(node: Operation, arguments: Sequence[Value], length: Value) -> bool:
    positions = [arguments[place] for place in traits(node.name).positions if place < len(arguments)]
    if not positions or positions[0].range.low < 0:
        return False
    slack = 0 if len(positions) > 1 or node.name in _TO_THE_END else -1
    ordered = all(first.excess(second) <= 0 for first, second in pairwise(positions))
    return ordered and positions[-1].excess(length & Value(SIZES)) <= slack
