"""What the passes have proved about an expression, which lets a writer choose a plainer spelling."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Facts:
    """The defaults say that nothing is known.

    `low` and `high` bound a number or a character's code. A float that has either is not NaN.
    `in_bounds` is said of a library operation, none of whose positions can lie outside its first argument.
    """

    low: float | None = None
    high: float | None = None
    non_zero: bool = False
    not_null: bool = False
    in_bounds: bool = False

    @property
    def non_negative(self) -> bool:
        return self.low is not None and self.low >= 0


UNKNOWN = Facts()
