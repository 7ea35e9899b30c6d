"""Variables that only move in steps too small to wrap them within `SIZE_LIMIT` steps."""

from collections.abc import Callable, Iterable

from codeferry.pivot.expressions import Assign, Binary, BinaryOperator, Convert, Current, Expression
from codeferry.pivot.passes.building import integer_constant, widens
from codeferry.pivot.passes.proofs.intervals import SIZE_LIMIT, Interval, exactly, limits


def _step_of(assignment: Assign) -> Interval | None:
    """By how much an assignment moves its target, if that is all it does."""
    match assignment.value:
        case Binary(BinaryOperator.ADD | BinaryOperator.SUBTRACT as operator, old, amount):
            if isinstance(old, Current) or old == assignment.target:
                return plain_range(amount) if operator is BinaryOperator.ADD else -plain_range(amount)
    return None


def reach(
    start: Interval, assignments: Iterable[Assign], range_of: Callable[[Expression], Interval]
) -> Interval:
    """All values that these assignments can lead to, if none of them wraps."""
    steps = exactly(0)
    for assignment in assignments:
        if (step := _step_of(assignment)) is not None:
            steps |= step
        else:
            start |= range_of(assignment.value)
    return start + Interval(steps.low * SIZE_LIMIT, steps.high * SIZE_LIMIT)


def plain_range(expression: Expression) -> Interval:
    """What can be said of a value without knowing where it stands."""
    if (constant := integer_constant(expression)) is not None:
        return exactly(constant)
    return limits(
        expression.value.type if isinstance(expression, Convert) and widens(expression) else expression.type
    )
