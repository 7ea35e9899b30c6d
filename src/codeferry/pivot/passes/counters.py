"""Removes the counters of loops that simply count, in favour of `ForRange`.

A loop whose counter would wrap only after hundreds of millions of turns is taken not to wrap.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from codeferry.pivot.expressions import (
    Assign,
    Binary,
    BinaryOperator,
    Compare,
    Comparison,
    Convert,
    Current,
    Expression,
    Literal,
    Local,
    Operation,
    Overflow,
)
from codeferry.pivot.passes.building import (
    Names,
    conjuncts,
    integer_constant,
    map_blocks,
    mentions,
    negate,
    widens,
)
from codeferry.pivot.passes.footprints import Footprints, overlap, unaliased_locals
from codeferry.pivot.passes.jumps import AnyLoop, contains
from codeferry.pivot.passes.liveness import needed_by
from codeferry.pivot.passes.loop_steps import with_step
from codeferry.pivot.passes.proofs.intervals import SIZE_LIMIT
from codeferry.pivot.passes.proofs.terms import LENGTHS
from codeferry.pivot.statements import (
    Block,
    Break,
    Declare,
    Evaluate,
    ForRange,
    If,
    Loop,
    Return,
    Statement,
    Switch,
    Try,
)
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import Int

_SHORT_STRIDE = 4
_MIRRORED = {
    Comparison.LESS: Comparison.GREATER,
    Comparison.LESS_OR_EQUAL: Comparison.GREATER_OR_EQUAL,
    Comparison.GREATER: Comparison.LESS,
    Comparison.GREATER_OR_EQUAL: Comparison.LESS_OR_EQUAL,
}


@dataclass(frozen=True)
class _Count:
    """A test `variable <comparison> bound`, with the step that moves the variable towards the bound."""

    variable: Local
    comparison: Comparison
    bound: Expression
    stride: Expression
    step: Statement

    @property
    def stop(self) -> Expression:
        match self.comparison:
            case Comparison.LESS_OR_EQUAL:
                return _offset(self.bound, 1)
            case Comparison.GREATER_OR_EQUAL:
                return _offset(self.bound, -1)
        return self.bound


@dataclass(frozen=True)
class _Context:
    """`live` locals may be read later. `positive` ones are enclosing counters that stay above zero."""

    live: frozenset[str] = frozenset()
    positive: frozenset[str] = frozenset()


def remove_counters(body: Block, footprints: Footprints, names: Names, *, may_wrap: bool) -> Block:
    if not any(isinstance(node, Loop) for node in walk(body)):
        return body
    return _Counters(footprints, names, unaliased_locals(body), may_wrap).block(body, _Context())


@dataclass(frozen=True)
class _Counters:
    footprints: Footprints
    names: Names
    unaliased: frozenset[str]
    may_wrap: bool

    def block(self, block: Block, context: _Context) -> Block:
        done: list[Statement] = []
        for position, statement in enumerate(block):
            if any(isinstance(node, Loop) for node in walk(statement)):
                after = replace(context, live=context.live | needed_by(block[position + 1 :]))
                if isinstance(statement, Loop) and statement.tests_first:
                    statement = (
                        self._count_down(statement, after) or self._count(statement, done, after) or statement
                    )
                statement = self._within(statement, after)
            done.append(statement)
        return tuple(done)

    def _within(self, statement: Statement, context: _Context) -> Statement:
        live, positive = context.live, context.positive
        match statement:
            case ForRange(variable, start, _, stride, body):
                live |= needed_by(body)
                if min(integer_constant(start) or 0, integer_constant(stride) or 0) > 0:
                    positive |= {variable.name}
            case Try(_, handlers, finally_):
                live = live.union(needed_by(finally_), *(needed_by(each.body) for each in handlers))
            case _ if isinstance(statement, AnyLoop | Switch):
                live |= needed_by((statement,))
        return map_blocks(statement, lambda block: self.block(block, _Context(live, positive)))

    def _count(self, loop: Loop, before: list[Statement], context: _Context) -> ForRange | None:
        """On success, the counter's first assignment moves out of `before`, if it can."""
        test, *other_tests = conjuncts(loop.condition)
        for count in _counts(test, loop.step, context.positive):
            guards = tuple(If(negate(each), (Break(loop.label),)) for each in other_tests)
            other_steps = tuple(step for step in loop.step if step is not count.step)
            if count.variable.name in context.live or mentions(other_steps, count.variable.name):
                continue
            position, start = self._first_assignment(count.variable, before) or (len(before), count.variable)
            turn = guards + loop.body + other_steps
            if self._is_steady(count, turn) and self._stays_in_range(count, start, loop):
                del before[position : position + 1]
                body = guards + with_step(loop.body, other_steps, loop.label)
                return ForRange(count.variable, start, count.stop, count.stride, body, loop.label)
        return None

    def _count_down(self, loop: Loop, context: _Context) -> ForRange | None:
        """`while (n-- > 0)`."""
        match loop:
            case Loop(
                Compare(Comparison.GREATER, Assign(Local() as left, value, True), Literal(0)), body, ()
            ):
                if integer_constant(_stride(left, value) or left) != -1 or left.name in context.live:
                    return None
                one = Literal(1, type=left.type)
                if not mentions(body, left.name):
                    return ForRange(
                        self.names.fresh("turn", left.type),
                        replace(one, value=0),
                        left,
                        one,
                        body,
                        loop.label,
                    )
        return None

    def _first_assignment(self, variable: Local, before: list[Statement]) -> tuple[int, Expression] | None:
        for position in reversed(range(len(before))):
            match before[position]:
                case Declare(target, Expression() as start) | Evaluate(Assign(target, start)) if (
                    target == variable
                ):
                    if any(isinstance(node, Current) for node in walk(start)):
                        return None
                    moved, passed = (
                        self.footprints.of(start),
                        self.footprints.of(tuple(before[position + 1 :])),
                    )
                    blocked = moved.conflicts(passed) or (moved.raises and passed.raises)
                    return None if blocked else (position, start)
                case Declare() | Evaluate(Assign(Local())) if not mentions(before[position], variable.name):
                    continue
            break
        return None

    def _is_steady(self, count: _Count, turn: Block) -> bool:
        """Whether only the step moves the counter, and nothing moves its bound or its stride."""
        fixed = self.footprints.of((count.bound, count.stride), self.unaliased)
        changed = self.footprints.of(turn, self.unaliased).writes
        name = count.variable.name
        return not (fixed.writes or name in changed or overlap(changed | {name}, fixed.reads))

    def _stays_in_range(self, count: _Count, start: Expression, loop: Loop) -> bool:
        if not self.may_wrap:
            return True
        stride = abs(integer_constant(count.stride) or SIZE_LIMIT + 1)
        if stride == 1 and count.stop is count.bound and count.bound.type == count.variable.type:
            return True
        if stride <= SIZE_LIMIT and _is_modest(count.bound):
            return True
        exits = contains(loop.body, Break(loop.label)) or any(isinstance(n, Return) for n in walk(loop.body))
        is_whole_test = len(conjuncts(loop.condition)) == 1
        return stride <= _SHORT_STRIDE and (_is_modest(start) or (is_whole_test and not exits))


