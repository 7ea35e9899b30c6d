"""Declarations as a grammar finds them in code that someone wrote. Each language has its own `Parse`."""

import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from tree_sitter import Node


class MemberKind(Enum):
    TYPE = auto()
    METHOD = auto()
    CONSTRUCTOR = auto()
    FIELD = auto()
    BLOCK = auto()  # an initialiser
    OTHER = auto()


@dataclass(frozen=True)
class Member:
    """`body` is a function's block or a field's value. Lines count from 1, and the last is included."""

    kind: MemberKind
    name: str
    code: str
    line: int
    end_line: int
    comments: tuple[str, ...] = ()
    parameter_names: tuple[str, ...] = ()
    parameter_types: tuple[str, ...] = ()
    body: str | None = None
    members: tuple["Member", ...] = ()


class MisfitError(Exception):
    """The code is not well formed, or is not what was asked for."""


# The members in the text of a class's body. It raises `MisfitError` at a syntax error.
Parse = Callable[[str], Sequence[Member]]


def cut(node: Node) -> str:
    """A node's text, moved to the left margin."""
    return textwrap.dedent(" " * node.start_point.column + (node.text or b"").decode())


def syntax_error(root: Node) -> MisfitError:
    while not root.is_error and (
        inner := [each for each in root.children if each.has_error and not each.is_missing]
    ):
        root = inner[0]
    first_line = cut(root).strip().partition("\n")[0]
    return MisfitError(f"syntax error near `{first_line}`")


def closest(overloads: Iterable[Member], parameter_types: Sequence[str]) -> Member | None:
    """The overload with as many parameters, and with most of their simple type names the same."""
    alike = (each for each in overloads if len(each.parameter_types) == len(parameter_types))
    return min(
        alike, key=lambda each: sum(map(str.__ne__, each.parameter_types, parameter_types)), default=None
    )
