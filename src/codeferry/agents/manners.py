"""How each try at a function is put to a model."""

from collections.abc import Sequence
from enum import Enum, auto

from codeferry.agents.models.protocol import Traits
from codeferry.records.candidates import Attempt

# A candidate that agrees on this share of the ordinary cases lacks only an edge.
NEAR_MISS = 0.9


class Manner(Enum):
    FIRST = auto()
    # The conversation goes on, with what went wrong if the settings allow.
    CORRECTION = auto()
    # It starts again, without the function's name, and asks for a translation line by line.
    REWORDED = auto()
    # The reworded question once more, for further samples.
    REPEATED = auto()


STARTING_AGAIN = (Manner.REWORDED, Manner.REPEATED)


def next_manner(
    used: Sequence[Manner], failures: Sequence[Attempt], traits: Traits, *, feedback: bool
) -> Manner | None:
    """None where another try is not worth making.

    A model that copies its mistakes is shown only a near miss, and only once. Anything worse it starts again,
    which would not find the edge that a near miss lacks.
    """
    if not used:
        return Manner.FIRST
    if not traits.copies_mistakes:
        return Manner.CORRECTION
    if any(each.verdict.agreement >= NEAR_MISS for each in failures if each.model):
        return Manner.CORRECTION if feedback and Manner.CORRECTION not in used else None
    return Manner.REPEATED if Manner.REWORDED in used else Manner.REWORDED