def _counts(test: Expression, steps: Block, positive: frozenset[str]) -> Iterator[_Count]:
    if not (isinstance(test, Compare) and test.operator in _MIRRORED):
        return
    readings = ((test.left, test.operator, test.right), (test.right, _MIRRORED[test.operator], test.left))
    for counter, comparison, bound in readings:
        variable = counter.value if isinstance(counter, Convert) and widens(counter) else counter
        rises = comparison in (Comparison.LESS, Comparison.LESS_OR_EQUAL)
        for step in steps:
            match step:
                case Evaluate(Assign(Local(type=Int()) as target, value)) if target == variable:
                    stride = _stride(target, value)
                    if stride is not None and _direction(stride, positive) == (1 if rises else -1):
                        yield _Count(target, comparison, bound, stride, step)


def _stride(variable: Local, value: Expression) -> Expression | None:
    match value:
        case Binary(BinaryOperator.ADD, old, amount) if isinstance(old, Current) or old == variable:
            return amount
        case Binary(BinaryOperator.SUBTRACT, old, amount) if isinstance(old, Current) or old == variable:
            size = integer_constant(amount)
            return None if size is None else Literal(-size, type=amount.type)
    return None


def _direction(stride: Expression, positive: frozenset[str]) -> int:
    if isinstance(stride, Local):
        return int(stride.name in positive)
    size = integer_constant(stride) or 0
    return (size > 0) - (size < 0)


def _is_modest(expression: Expression) -> bool:
    """Whether a value is far from the ends of its type."""
    match expression:
        case Operation(name):
            return name in LENGTHS
        case Binary(BinaryOperator.ADD | BinaryOperator.SUBTRACT, left, Literal(int(amount))):
            return abs(amount) <= _SHORT_STRIDE and _is_modest(left)
    value = integer_constant(expression)
    return value is not None and abs(value) <= SIZE_LIMIT


def _offset(bound: Expression, amount: int) -> Expression:
    if (value := integer_constant(bound)) is not None:
        return Literal(value + amount, type=bound.type)
    operator = BinaryOperator.ADD if amount > 0 else BinaryOperator.SUBTRACT
    return Binary(operator, bound, Literal(abs(amount), type=bound.type), Overflow.IGNORED, type=bound.type)
