"""The passes in their order."""

from dataclasses import replace
from functools import cached_property, partial

from codeferry.config.settings import Integers
from codeferry.pivot.declarations import Function
from codeferry.pivot.expressions import Expression
from codeferry.pivot.passes.abilities import Abilities
from codeferry.pivot.passes.building import Names
from codeferry.pivot.passes.counters import remove_counters
from codeferry.pivot.passes.fall_through import remove_fall_through
from codeferry.pivot.passes.footprints import Footprints
from codeferry.pivot.passes.indexes import remove_indexes
from codeferry.pivot.passes.jumps import label_jumps, unlabel_jumps
from codeferry.pivot.passes.labels import remove_labels
from codeferry.pivot.passes.late_binding import remove_late_binding
from codeferry.pivot.passes.loop_steps import remove_do_while, remove_loop_steps
from codeferry.pivot.passes.null_texts import remove_null_texts
from codeferry.pivot.passes.nullability import Nullability
from codeferry.pivot.passes.proofs.flow import prove
from codeferry.pivot.passes.proofs.knowledge import Value
from codeferry.pivot.passes.proofs.summaries import Summaries, Uses
from codeferry.pivot.passes.proofs.values import Evaluator, Setting
from codeferry.pivot.passes.side_effects import SideEffects
from codeferry.pivot.passes.text_units import remove_text_units
from codeferry.pivot.passes.wraps import remove_wraps
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Block

# How far summaries look through fields and calls. A getter of a field set from a constant takes three.
_SUMMARY_DEPTH = 3


class Lowering:
    """Rewrites bodies for one target. Threads may share it.

    With no ability but `assigns_locals_in_expressions` and `unchecked_references`, these shapes are left:

    - `Loop` tests first and has no step. `ForRange` has a stride that is not zero.
    - No loop, `Break` or `Continue` has a label, and there is no `Labelled`.
    - `Select` stands for `Switch`. Its subject is evaluated once.
    - `Assign` is the whole expression of an `Evaluate`, or has a `Local` target and no `yields_old`.
      As a statement it may evaluate its value before its target. There is no `Current`: a compound
      assignment repeats its target, which is then safe to evaluate once or twice.
    - There is no `Sequence`. New locals have snake_case names that are free in the function.
    - A lambda's body is lowered too, and may be any block. It is a `Closure` where late binding would show.
    - A `Cast` that is left can fail, and needs its check.
    - An integer `Unary`, `Binary` or `Convert` needs a wrap only if it says `WRAPS`, and is otherwise the
      plain operation on unbounded integers. `TRUNCATING_DIVIDE`, `REMAINDER` and `UNSIGNED_SHIFT_RIGHT` are
      left only where an operand may be negative. A `Convert` from a float that says `IGNORED` only truncates.
    - Text that is measured or indexed has passed through `text.to_units`, and `text.from_units` rejoins it.
    - Expressions have `facts`: an index that is `non_negative`, a divisor that is `non_zero`, a reference
      that is `not_null`, an operation that is `in_bounds`.
    """

    def __init__(self, program: Program, abilities: Abilities, integers: Integers) -> None:
        self._program = program
        self._abilities = abilities
        self._may_wrap = integers == "exact"
        self._footprints = Footprints(program)
        self.nullability = Nullability(program)

    def body(self, function: Function) -> Block:
        can, names = self._abilities, Names(function)
        body = self._control_flow(label_jumps(remove_null_texts(function, self.nullability)), names)
        if not can.assigns_in_expressions:
            body = SideEffects(self._footprints, names, can.assigns_locals_in_expressions).block(body)
        body = remove_text_units(function, body, self._program, can.text_unit, names)
        if not can.captures_values:
            body = remove_late_binding(body)
        body = prove(body, self._setting)
        return unlabel_jumps(body if can.undefined_overflow else remove_wraps(body))

    def _control_flow(self, body: Block, names: Names) -> Block:
        can = self._abilities
        if not can.loop_steps:
            body = remove_counters(body, self._footprints, names, may_wrap=self._may_wrap)
            body = remove_indexes(body, self._footprints, names)
        if not can.fall_through:
            body = remove_fall_through(body)
        if not can.do_while:
            body = remove_do_while(body)
        if not can.loop_steps:
            body = remove_loop_steps(body)
        return body if can.labels else remove_labels(body, names)

    @cached_property
    def _setting(self) -> Setting:
        uses = Uses(self._program)
        drops_casts = self._abilities.unchecked_references
        setting = Setting(self._program, self._footprints, Summaries(uses), self._may_wrap, drops_casts)
        for _ in range(_SUMMARY_DEPTH):
            setting = replace(setting, summaries=Summaries(uses, partial(_out_of_context, setting)))
        return setting


def _out_of_context(setting: Setting, expression: Expression) -> Value:
    return Evaluator(setting).value(expression)[1]
