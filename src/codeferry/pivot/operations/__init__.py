"""The neutral library operations: what each takes and gives, and what a pass may assume about it."""

import tomllib
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import cast

from msgspec import Struct, convert

from codeferry.pivot.operations.type_names import parse_type
from codeferry.pivot.types import Builtin, Signature

POSITION = Builtin("position")


class Effect(StrEnum):
    PURE = "pure"  # the result depends on the arguments' values alone, though it may raise
    READS = "reads"  # it also depends on mutable state, or is a new mutable object
    CHANGES = "changes"  # it may change state, or call back into the program


class Traits(Struct, frozen=True, forbid_unknown_fields=True):
    """The defaults assume the worst, and so serve for an operation that a user's table names.

    In `type`, a `position` is a 32-bit index into the first argument, and a result `T?` may be null.
    The text arguments of an operation that `measures` must be in code-unit form, as a text result then is.
    """

    type: str = "() -> unknown?"
    effect: Effect = Effect.CHANGES
    low: float | None = None
    high: float | None = None
    measures: bool = False

    @property
    def signature(self) -> Signature:
        return cast(Signature, parse_type(self.type))

    @property
    def may_be_null(self) -> bool:
        return self.type.endswith("?")

    @property
    def positions(self) -> tuple[int, ...]:
        return tuple(place for place, kind in enumerate(self.signature.parameters) if kind == POSITION)


_UNDECLARED = Traits()


def traits(name: str) -> Traits:
    return declared_operations().get(name, _UNDECLARED)


@cache
def declared_operations() -> dict[str, Traits]:
    declared: dict[str, Traits] = {}
    for file in sorted(Path(__file__).with_name("tables").glob("*.toml")):
        groups = convert(tomllib.loads(file.read_text("utf-8")), dict[str, dict[str, Traits]])
        declared |= {f"{group}.{name}": row for group, rows in groups.items() for name, row in rows.items()}
    return declared
