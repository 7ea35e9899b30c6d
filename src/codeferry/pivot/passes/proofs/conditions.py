"""What each outcome of a test teaches."""

from dataclasses import dataclass

from codeferry.pivot.expressions import Comparison, Expression, IsInstance, Literal, Operation
from codeferry.pivot.passes.building import OPPOSITE
from codeferry.pivot.passes.proofs.casts import erased
from codeferry.pivot.passes.proofs.intervals import Interval, exactly
from codeferry.pivot.passes.proofs.knowledge import NON_ZERO, NOT_NULL, Knowledge, Value
from codeferry.pivot.passes.proofs.terms import Term, Terms
from codeferry.pivot.types import Char, Float, Int


@dataclass(frozen=True)
class Operand:
    term: Term | None
    value: Value
    expression: Expression


def assume_comparison(
    known: Knowledge, comparison: Comparison, left: Operand, right: Operand
) -> tuple[Knowledge, Knowledge]:
    holds, fails = known.copy(), known.copy()
    for outcome, relation in ((holds, comparison), (fails, OPPOSITE[comparison])):
        if isinstance(left.expression.type, Int | Char):
            _between_integers(outcome, relation, left, right)
        for first, second in ((left, right), (right, left)):
            _mark(outcome, relation, first, second)
    return holds, fails


def assume_truth(known: Knowledge, condition: Expression, terms: Terms) -> tuple[Knowledge, Knowledge]:
    holds, fails = known.copy(), known.copy()
    match condition:
        case Literal(bool(value)):
            return (holds, Knowledge(reachable=False)) if value else (Knowledge(reachable=False), fails)
        case IsInstance(value, tested) if term := terms.of(value):
            holds.mark(term, NOT_NULL, erased(tested))
        case Operation(name, (measured,)) if name.endswith(".is_empty") and (
            term := terms.length_of(measured)
        ):
            fails.narrow(term, Interval(1))
    return holds, fails


def _between_integers(known: Knowledge, relation: Comparison, left: Operand, right: Operand) -> None:
    match relation:
        case Comparison.LESS | Comparison.LESS_OR_EQUAL:
            _order(known, left, right, -(relation is Comparison.LESS))
        case Comparison.GREATER | Comparison.GREATER_OR_EQUAL:
            _order(known, right, left, -(relation is Comparison.GREATER))
        case Comparison.EQUAL:
            _order(known, left, right, 0)
            _order(known, right, left, 0)
        case Comparison.NOT_EQUAL:
            for first, second in ((left, right), (right, left)):
                if first.value.excess(second.value) <= 0:
                    _order(known, first, second, -1)


def _order(known: Knowledge, lesser: Operand, greater: Operand, gap: int) -> None:
    known.order(lesser.value, greater.value, gap)
    if lesser.term:
        known.narrow(lesser.term, Interval(high=greater.value.range.high + gap))
    if greater.term:
        known.narrow(greater.term, Interval(lesser.value.range.low - gap))


def _mark(known: Knowledge, relation: Comparison, operand: Operand, other: Operand) -> None:
    if operand.term is None:
        return
    # NaN fails every ordering, but it is not zero either.
    unequal = relation in (Comparison.NOT_EQUAL, Comparison.LESS, Comparison.GREATER)
    if unequal and other.value.range == exactly(0) and isinstance(operand.expression.type, Int | Float):
        known.mark(operand.term, NON_ZERO)
    if (
        relation is Comparison.NOT_SAME
        and isinstance(other.expression, Literal)
        and other.expression.value is None
    ):
        known.mark(operand.term, NOT_NULL)
