"""What the probes in an instrumented original do."""

import builtins
import dis
import sys
from collections.abc import Sequence, Sized
from typing import Any, TypeVar

from .bindings import Abandoned
from .listening import Listener
from .sources import PROJECT

_Passed = TypeVar("_Passed")
_IMPORT_WORK = 5_000_000
_ITEMS_A_UNIT = 16
_WIDEST = 20_000
# Unless the code raises one itself, these say that it was given values of a type that it is not meant for.
_MISUSE = (AttributeError, NameError, TypeError)


class Probes:
    """Instrumented code finds it as `__probes__`. `table` has the function and branch of each probe."""

    def __init__(self, table: Sequence[tuple[str, int]]) -> None:
        self._table = table
        self._taken: set[int] = set()
        self._on_import: set[int] = set()
        self._work, self._allowed, self._outgrew = 0, _IMPORT_WORK, False
        self._environment: set[str] = set()
        self._listener: Listener | None = None
        vars(builtins)["__probes__"] = self

    def end_import(self) -> None:
        self._on_import = self._taken

    def begin(self, work: int, listener: Listener | None = None) -> None:
        self._environment, self._listener = set(), listener
        self._taken, self._work, self._allowed, self._outgrew = set(), 0, work, False

    def add_import(self) -> None:
        """Reading a static field shows what initialising it did."""
        self._taken |= self._on_import

    def trace(self) -> dict[str, Any]:
        self._spend(0)  # a bare `except` may have swallowed the limit
        branches: dict[str, list[int]] = {}
        for function, branch in sorted(self._table[probe] for probe in self._taken):
            branches.setdefault(function, []).append(branch)
        return {
            "branches": branches,
            "work": self._work,
            "outgrew": self._outgrew,
            "environment": sorted(self._environment),
        }

    def take(self, probe: int) -> None:
        self._taken.add(probe)
        self._spend(1)

    def enter(self, probe: int) -> None:
        self.take(probe)
        if self._listener:
            self._listener.entered(self._table[probe][0], sys._getframe(1).f_locals)

    def touch(self, part: str, value: _Passed) -> _Passed:
        """No translation draws Python's random numbers."""
        if part == "randomness" and not self._listener and self._allowed != _IMPORT_WORK:
            raise Abandoned("void", "The original draws random numbers.")
        self._environment.add(part)
        return value

    def turn(self) -> bool:
        self._spend(1)
        return True

    def test(self, probe: int, value: object) -> bool:
        holds = bool(value)
        self._taken.add(probe + (not holds))
        return holds

    def fits(self, value: _Passed, bits: int, place: int) -> _Passed:
        if isinstance(value, int) and not -(1 << bits - 1) <= value < 1 << bits - 1:
            self._outgrew = True
            if self._listener and not -(1 << 63) <= value < 1 << 63:
                self._listener.big.add(place)
        return value

    def times(self, left: Any, right: Any) -> Any:
        if isinstance(left, int) and isinstance(right, int):
            self._widen(left.bit_length() + right.bit_length())
        elif isinstance(left, Sized) or isinstance(right, Sized):
            items, count = (left, right) if isinstance(left, Sized) else (right, left)
            self._spend(max(0, len(items) * count // _ITEMS_A_UNIT) if isinstance(count, int) else 0)
        return left * right

    def power(self, base: Any, exponent: Any) -> Any:
        if isinstance(base, int) and isinstance(exponent, int):
            self._widen((abs(base).bit_length() - 1) * max(exponent, 0))
            self._outgrew |= exponent < 0  # the result is a float, where an integer is declared
        return base**exponent

    def shift(self, value: Any, distance: Any) -> Any:
        self._widen(distance if isinstance(distance, int) else 0)
        return value << distance

    def sized(self, numbers: range) -> range:
        self._spend(max(0, (numbers.stop - numbers.start) // numbers.step))
        return numbers

    def _widen(self, bits: int) -> None:
        if bits > _WIDEST and not self._listener:
            self._spend(self._allowed + 1)

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > self._allowed:
            raise Abandoned("time_limit", "")


def is_misuse(error: BaseException) -> bool:
    return isinstance(error, _MISUSE) and not is_the_projects(error)


def is_the_projects(error: BaseException) -> bool:
    """Whether a `raise` in the project made it, and so worded it."""
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if last is None or not last.tb_frame.f_code.co_filename.startswith(PROJECT):
        return False
    return dis.opname[last.tb_frame.f_code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
