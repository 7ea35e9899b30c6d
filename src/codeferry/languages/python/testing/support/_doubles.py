"""Test doubles, on top of `unittest.mock`.

`stub` and `verify` give a stand-in for a double. A call on the stand-in is not made, but described:

    stub(stock, returning(3)).count("pens")
    verify(stock, times(2)).count(ANY)
"""

import copy
import inspect
import itertools
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from types import FunctionType, GetSetDescriptorType, MethodDescriptorType, WrapperDescriptorType
from typing import Any, TypeAlias, TypeVar, cast
from unittest import mock

T = TypeVar("T")

_OPERATORS = ("__call__", "__contains__", "__delitem__", "__getitem__", "__iter__", "__len__", "__setitem__")
_EMPTY_RESULTS: dict[str, Callable[[], object]] = {
    **{kind.__name__: kind for kind in (bool, dict, float, int, list, set)},
    **dict.fromkeys(("Collection", "Iterable", "Sequence"), list),
    "__len__": int,
    "__contains__": bool,
    "__iter__": lambda: iter(()),
}
_clock = itertools.count()


@dataclass
class Call:
    name: str
    arguments: tuple[Any, ...]
    real: Callable[..., Any] | None = field(default=None, repr=False)
    moment: int = field(default_factory=lambda: next(_clock), repr=False)
    verified: bool = field(default=False, repr=False)

    def is_described_by(self, wanted: "Call") -> bool:
        return self.name == wanted.name and wanted.arguments == self.arguments


Answer: TypeAlias = Callable[[Call], Any]


class Matching:
    """An argument that equals whatever a predicate accepts."""

    def __init__(self, accepts: Callable[[Any], object]) -> None:
        self._accepts = accepts

    def __eq__(self, other: object) -> bool:
        return bool(self._accepts(other))

    __hash__ = object.__hash__


class Captor(Matching):
    """An argument that equals anything, and keeps the values of the calls that are found."""

    def __init__(self) -> None:
        super().__init__(lambda _: True)
        self.values: list[Any] = []


@dataclass
class _Record:
    calls: list[Call] = field(default_factory=list)
    stubs: list[tuple[Call, list[Answer]]] = field(default_factory=list)

    def answer(self, name: str, real: Callable[..., Any] | None, default: Answer, *arguments: Any) -> Any:
        self.calls.append(call := Call(name, arguments, real))
        for wanted, answers in reversed(self.stubs):
            if call.is_described_by(wanted):
                _capture(wanted, call)
                return (answers.pop(0) if len(answers) > 1 else answers[0])(call)
        return default(call)


class _StandIn:
    def __init__(self, describe: Callable[[Call], None]) -> None:
        self._describe = describe

    def __getattr__(self, name: str) -> Any:
        return partial(_described, name, self)


def _described(name: str, stand_in: _StandIn, *arguments: Any) -> Any:
    stand_in._describe(Call(name, arguments))
    return _EMPTY_RESULTS[name]() if name in _EMPTY_RESULTS else None


def _with_operators(base: type, method: Callable[[str], Any], names: tuple[str, ...]) -> Any:
    return type(base.__name__, (base,), {name: method(name) for name in names})


def _stand_in(describe: Callable[[Call], None]) -> Any:
    return _with_operators(
        _StandIn, lambda name: lambda self, *rest: _described(name, self, *rest), _OPERATORS
    )(describe)


def _double(kind: Any, original: Any = None) -> Any:
    """An instance of a subclass in which each method is a `Mock`."""
    record = _Record()
    subclass = type(kind)(kind.__name__, (kind,), {"_record": record})
    subclass.__abstractmethods__ = frozenset()
    double = subclass.__new__(subclass)
    receiver = double if original is None or _keeps_state_in_attributes(kind) else original
    for name in (name for name in dir(kind) if name in _OPERATORS or not name.startswith("__")):
        member = inspect.getattr_static(kind, name)
        if isinstance(member, FunctionType | MethodDescriptorType | WrapperDescriptorType):
            default = partial(_empty_result, member) if original is None else call_real
            answer = partial(record.answer, name, partial(member, receiver), default)
            setattr(subclass, name, mock.Mock(name=name, side_effect=answer))
        elif isinstance(member, GetSetDescriptorType) and receiver is original:
            setattr(subclass, name, property(partial(lambda name, _: getattr(original, name), name)))
    return double


