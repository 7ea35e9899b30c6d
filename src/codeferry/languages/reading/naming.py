"""Names for what a reader makes up."""

from collections.abc import Iterable
from itertools import count


def unused(name: str, taken: Iterable[str]) -> str:
    """The name itself, or with the lowest number that makes it new."""
    taken = set(taken)
    return next(each for number in count(1) if (each := name + str(number) * (number > 1)) not in taken)
