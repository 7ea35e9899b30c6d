"""What a writer declares about its language. Whatever it leaves out, a pass removes."""

from dataclasses import dataclass

from codeferry.pivot.types import TextUnit


@dataclass(frozen=True, kw_only=True)
class Abilities:
    text_unit: TextUnit
    loop_steps: bool = False
    do_while: bool = False
    labels: bool = False
    fall_through: bool = False
    assigns_in_expressions: bool = False
    assigns_locals_in_expressions: bool = False
    captures_values: bool = False
    unchecked_references: bool = False  # a reference needs no cast before its members are used
    undefined_overflow: bool = False  # so no operation may leave its wrap to an enclosing one
