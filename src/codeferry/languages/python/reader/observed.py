"""What running a project showed of its types."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

Place: TypeAlias = tuple[str, tuple[int, ...]]


def place_of(file: str, node: ast.AST) -> Place:
    return file, tuple(
        getattr(node, each, 0) for each in ("lineno", "col_offset", "end_lineno", "end_col_offset")
    )


@dataclass(frozen=True)
class Observed:
    """`big` has each expression that left 64 bits.

    `types` has what each parameter of each function was given, as annotations. `rows` has the
    arguments of parameterised tests where they are literals, by file and name.
    """

    big: frozenset[Place] = frozenset()
    types: Mapping[str, Mapping[str, Sequence[str]]] = field(default_factory=dict)
    rows: Mapping[str, Sequence[Mapping[str, str]]] = field(default_factory=dict)

    def rows_of(self, file: str, name: str) -> Sequence[Mapping[str, str]]:
        return self.rows.get(f"{file}:{name}", ())

    def is_big(self, file: str, node: ast.AST) -> bool:
        return bool(self.big) and place_of(file, node) in self.big

    def given_for(self, function: str, parameter: str) -> Sequence[str]:
        return self.types.get(function, {}).get(parameter, ())