def _keeps_state_in_attributes(kind: Any) -> bool:
    return kind.__new__ is object.__new__


def _empty_result(method: Callable[..., Any], call: Call) -> Any:
    hint = str(getattr(method, "__annotations__", {}).get("return", call.name))
    make = _EMPTY_RESULTS.get(hint.partition("[")[0])
    return make() if make else None


def mock_of(kind: type[T]) -> T:
    """Until they are stubbed, its methods give zero, false, an empty collection or None."""
    double = _double(getattr(kind, "__origin__", kind))
    for name in ("__eq__", "__hash__", "__repr__", "__str__"):
        setattr(type(double), name, getattr(object, name))
    return cast(T, double)


def spy_on(original: T) -> T:
    """A copy that records its calls. One of a built-in class passes them to the original."""
    double = _double(type(original), original)
    vars(double).update(copy.copy(getattr(original, "__dict__", {})))
    return cast(T, double)


def returning(value: object) -> Answer:
    return lambda _: value


def raising(error: BaseException | type[BaseException]) -> Answer:
    def answer(_: Call) -> None:
        raise error.__new__(error) if isinstance(error, type) else error

    return answer


def call_real(call: Call) -> Any:
    assert call.real
    return call.real(*call.arguments)


def stub(double: T, *answers: Answer) -> T:
    """The answers are given in turn, and the last from then on."""
    return cast(T, _stand_in(lambda wanted: _record(double).stubs.append((wanted, list(answers)))))


def times(count: int) -> range:
    return range(count, count + 1)


def at_least(count: int) -> range:
    return range(count, sys.maxsize)


def at_most(count: int) -> range:
    return range(count + 1)


ONCE = times(1)


def verify(double: T, how_often: range = ONCE) -> T:
    def check(wanted: Call) -> None:
        calls = _record(double).calls
        _accept(wanted, [call for call in calls if call.is_described_by(wanted)], how_often, calls)

    return cast(T, _stand_in(check))


def verify_no_more(*doubles: object) -> None:
    unverified = [call for call in _calls(doubles) if not call.verified]
    assert not unverified, f"no more calls were expected: {unverified}"


def verify_unused(*doubles: object) -> None:
    assert not _calls(doubles), f"no calls were expected: {_calls(doubles)}"


def reset_mocks(*doubles: object) -> None:
    for record in map(_record, doubles):
        record.calls.clear()
        record.stubs.clear()


class InOrder:
    """Verifies calls, each of which must come after the one verified before."""

    def __init__(self, *doubles: object) -> None:
        self._doubles = doubles
        self._moment = -1

    def verify(self, double: T, how_often: range = ONCE) -> T:
        def check(wanted: Call) -> None:
            later = self._later(self._doubles)
            found = [call for call in self._later((double,)) if call.is_described_by(wanted)]
            # The first unbroken run of such calls counts, if it has the right length.
            start = later.index(found[0]) if found else 0
            run = list(itertools.takewhile(found.__contains__, later[start:]))
            found = run if len(how_often) == 1 and len(run) in how_often else found
            _accept(wanted, found, how_often, later)
            self._moment = found[-1].moment if found else self._moment

        return cast(T, _stand_in(check))

    def verify_no_more(self) -> None:
        assert not self._later(self._doubles), f"no more calls were expected: {self._later(self._doubles)}"

    def _later(self, doubles: tuple[object, ...]) -> list[Call]:
        return [call for call in _calls(doubles) if call.moment > self._moment]


def _record(double: Any) -> _Record:
    return cast(_Record, double._record)


def _calls(doubles: tuple[object, ...]) -> list[Call]:
    return sorted(
        (call for double in doubles for call in _record(double).calls), key=lambda call: call.moment
    )


def _accept(wanted: Call, found: list[Call], how_often: range, among: list[Call]) -> None:
    assert len(found) in how_often, f"{wanted} was made {len(found)} times among {among}"
    for call in found:
        call.verified = True
        _capture(wanted, call)


def _capture(wanted: Call, call: Call) -> None:
    for described, actual in zip(wanted.arguments, call.arguments, strict=True):
        if isinstance(described, Captor):
            described.values.append(actual)
