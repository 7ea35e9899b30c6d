"""The variables in scope, where a name may not be declared again while it is visible."""

from collections import ChainMap
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from itertools import count

from codeferry.languages.braces.code import Code
from codeferry.languages.planning.refusals import UnwritableError
from codeferry.pivot.types import Type


class Variables:
    """`spell` puts a name into the target's convention."""

    def __init__(self, spell: Callable[[str], str], reserved: Collection[str]) -> None:
        self._spell, self._reserved = spell, reserved
        self._bound: ChainMap[str, Code] = ChainMap()
        self._visible: ChainMap[str, None] = ChainMap()

    def __getitem__(self, name: str) -> Code:
        if name not in self._bound:
            raise UnwritableError(f"the variable {name} is used outside the block that declares it")
        return self._bound[name]

    def __contains__(self, name: str) -> bool:
        return name in self._bound

    def hides(self, written: str) -> bool:
        return written in self._visible

    def declare(self, name: str, kind: Type) -> Code:
        return self.bind(name, Code(self.fresh(name), kind))

    def bind(self, name: str, code: Code) -> Code:
        self._bound[name] = code
        return code

    def fresh(self, wish: str) -> str:
        stem = self._spell(wish)
        stem = f"{stem}Value" if stem in self._reserved else stem
        names = (f"{stem}{number if number > 1 else ''}" for number in count(1))
        name = next(each for each in names if not self.hides(each))
        self._visible[name] = None
        return name

    @contextmanager
    def scope(self) -> Iterator[None]:
        outer = self._bound, self._visible
        self._bound, self._visible = self._bound.new_child(), self._visible.new_child()
        try:
            yield
        finally:
            self._bound, self._visible = outer
