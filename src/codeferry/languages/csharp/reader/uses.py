"""One use of a member of the library."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from codeferry.languages.csharp.reader.facts import NONE
from codeferry.languages.csharp.reader.texts import Typed
from codeferry.languages.tables.reading import Member
from codeferry.pivot.expressions import ArrayLiteral
from codeferry.pivot.types import Type


@dataclass(frozen=True, slots=True)
class Argument(Typed):
    """`items` are what was spread into it, or the one value that was boxed."""

    items: tuple[Typed, ...] | None = None
    is_omitted: bool = False

    @property
    def shown(self) -> Typed:
        return self.items[0] if self.items and not isinstance(self.value, ArrayLiteral) else self


@dataclass(frozen=True, slots=True)
class Use:
    """A receiver is the first of `arguments`. With `exact` it is `This`, as in `base.F()` or `base(x)`."""

    member: Member
    arguments: tuple[Argument, ...]
    result: Type
    result_number: int = NONE
    type_arguments: Sequence[int] = ()
    exact: bool = False
    has_receiver: bool = False

    def renamed(self, name: str) -> "Use":
        return replace(self, member=replace(self.member, name=name))
