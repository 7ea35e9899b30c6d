"""Carries knowledge through statements."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from codeferry.pivot.expressions import Assign, Expression, Lambda, Local, Sequence
from codeferry.pivot.passes.building import bindings
from codeferry.pivot.passes.footprints import ANYTHING
from codeferry.pivot.passes.jumps import AnyLoop, Jump
from codeferry.pivot.passes.nodes import Select
from codeferry.pivot.passes.proofs.accumulators import plain_range, reach
from codeferry.pivot.passes.proofs.intervals import Interval, exactly, limits
from codeferry.pivot.passes.proofs.knowledge import NOT_NULL, Knowledge, Value, join
from codeferry.pivot.passes.proofs.terms import Term
from codeferry.pivot.passes.proofs.values import Evaluator, Setting
from codeferry.pivot.statements import (
    Assert,
    Block,
    Break,
    Continue,
    Declare,
    ForEach,
    ForRange,
    If,
    Labelled,
    Loop,
    Return,
    Statement,
    Switch,
    SwitchCase,
    Throw,
    Try,
    Using,
)
from codeferry.pivot.traversal import Node, walk
from codeferry.pivot.types import Int

Looping = TypeVar("Looping", Loop, ForEach, ForRange)
Visiting = TypeVar("Visiting", ForEach, ForRange)

# Each level of nesting multiplies the work of going round loops.
_DEEPEST_ITERATION = 4


def prove(body: Block, setting: Setting) -> Block:
    """Every jump in the body must name its target."""
    return _Flow(setting).block(body)


class _Flow:
    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self._values = Evaluator(setting, self._within_expression)
        self._jumps: dict[Jump, list[Knowledge]] = defaultdict(list)
        self._rooms: dict[Term, Interval] = {}
        self._depth = 0

    def block(self, block: Block, start: Knowledge | None = None) -> Block:
        self._values.known = start or self._values.known
        return tuple(map(self._statement, block))

    def _statement(self, statement: Statement) -> Statement:
        values = self._values
        match statement:
            case Declare(variable, initial):
                initial, value = values.value(initial) if initial else (None, Value())
                values.store(variable, value)
                statement = Declare(variable, initial)
            case If(condition, then, otherwise):
                condition, holds, fails = values.branches(condition)
                then, after_then = self.block(then, holds), values.known
                statement = If(condition, then, self.block(otherwise, fails))
                values.known = join((after_then, values.known))
            case Loop():
                return self._repeat(statement, self._loop_turn)
            case ForEach():
                return self._for_each(statement)
            case ForRange():
                return self._for_range(statement)
            case Select() | Switch():
                return self._choice(statement)
            case Labelled(label, body):
                statement = Labelled(label, self.block(body))
                self._land(Break(label))
            case Try():
                return self._try(statement)
            case Using(variable, resource, body):
                resource, value = values.value(resource)
                values.store(variable, value)
                entry = values.known.copy()
                statement = Using(variable, resource, self.block(body))
                values.known = entry  # closing may swallow an error
                self._forget_on_every_way_out(self._writes(statement))
            case Break() | Continue():
                self._jumps[statement].append(values.known)
                values.known = Knowledge(reachable=False)
            case Assert():  # it may be switched off, so nothing is learnt from it
                skipped = values.known.copy()
                statement, _ = values.operands(statement)
                values.known = join((skipped, values.known))
            case _:
                statement, _ = values.operands(statement)
        if isinstance(statement, Return | Throw):
            values.known = Knowledge(reachable=False)
        return statement

    def _within_expression(self, node: Lambda | Sequence) -> Block:
        if isinstance(node, Sequence):
            return self.block(node.statements)
        later = self._values.known.copy()
        later.forget(frozenset({ANYTHING, *(parameter.name for parameter in node.parameters)}))
        return _Flow(self._setting).block(node.body, later)

    def _land(self, jump: Jump) -> None:
        self._values.known = join((self._values.known, *self._jumps.pop(jump, ())))

    def _choice(self, choice: Select | Switch) -> Statement:
        subject, _ = self._values.value(choice.subject)
        entry = self._values.known
        ends = [] if any(case.is_default for case in choice.cases) else [entry]
        cases: list[SwitchCase] = []
        for case in choice.cases:
            start = join((entry, ends.pop())) if cases and isinstance(choice, Switch) else entry.copy()
            cases.append(replace(case, body=self.block(case.body, start)))
            ends.append(self._values.known)
        self._values.known = join(ends)
        if isinstance(choice, Switch):
            self._land(Break(choice.label))
        return replace(choice, subject=subject, cases=tuple(cases))

    def _try(self, statement: Try) -> Try:
        entry = self._values.known.copy()
        body = self.block(statement.body)
        ends, handlers = [self._values.known], []
        entry.forget(self._writes(body))
        for handler in statement.handlers:
            self._values.known = entry.copy()
            self._values.store(handler.variable, Value(marks=frozenset({NOT_NULL})))
            handlers.append(replace(handler, body=self.block(handler.body)))
            ends.append(self._values.known)
        entry.forget(self._writes(statement.handlers))
        finally_ = self.block(statement.finally_, entry)
        self._values.known = join(ends)
        self._forget_on_every_way_out(self._writes(finally_))
        return Try(body, tuple(handlers), finally_)

    def _forget_on_every_way_out(self, written: frozenset[str]) -> None:
        for known in (self._values.known, *(each for pending in self._jumps.values() for each in pending)):
            known.forget(written)

    def _loop_turn(self, loop: Loop) -> Loop:
        condition = self._test(loop) if loop.tests_first else None
        body = self._body(loop)
        step = self.block(loop.step)
        return replace(loop, body=body, step=step, condition=condition or self._test(loop))

    def _test(self, loop: Loop) -> Expression:
        condition, self._values.known, fails = self._values.branches(loop.condition)
        self._jumps[Break(loop.label)].append(fails)
        return condition

    def _for_each(self, loop: ForEach) -> ForEach:
        items, _ = self._values.value(loop.items)
        return self._visit(
            replace(loop, items=items), Value(), self._writes(ForEach(loop.variable, items, ()))
        )

    def _for_range(self, loop: ForRange) -> ForRange:
        bounds, (_, start, stop, stride) = self._values.operands(replace(loop, body=()))
        low, high = (
            (start, stop.shifted(exactly(-1))) if stride.range.low > 0 else (stop.shifted(exactly(1)), start)
        )
        counter = Value(limits(loop.variable.type))
        if 0 not in stride.range:
            counter &= Value(Interval(low.range.low, high.range.high), high.ceilings, low.floors)
        counter = counter.without(self._writes(loop))
        return self._visit(replace(bounds, variable=loop.variable, body=loop.body), counter, frozenset())

    def _visit(self, loop: Visiting, item: Value, written_by_advancing: frozenset[str]) -> Visiting:
        def turn(loop: Visiting) -> Visiting:
            self._values.known.forget(written_by_advancing)
            self._jumps[Break(loop.label)].append(self._values.known.copy())
            self._values.store(loop.variable, item)
            return replace(loop, body=self._body(loop))

        self._values.known.forget(frozenset({loop.variable.name}))
        return self._repeat(loop, turn)

    def _body(self, loop: AnyLoop) -> Block:
        body = self.block(loop.body)
        self._land(Continue(loop.label))
        return body

    def _repeat(self, loop: Looping, turn: Callable[[Looping], Looping]) -> Looping:
        """Goes round until what is known at the top holds after a turn as well."""
        values, outer_rooms = self._values, self._rooms
        head = values.known.copy()
        self._rooms = self._counters(loop) | outer_rooms
        self._depth += 1
        if self._depth > _DEEPEST_ITERATION:
            head.forget(self._writes(loop))
        outer_jumps, turns = self._jumps, 0
        while True:
            values.known, self._jumps = head.copy(), defaultdict(list)
            for term, room in self._rooms.items():
                values.known.narrow(term, room)
            proved = turn(loop)
            if values.known.implies(head) or not head.reachable:
                break
            head = head.widened(values.known) if turns else join((head, values.known))
            turns += 1
        self._depth -= 1
        values.known, self._rooms = join(self._jumps.pop(Break(loop.label), ())), outer_rooms
        for jump, states in self._jumps.items():
            outer_jumps[jump] += states
        self._jumps = outer_jumps
        return proved

    def _counters(self, loop: AnyLoop) -> dict[Term, Interval]:
        """The locals that this loop only moves in small steps, with all the values that they may take."""
        stores = defaultdict(list)
        for node in walk(loop):
            if isinstance(node, Assign) and isinstance(node.target, Local) and isinstance(node.type, Int):
                stores[node.target].append(node)
        bound = [variable.name for variable in bindings(loop)]
        counters = {}
        for variable, assignments in stores.items():
            room = reach(self._values.value(variable)[1].range, assignments, plain_range)
            term = self._values.terms.of(variable)
            if term and bound.count(variable.name) == len(assignments) and room <= term.limits:
                counters[term] = room
        return counters

    def _writes(self, tree: Node | tuple[Node, ...]) -> frozenset[str]:
        return self._setting.footprints.of(tree).writes
