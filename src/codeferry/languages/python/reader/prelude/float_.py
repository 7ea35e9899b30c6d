"""The methods of floats."""

from intrinsics import op


def is_integer(number: float) -> bool:
    return op.float.is_finite(number) and op.float.floor(number) == number
