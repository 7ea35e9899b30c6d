"""Making a failing case as small as it can be while it still fails."""

from collections.abc import Collection, Iterator, Mapping
from itertools import islice

from msgspec.structs import replace

from codeferry.records.cases import Script
from codeferry.records.values import (
    Char,
    Entries,
    Instance,
    Items,
    Library,
    Real,
    Sized,
    Value,
    parts,
    within,
)
from codeferry.records.verdicts import Category
from codeferry.verification.oracle import Oracle
from codeferry.verification.replay import Replayer, Trial
from codeferry.verification.scripts import (
    key,
    reached,
    relabelled,
    returns_normally,
    with_inputs,
    without_steps,
)
from codeferry.verification.values import number_of, real, with_parts

_ROUNDS = 12
_TRIES = 48


def shrink(
    failures: Mapping[str, Trial],
    oracle: Oracle,
    replayer: Replayer,
    out_of_bounds: Collection[str],
    hidden: Collection[bytes],
) -> dict[str, Trial]:
    """Shrinks one failure of each function, all in the same batches. Waiting for a hang is too dear.

    No case is shrunk into one of the `hidden` scripts, which could then not be shown.
    """
    best = dict(failures)
    active = [
        each
        for each, trial in best.items()
        if trial.category not in (Category.TIME_LIMIT, Category.MEMORY_LIMIT)
    ]
    for _ in range(_ROUNDS):
        proposals = [
            (each, script)
            for each in active
            for script in _proposals(best[each].case.script)
            if key(script) not in hidden
        ]
        answers = oracle.ask([script for _, script in proposals])
        usable = [
            (function, oracle.finish(answer, function))
            for (function, _), answer in zip(proposals, answers, strict=True)
            if not oracle.flaw(answer)
            and function in reached(answer)
            and (returns_normally(answer) or not returns_normally(best[function].case))
            and all(
                each not in out_of_bounds or each in reached(failures[function].case)
                for each in reached(answer)
            )
        ]
        trials = replayer.run([(best[function].evidence, case) for function, case in usable])
        improved: dict[str, None] = {}
        hanging = {
            function
            for (function, _), trial in zip(usable, trials, strict=True)
            if trial.actual.ending != "finished"
        }
        for (function, _), trial in zip(usable, trials, strict=True):
            current = best[function]
            if (
                trial.difference
                and trial.category is current.category
                and _size(trial.case.script) < _size(current.case.script)
            ):
                best[function], improved[function] = trial, None
        active = [each for each in improved if each not in hanging]
    return best


def _size(script: Script) -> tuple[int, float, bytes]:
    magnitudes = (abs(number_of(value) or 0) for value in within(script.inputs))
    return len(key(script)), sum(each for each in magnitudes if each < 1e300), key(script)


def _proposals(script: Script) -> list[Script]:
    distinct = {key(each): each for each in islice(smaller_scripts(script), _TRIES * 2) if each.steps}
    return list(distinct.values())[:_TRIES]


def smaller_scripts(script: Script) -> Iterator[Script]:
    """Bold cuts come first. Objects' fields stay as they are, since only the original may make those."""
    for index in reversed(range(len(script.steps))):
        yield without_steps(script, {index})
    values = script.inputs
    columns = [_edits(script, values, place) for place in range(len(script.statics), len(values))]
    while columns:
        row = [next(column, None) for column in columns]
        yield from filter(None, row)
        columns = [column for column, proposal in zip(columns, row, strict=True) if proposal]


def _edits(script: Script, values: list[Value], place: int) -> Iterator[Script]:
    before = _length(values[place])
    for smaller in _smaller(values[place]):
        edited = [*values[:place], smaller, *values[place + 1 :]]
        if before and (after := _length(smaller)) is not None and after != before and before in values:
            # A number equal to a length is most likely that length.
            edited = [after if type(each) is int and each == before else each for each in edited]
        yield relabelled(with_inputs(script, edited), script)


def _length(value: Value) -> int | None:
    if isinstance(value, Items):
        return len(value.items)
    return len(value) if isinstance(value, str) else None


def _smaller(value: Value) -> Iterator[Value]:
    match value:
        case bool() | Instance():
            return
        case Items(padding=padding) if padding:
            yield replace(value, padding=0)
        case int():
            yield from _smaller_integers(value)
        case Sized(number, bits):
            yield from (Sized(each, bits) for each in _smaller_integers(number))
        case Real(text, bits):
            exact = float(text)
            rounded = [round(exact), round(exact * 2) / 2] if abs(exact) < 1e6 else []
            yield from (real(each, bits) for each in (0, 1, *rounded) if each != exact)
        case Char(code) if code != ord("a"):
            yield Char(ord("a"))
        case str():
            yield from (value[:start] + value[stop:] for start, stop in _cuts(len(value)))
        case Items(items=items):
            yield from (
                replace(value, items=items[:start] + items[stop:]) for start, stop in _cuts(len(items))
            )
            if value.kind in ("array", "list", "deque"):
                yield from _with_smaller_part(value)
        case Entries(entries=rows):
            yield from (
                replace(value, entries=rows[:start] + rows[stop:]) for start, stop in _cuts(len(rows))
            )
        case Library(kind="builder" | "text_reader" | "optional"):
            yield from _with_smaller_part(value)


def _with_smaller_part(value: Value) -> Iterator[Value]:
    held = list(parts(value))
    for place, part in enumerate(held):
        for smaller in islice(_smaller(part), 6 if len(held) < 3 else 2):
            yield with_parts(value, [*held[:place], smaller, *held[place + 1 :]])


def _smaller_integers(number: int) -> Iterator[int]:
    sign = -1 if number < 0 else 1
    size = abs(number)
    closer = (0, 1, 2, size // 16, size // 2, 1 << max(size.bit_length() - 1, 0), size * 3 // 4, size - 1)
    return iter(dict.fromkeys(sign * each for each in closer if 0 <= each < size))


def _cuts(length: int) -> Iterator[tuple[int, int]]:
    """Spans to remove: everything, then halves, and so on down to single items."""
    width = length
    while width:
        yield from ((start, start + width) for start in range(0, length, width))
        width //= 2
