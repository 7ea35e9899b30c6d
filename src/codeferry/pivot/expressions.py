"""The pivot's expressions. Each has a type, and says what it means rather than how it was spelled.

Readers make every implicit conversion explicit, so the operands of a `Binary` or a `Compare` have one
type (a shift count aside). Operands are evaluated from left to right.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING

from codeferry.pivot.facts import UNKNOWN, Facts
from codeferry.pivot.types import Type

if TYPE_CHECKING:
    from codeferry.pivot.statements import Block


class BinaryOperator(Enum):
    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()  # IEEE 754: a zero divisor gives an infinity or NaN
    TRUNCATING_DIVIDE = auto()
    FLOORING_DIVIDE = auto()
    REMAINDER = auto()  # takes the dividend's sign
    MODULO = auto()  # takes the divisor's sign
    AND = auto()
    OR = auto()
    XOR = auto()
    SHIFT_LEFT = auto()  # a reader masks the count where its language does
    SHIFT_RIGHT = auto()
    UNSIGNED_SHIFT_RIGHT = auto()


class UnaryOperator(Enum):
    NEGATE = auto()
    INVERT = auto()
    NOT = auto()


class Comparison(Enum):
    EQUAL = auto()  # by value
    NOT_EQUAL = auto()
    SAME = auto()  # by identity, which includes tests for null
    NOT_SAME = auto()
    LESS = auto()
    LESS_OR_EQUAL = auto()
    GREATER = auto()
    GREATER_OR_EQUAL = auto()


class Overflow(Enum):
    """What becomes of a result that its type cannot hold."""

    WRAPS = auto()
    RAISES = auto()
    IGNORED = auto()  # it fits, or an enclosing operation wraps it, or the user asked for native integers


@dataclass(frozen=True, slots=True)
class Expression:
    type: Type = field(kw_only=True)
    facts: Facts = field(default=UNKNOWN, kw_only=True, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Literal(Expression):
    """A character is a string of length one. `radix` keeps a mask in hexadecimal."""

    value: bool | int | float | str | None
    radix: int = 10


@dataclass(frozen=True, slots=True)
class Local(Expression):
    """A parameter or local variable. It never shadows another; sibling scopes may share a name."""

    name: str


@dataclass(frozen=True, slots=True)
class This(Expression):
    pass


@dataclass(frozen=True, slots=True)
class FieldAccess(Expression):
    """A field or an enum member, by id. A static one has no target."""

    field: str
    target: Expression | None = None


@dataclass(frozen=True, slots=True)
class Index(Expression):
    """An array's element. An index outside it raises, a negative one too."""

    array: Expression
    index: Expression


@dataclass(frozen=True, slots=True)
class Unary(Expression):
    operator: UnaryOperator
    operand: Expression
    overflow: Overflow = Overflow.WRAPS


@dataclass(frozen=True, slots=True)
class Binary(Expression):
    operator: BinaryOperator
    left: Expression
    right: Expression
    overflow: Overflow = Overflow.WRAPS


@dataclass(frozen=True, slots=True)
class Compare(Expression):
    operator: Comparison
    left: Expression
    right: Expression


@dataclass(frozen=True, slots=True)
class And(Expression):
    left: Expression
    right: Expression


@dataclass(frozen=True, slots=True)
class Or(Expression):
    left: Expression
    right: Expression


@dataclass(frozen=True, slots=True)
class Conditional(Expression):
    condition: Expression
    then: Expression
    otherwise: Expression


@dataclass(frozen=True, slots=True)
class Convert(Expression):
    """Between numbers and characters, or into and out of `Nullable`. A float saturates into an integer."""

    value: Expression
    overflow: Overflow = Overflow.WRAPS


@dataclass(frozen=True, slots=True)
class Cast(Expression):
    """A checked view of a reference as another type."""

    value: Expression


@dataclass(frozen=True, slots=True)
class IsInstance(Expression):
    value: Expression
    tested: Type


@dataclass(frozen=True, slots=True)
class TypeLiteral(Expression):
    named: Type


@dataclass(frozen=True, slots=True)
class Concatenate(Expression):
    """Parts that are all text or characters already."""

    parts: tuple[Expression, ...]


@dataclass(frozen=True, slots=True)
class Assign(Expression):
    """Stores into a local, field or element, and is the value stored, or the one before with `yields_old`.

    In `value`, `Current` stands for what the target held, so `a[f()] += 1` evaluates `f()` once.
    """

    target: Expression
    value: Expression
    yields_old: bool = False


@dataclass(frozen=True, slots=True)
class Current(Expression):
    pass


@dataclass(frozen=True, slots=True)
class Call(Expression):
    """A call of a project or prelude function. Variable arguments arrive packed in one array.

    `exact` turns dispatch off, as in `super.f()`, or in one constructor calling another on `This`.
    """

    function: str
    arguments: tuple[Expression, ...] = ()
    receiver: Expression | None = None
    exact: bool = False


@dataclass(frozen=True, slots=True)
class New(Expression):
    constructor: str
    arguments: tuple[Expression, ...] = ()


@dataclass(frozen=True, slots=True)
class Operation(Expression):
    """A library operation by its neutral name, such as `text.length`. A receiver is the first argument."""

    name: str
    arguments: tuple[Expression, ...] = ()


@dataclass(frozen=True, slots=True)
class NewArray(Expression):
    """An array of default values, with the leading dimensions given."""

    sizes: tuple[Expression, ...]


@dataclass(frozen=True, slots=True)
class ArrayLiteral(Expression):
    items: tuple[Expression, ...]


@dataclass(frozen=True, slots=True)
class Lambda(Expression):
    """Captures the values of locals, not the variables. Its type is a `Signature` or a declared interface."""

    parameters: tuple[Local, ...]
    body: Block


@dataclass(frozen=True, slots=True)
class Invoke(Expression):
    """A call of a function value."""

    function: Expression
    arguments: tuple[Expression, ...] = ()


@dataclass(frozen=True, slots=True)
class Sequence(Expression):
    """Runs statements, then is `value`. A switch expression is one."""

    statements: Block
    value: Expression


@dataclass(frozen=True, slots=True)
class Unsupported(Expression):
    """What the reader could not give a meaning. `member` names a library member that no table maps."""

    reason: str
    member: str | None = None
    operands: tuple[Expression, ...] = ()
