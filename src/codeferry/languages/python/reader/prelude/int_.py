"""The methods of integers."""

from intrinsics import Length, op


def bit_length(number: int) -> Length:
    return op.int.bit_length(abs(number))


def bit_count(number: int) -> Length:
    return op.int.bit_count(abs(number))
