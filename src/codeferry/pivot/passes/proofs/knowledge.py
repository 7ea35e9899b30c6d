"""What is known at one point of a function: ranges of terms, differences between them, and marks."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from math import inf

from codeferry.pivot.facts import Facts
from codeferry.pivot.passes.footprints import overlap
from codeferry.pivot.passes.proofs.intervals import EVERYTHING, Interval
from codeferry.pivot.passes.proofs.terms import Term

# Any other mark is a type that the value was seen to have.
NOT_NULL = "not null"
NON_ZERO = "non-zero"

_USEFUL_GAP = 2**16
_LOW_THRESHOLDS = (1, 0, -1, -inf)


@dataclass(frozen=True, slots=True)
class Value:
    """It is at most `term + offset` for each item of `ceilings`, and at least that for each of `floors`."""

    range: Interval = EVERYTHING
    ceilings: Mapping[Term, float] = field(default_factory=dict)
    floors: Mapping[Term, float] = field(default_factory=dict)
    marks: frozenset[Hashable] = frozenset()
    length: "Value | None" = None

    def __or__(self, other: "Value") -> "Value":
        return Value(
            self.range | other.range,
            {
                term: max(gap, other.ceilings[term])
                for term, gap in self.ceilings.items()
                if term in other.ceilings
            },
            {term: min(gap, other.floors[term]) for term, gap in self.floors.items() if term in other.floors},
            self.marks & other.marks,
        )

    def __and__(self, other: "Value") -> "Value":
        both = self.range & other.range
        return Value(
            self.range if both.empty else both,
            {
                **other.ceilings,
                **{t: min(gap, other.ceilings.get(t, inf)) for t, gap in self.ceilings.items()},
            },
            {**other.floors, **{t: max(gap, other.floors.get(t, -inf)) for t, gap in self.floors.items()}},
            self.marks | other.marks,
            self.length or other.length,
        )

    def shifted(self, by: Interval) -> "Value":
        return Value(
            self.range + by,
            {term: gap + by.high for term, gap in self.ceilings.items() if by.high <= _USEFUL_GAP},
            {term: gap + by.low for term, gap in self.floors.items() if by.low >= -_USEFUL_GAP},
        )

    def excess(self, other: "Value") -> float:
        """The most by which this can exceed the other."""
        gaps = (gap - other.floors[term] for term, gap in self.ceilings.items() if term in other.floors)
        return min(self.range.high - other.range.low, min(gaps, default=inf))

    def without(self, written: frozenset[str]) -> "Value":
        """What still holds once some places have been written."""
        if not written:
            return self
        return Value(
            self.range,
            {term: gap for term, gap in self.ceilings.items() if not overlap(written, term.reads)},
            {term: gap for term, gap in self.floors.items() if not overlap(written, term.reads)},
            self.marks,
            self.length and self.length.without(written),
        )

    @property
    def facts(self) -> Facts:
        low, high = (self.range.low, self.range.high) if self.range.finite else (None, None)
        return Facts(low, high, NON_ZERO in self.marks or 0 not in self.range, NOT_NULL in self.marks)


@dataclass
class Knowledge:
    """`gaps[a, b]` is the most by which `a` can exceed `b`."""

    ranges: dict[Term, Interval] = field(default_factory=dict)
    gaps: dict[tuple[Term, Term], float] = field(default_factory=dict)
    marks: dict[Term, frozenset[Hashable]] = field(default_factory=dict)
    reachable: bool = True

    def copy(self) -> "Knowledge":
        return replace(self, ranges=dict(self.ranges), gaps=dict(self.gaps), marks=dict(self.marks))

    def range(self, term: Term) -> Interval:
        return self.ranges.get(term, term.limits)

    def read(self, term: Term) -> Value:
        ceilings: dict[Term, float] = {term: 0}
        floors: dict[Term, float] = {term: 0}
        for (first, second), gap in self.gaps.items():
            if first == term:
                ceilings[second] = gap
            elif second == term:
                floors[first] = -gap
        low = max(self.range(other).low + gap for other, gap in floors.items())
        high = min(self.range(other).high + gap for other, gap in ceilings.items())
        known = Interval(low, high) if low <= high else self.range(term)
        return Value(known, ceilings, floors, self.marks.get(term, frozenset()))

    def learn(self, term: Term, value: Value) -> None:
        self.narrow(term, value.range)
        self.mark(term, *value.marks)
        for other, gap in value.ceilings.items():
            self._limit_gap(term, other, gap)
        for other, gap in value.floors.items():
            self._limit_gap(other, term, -gap)

    def order(self, lesser: Value, greater: Value, gap: int) -> None:
        """Learns that `lesser <= greater + gap`."""
        if greater.excess(lesser) < -gap:
            self._give_up()
        for term, offset in lesser.floors.items():
            self.narrow(term, Interval(high=greater.range.high + gap - offset))
            for other, other_offset in greater.ceilings.items():
                self._limit_gap(term, other, other_offset + gap - offset)
        for term, offset in greater.ceilings.items():
            self.narrow(term, Interval(lesser.range.low - gap - offset))

    def narrow(self, term: Term, to: Interval) -> None:
        narrowed = self.range(term) & to
        if narrowed.empty:
            self._give_up()
        elif narrowed != term.limits:
            self.ranges[term] = narrowed

    def mark(self, term: Term, *marks: Hashable) -> None:
        if marks:
            self.marks[term] = self.marks.get(term, frozenset()).union(marks)

    def forget(self, written: frozenset[str]) -> None:
        if not written:
            return
        terms = {*self.ranges, *self.marks, *(term for pair in self.gaps for term in pair)}
        if stale := {term for term in terms if overlap(written, term.reads)}:
            self.ranges = {term: known for term, known in self.ranges.items() if term not in stale}
            self.marks = {term: known for term, known in self.marks.items() if term not in stale}
            self.gaps = {pair: gap for pair, gap in self.gaps.items() if stale.isdisjoint(pair)}

    def implies(self, other: "Knowledge") -> bool:
        return not self.reachable or (
            other.reachable
            and all(self.range(term) <= known for term, known in other.ranges.items())
            and all(self._gap(*pair) <= gap for pair, gap in other.gaps.items())
            and all(marks <= self.marks.get(term, frozenset()) for term, marks in other.marks.items())
        )

    def widened(self, later: "Knowledge") -> "Knowledge":
        """What holds of both, with whatever moved let go, so that going round a loop comes to an end."""
        ranges = {}
        for term, known in self.ranges.items():
            moved = later.range(term)
            low = known.low if moved.low >= known.low else max(t for t in _LOW_THRESHOLDS if t <= moved.low)
            ranges[term] = Interval(low, known.high if moved.high <= known.high else inf) & term.limits
        gaps = {pair: gap for pair, gap in self.gaps.items() if later._gap(*pair) <= gap}
        return replace(join((self, later)), ranges=ranges, gaps=gaps)

    def _gap(self, first: Term, second: Term) -> float:
        return min(self.gaps.get((first, second), inf), self.range(first).high - self.range(second).low)

    def _limit_gap(self, first: Term, second: Term, gap: float) -> None:
        if (
            first != second
            and first.limits.finite
            and abs(gap) <= _USEFUL_GAP
            and gap < self.gaps.get((first, second), inf)
        ):
            self.gaps[first, second] = gap

    def _give_up(self) -> None:
        """Code that cannot be reached is still written out, and must rest on nothing."""
        self.ranges, self.gaps, self.marks, self.reachable = {}, {}, {}, False


def join(alternatives: Iterable[Knowledge]) -> Knowledge:
    """What holds whichever way control came."""
    reached = [each for each in alternatives if each.reachable]
    if len(reached) < 2:
        return reached[0].copy() if reached else Knowledge(reachable=False)
    first, *others = reached
    joined = first.copy()
    for other in others:
        gaps = {pair: max(joined._gap(*pair), other._gap(*pair)) for pair in joined.gaps | other.gaps}
        joined = Knowledge(
            {
                term: known | other.ranges[term]
                for term, known in joined.ranges.items()
                if term in other.ranges
            },
            {pair: gap for pair, gap in gaps.items() if abs(gap) <= _USEFUL_GAP},
            {term: marks & other.marks[term] for term, marks in joined.marks.items() if term in other.marks},
        )
    return joined
