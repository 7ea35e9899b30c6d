"""What a data set asks, and what was answered."""

from typing import Any, Literal, TypeAlias, get_args

from msgspec import Struct

Outcome: TypeAlias = Literal["accept", "wrong_answer", "runtime_error", "compile_error", "time_limit"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)


class Harness(Struct, frozen=True):
    """A test program with a gap for the translation."""

    program: str


class Dialogue(Struct, frozen=True):
    stdin: str
    stdout: str


class Dialogues(Struct, frozen=True):
    """Inputs for a whole program, each with what it must print."""

    each: tuple[Dialogue, ...]


class Calls(Struct, frozen=True):
    """Rows of arguments and then the result, as nested text. A type is a name, `[item]` or `{key: value}`."""

    types: list[Any]
    rows: list[list[Any]]


class Task(Struct, frozen=True):
    id: str
    source: str
    reference: str
    tests: Harness | Dialogues | Calls | None = None


class Answer(Struct, frozen=True):
    """`outcome` is the data set's own judgement, where it has tests. `status` is the product's."""

    id: str
    code: str | None
    entry: str | None = None
    status: str | None = None
    outcome: Outcome | None = None
