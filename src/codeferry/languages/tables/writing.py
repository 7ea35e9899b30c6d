"""A writing table: for each operation, the ways to spell it, of which the first that is faithful is used.

In a template `$0` is the first argument, `$0_1` a part of it, and `$0@name` the argument as the row
`as.name` spells it.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec import Struct, ValidationError, convert, field

from codeferry.languages.tables.conditions import argument_at, holds
from codeferry.languages.tables.files import Sections
from codeferry.pivot.expressions import (
    Assign,
    Binary,
    Call,
    Concatenate,
    Convert,
    Expression,
    FieldAccess,
    Index,
    Invoke,
    Lambda,
    Literal,
    Local,
    New,
    Operation,
    This,
    TypeLiteral,
    Unary,
)
from codeferry.pivot.operations import Effect, traits
from codeferry.pivot.traversal import Node, children
from codeferry.records.errors import CannotRunError

HOLE = re.compile(r"\$(\d+(?:_\d+)*)(?:@(\w+))?")
_MOST_NODES_REPEATED = 4


class Variant(Struct, frozen=True, forbid_unknown_fields=True):
    use: str
    condition: str = field(default="", name="if")


@dataclass(frozen=True, slots=True)
class Evaluation:
    """The order in which a template evaluates its holes, and those that it may skip or delay."""

    order: tuple[int, ...]
    unsure: frozenset[int]


@dataclass(frozen=True, slots=True)
class Choice:
    """`template` has holes `_0`, `_1` and so on, for `arguments`, which are in their order of evaluation.

    Unless it is `direct`, the arguments must be evaluated first and their values put in the holes.
    """

    template: str
    arguments: tuple[Expression, ...]
    direct: bool = True


class WritingTable:
    def __init__(self, sections: Sections, evaluation: Callable[[str], Evaluation]) -> None:
        self._evaluation = evaluation
        self.rows = {
            f"{group}.{name}": _variants(f"{group}.{name}", row)
            for group, rows in sections.items()
            for name, row in rows.items()
        }

    def choose(self, operation: Operation, *, unused: bool) -> Choice | None:
        choice = None
        for variant in self.rows.get(operation.name, ()):
            if holds(variant.condition, operation, unused=unused):
                choice = _numbered(variant.use, operation)
                if _keeps_evaluation(self._evaluation(choice.template), choice.arguments):
                    return choice
        return choice and Choice(choice.template, choice.arguments, direct=False)


def _variants(name: str, row: object) -> list[Variant]:
    try:
        rows = convert(row if isinstance(row, list) else [row], list[str | Variant])
    except ValidationError as error:
        raise CannotRunError(f"The library row for {name} is not valid: {error}.") from error
    return [Variant(each) if isinstance(each, str) else each for each in rows]


def _numbered(template: str, operation: Operation) -> Choice:
    holes = set(HOLE.findall(template))
    mentioned = {path.partition("_")[0] for path, _ in holes}
    # An argument that the template leaves out still has to be evaluated, if that has an effect.
    holes |= {
        (str(place), "")
        for place, argument in enumerate(operation.arguments)
        if str(place) not in mentioned and _has_effect(argument)
    }
    ordered = sorted(holes, key=lambda hole: ([*map(int, hole[0].split("_"))], hole[1]))
    numbered = HOLE.sub(lambda found: f"_{ordered.index((found[1], found[2] or ''))}", template)
    return Choice(numbered, tuple(_adapted(argument_at(operation, path), name) for path, name in ordered))


def _adapted(argument: Expression, adapter: str) -> Expression:
    return Operation(f"as.{adapter}", (argument,), type=argument.type) if adapter else argument


def _keeps_evaluation(evaluation: Evaluation, arguments: Sequence[Expression]) -> bool:
    for place, argument in enumerate(arguments):
        uses = evaluation.order.count(place)
        if (uses != 1 or place in evaluation.unsure) and _has_effect(argument):
            return False
        if uses > 1 and _cost(argument) > _MOST_NODES_REPEATED:
            return False
    if not any(map(_has_effect, arguments)):
        return True
    assigned = any(map(_assigns, arguments))
    order = [place for place in evaluation.order if assigned or not _is_steady(arguments[place])]
    return order == sorted(order)


def _is_name(value: Expression) -> bool:
    match value:
        case FieldAccess(target=target):
            return target is None or isinstance(target, This)
        case Operation(name, (inner,)) if name.startswith("as."):
            return _is_name(inner)
    return isinstance(value, Local | Literal | This | TypeLiteral | Lambda)


def _is_steady(value: Node) -> bool:
    """Whether no call can change what it gives."""
    match value:
        case Expression() if _is_name(value):
            return True
        case Operation(name) if name.startswith(("as.", "console.")) or traits(name).effect is Effect.PURE:
            return all(map(_is_steady, children(value)))
    return isinstance(value, Convert | Binary | Unary | Concatenate) and all(map(_is_steady, children(value)))


def _cost(value: Node) -> int:
    if isinstance(value, Expression) and _is_name(value):
        return 1
    is_cheap = isinstance(value, FieldAccess | Index | Convert | Binary | Unary)
    return 1 + sum(map(_cost, children(value))) if is_cheap else _MOST_NODES_REPEATED + 1


def _has_effect(value: Node) -> bool:
    match value:
        case Lambda():
            return False
        case Call() | New() | Invoke() | Assign():
            return True
        case Operation(name) if not name.startswith("as.") and traits(name).effect is Effect.CHANGES:
            return True
    return any(map(_has_effect, children(value)))


def _assigns(value: Node) -> bool:
    return isinstance(value, Assign) or (
        not isinstance(value, Lambda) and any(map(_assigns, children(value)))
    )
