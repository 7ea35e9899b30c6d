"""The pivot's statements."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from codeferry.pivot.expressions import Expression, Local
from codeferry.pivot.types import Type


@dataclass(frozen=True, slots=True)
class Statement:
    pass


Block: TypeAlias = tuple[Statement, ...]


@dataclass(frozen=True, slots=True)
class Comment(Statement):
    """Without its markers. A `trailing` one stood on the line of the statement before it."""

    text: str
    trailing: bool = False


@dataclass(frozen=True, slots=True)
class Declare(Statement):
    variable: Local
    value: Expression | None = None


@dataclass(frozen=True, slots=True)
class Evaluate(Statement):
    expression: Expression


@dataclass(frozen=True, slots=True)
class If(Statement):
    condition: Expression
    then: Block
    otherwise: Block = ()


@dataclass(frozen=True, slots=True)
class Loop(Statement):
    """`while`, `do` and three-part `for`. `step` runs after the body and after each `Continue`."""

    condition: Expression
    body: Block
    step: Block = ()
    tests_first: bool = True
    label: str | None = None


@dataclass(frozen=True, slots=True)
class ForEach(Statement):
    variable: Local
    items: Expression
    body: Block
    label: str | None = None


@dataclass(frozen=True, slots=True)
class ForRange(Statement):
    """Counts from `start` to just before `stop`. All three bounds are evaluated once."""

    variable: Local
    start: Expression
    stop: Expression
    stride: Expression
    body: Block
    label: str | None = None


@dataclass(frozen=True, slots=True)
class SwitchCase:
    values: tuple[Expression, ...]
    body: Block
    is_default: bool = False


@dataclass(frozen=True, slots=True)
class Switch(Statement):
    """A case falls into the next unless it jumps. `Break` leaves the switch."""

    subject: Expression
    cases: tuple[SwitchCase, ...]
    label: str | None = None


@dataclass(frozen=True, slots=True)
class Labelled(Statement):
    """A block that a `Break` with its label leaves."""

    label: str
    body: Block


@dataclass(frozen=True, slots=True)
class Break(Statement):
    label: str | None = None


@dataclass(frozen=True, slots=True)
class Continue(Statement):
    label: str | None = None


@dataclass(frozen=True, slots=True)
class Return(Statement):
    value: Expression | None = None


@dataclass(frozen=True, slots=True)
class Throw(Statement):
    error: Expression


@dataclass(frozen=True, slots=True)
class Handler:
    caught: tuple[Type, ...]
    variable: Local
    body: Block


@dataclass(frozen=True, slots=True)
class Try(Statement):
    body: Block
    handlers: tuple[Handler, ...] = ()
    finally_: Block = ()


@dataclass(frozen=True, slots=True)
class Using(Statement):
    """Closes the resource, unless it is null, however the body ends."""

    variable: Local
    resource: Expression
    body: Block


@dataclass(frozen=True, slots=True)
class Assert(Statement):
    condition: Expression
    message: Expression | None = None
