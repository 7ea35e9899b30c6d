"""The search for one function's cases."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Protocol

from msgspec.structs import replace

from codeferry.pivot.declarations import Function
from codeferry.records.cases import MOST_WORK, Case, Script
from codeferry.records.values import Constant
from codeferry.verification.generation.composer import Composer, NoObjectError, Stock
from codeferry.verification.generation.mutation import mutated
from codeferry.verification.generation.scalars import Scalars
from codeferry.verification.generation.vocabulary import Vocabulary
from codeferry.verification.oracle import Flaw
from codeferry.verification.scripts import key, route

_HEAVY_BATCH = 6
_MORE_WORK = 20
_LAST_CHANCES = 2


class Source(Protocol):
    """Where a search gets its scripts. Either call may raise `NoObjectError`."""

    def fresh(self, scalars: Scalars) -> Script: ...

    def varied(self, script: Script, scalars: Scalars) -> Script: ...


@dataclass(frozen=True)
class Calls:
    """Scripts that end in a call of one function."""

    function: Function
    stock: Stock
    snapshots: bool

    def fresh(self, scalars: Scalars) -> Script:
        composer = Composer(self.stock, scalars, snapshots=self.snapshots and scalars.chance(0.6))
        composer.exercise(self.function)
        return composer.script

    def varied(self, script: Script, scalars: Scalars) -> Script:
        return mutated(script, self.stock, scalars)


@dataclass(frozen=True)
class CallsOfConstant(Calls):
    """Scripts that call the lambda in a static field, through the method of its interface."""

    field: str

    def fresh(self, scalars: Scalars) -> Script:
        composer = Composer(self.stock, scalars, snapshots=False)
        composer.call(self.function, Constant(self.field))
        return composer.script

    def varied(self, script: Script, scalars: Scalars) -> Script:
        return self.fresh(scalars)


@dataclass
class Search:
    """`goals` are the functions whose branches it is after. It tries `least` scripts, and keeps `quota`."""

    function: Function
    source: Source
    vocabulary: Vocabulary
    random: Random
    goals: list[str]
    least: int
    quota: int
    cases: list[Case] = field(default_factory=list)
    corpus: list[Case] = field(default_factory=list)
    swept: list[Case] = field(default_factory=list)
    flaws: Counter[Flaw] = field(default_factory=Counter)
    undefined: str = ""  # what the first undefined behaviour was
    tried: int = 0
    last_find: int = 0
    work_factor: int = 1
    _last_chances: int = _LAST_CHANCES
    _keys: set[bytes] = field(default_factory=set)
    _paths: set[tuple[str, tuple[int, ...]]] = field(default_factory=set)
    _routes: set[Hashable] = field(default_factory=set)
    _branches: set[tuple[str, int]] = field(default_factory=set)

    def propose(self, count: int, texts: Sequence[str]) -> list[Script]:
        """`texts` are inputs that took its callees somewhere new."""
        self._allow_more_work_if_needed()
        scripts = []
        for _ in range(count):
            self.tried += 1
            scalars = Scalars(self.random, self.vocabulary)
            if texts and scalars.chance(0.4):
                scalars.remember([scalars.pick(texts)])
            try:
                if self.corpus and scalars.chance(0.45):
                    recent = self.corpus[-4:] if scalars.chance(0.5) else self.corpus
                    scripts.append(self.source.varied(scalars.pick(recent).script, scalars))
                else:
                    scripts.append(self.source.fresh(scalars))
            except NoObjectError:
                continue
        if self.work_factor > 1:
            scripts = sorted(scripts, key=lambda script: len(key(script)))[: _HEAVY_BATCH * 2 : 2]
        return self.new_among(scripts)

    def new_among(self, scripts: Iterable[Script]) -> list[Script]:
        fresh = []
        for script in scripts:
            if (identity := key(script)) not in self._keys:
                self._keys.add(identity)
                needs_more = self.work_factor > 1 and script.work < MOST_WORK
                fresh.append(
                    replace(script, work=min(script.work * self.work_factor, MOST_WORK))
                    if needs_more
                    else script
                )
        if self.work_factor == _MORE_WORK**2 and not self.cases:  # most likely, it never ends
            fresh = fresh[: self._last_chances]
            self._last_chances -= len(fresh)
        return fresh

    def answered(self, scripts: Iterable[Script]) -> list[Case]:
        """The sound cases that it has for some scripts."""
        wanted = set(map(key, scripts))
        return [case for case in self.cases if key(case.script) in wanted]

    def absorb(self, case: Case) -> None:
        """Keeps a sound case, and breeds from it if it went somewhere new."""
        self.cases.append(case)
        paths = case.expected.trace.branches.items() if case.expected.trace else ()
        unseen = [path for path in paths if path not in self._paths]
        self._paths.update(unseen)
        branches = {(function, branch) for function, taken in unseen for branch in taken} - self._branches
        self._branches |= branches
        if (own := route(case, self.function.id)) not in self._routes or branches:
            self._routes.add(own)
            self.corpus.append(case)

    def _allow_more_work_if_needed(self) -> None:
        """Some functions fill a large table whatever their input."""
        if not self.cases and self.flaws[Flaw.EXHAUSTED] and self.work_factor < _MORE_WORK**2:
            self.work_factor *= _MORE_WORK
            self._keys.clear()
