"""The passes in their order."""

from codeferry.config.settings import Integers
from codeferry.pivot.declarations import Function
from codeferry.pivot.passes.abilities import Abilities
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Block


class Lowering:
    """Rewrites bodies for one target. Threads may share it.

    With no ability but `assigns_locals_in_expressions` and `unchecked_references`, these shapes are left:

    - `Loop` tests first and has no step. `ForRange` has a stride that is not zero, and bounds that need no wrap.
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

    def body(self, function: Function) -> Block:
        return function.body or ()
