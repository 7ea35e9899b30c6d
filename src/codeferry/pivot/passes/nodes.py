"""Nodes that only passes make."""

from dataclasses import dataclass

from codeferry.pivot.expressions import Expression, Lambda, Local
from codeferry.pivot.statements import Statement, SwitchCase


@dataclass(frozen=True, slots=True)
class Select(Statement):
    """Runs one case or none. A default comes last and has no values. `Break` belongs to the loop around."""

    subject: Expression
    cases: tuple[SwitchCase, ...]


@dataclass(frozen=True, slots=True)
class Closure(Lambda):
    """A lambda that must copy `bound` when it is made, because those variables get other values later."""

    bound: tuple[Local, ...] = ()
