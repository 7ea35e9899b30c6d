"""Puts each boundary and each trap, in turn, into scripts that run well. Chance would miss some."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from codeferry.pivot import types
from codeferry.pivot.declarations import Function
from codeferry.pivot.types import Float, Int
from codeferry.records.cases import Script
from codeferry.records.values import Char, Real, Sized, Value
from codeferry.verification.generation import traps
from codeferry.verification.generation.mutation import Slot, slots
from codeferry.verification.generation.scalars import fitted
from codeferry.verification.generation.vocabulary import Vocabulary
from codeferry.verification.values import real

_MOST_CONSTANTS = 8
_TYPE_CLASSES: dict[type, type] = {int: Int, Sized: Int, Real: Float, Char: types.Char, str: types.Text}


@dataclass(frozen=True)
class Sweep:
    """`operands` are the classes of type that a function computes with, and so the ones worth sweeping."""

    constants: Vocabulary
    operands: Collection[type]
    examines_text: bool
    places: int

    def scripts(
        self, bases: Sequence[Script], function_named: Callable[[str], Function | None], random: Random
    ) -> Iterator[Script]:
        """Sweeps the first few arguments, from the last call back. A sequence is swept in one item."""
        by_argument: dict[tuple[str, int], list[tuple[Script, Slot]]] = {}
        for base in bases:
            for slot in slots(base, function_named):
                if _TYPE_CLASSES.get(type(slot.value)) in self.operands:
                    by_argument.setdefault((base.steps[slot.step].function, slot.path[0]), []).append(
                        (base, slot)
                    )
        if self.examines_text and bases:
            yield from _in_all_texts(bases[0], list(slots(bases[0], function_named)))
        for options in list(by_argument.values())[: self.places]:
            first = options[0][1]
            alike = [option for option in options if type(option[1].value) is type(first.value)]
            for make in _makers(first, self.constants, random, examines_text=self.examines_text):
                base, slot = random.choice(alike)
                yield slot.filled(base, make(slot.value))


def _in_all_texts(base: Script, places: Sequence[Slot]) -> Iterator[Script]:
    """Some differences show only when two texts have the awkward character in common."""
    texts = [slot for slot in places if isinstance(slot.value, str)]
    for character in traps.DISPUTED_CHARACTERS if len(texts) > 1 else ():
        script = base
        for slot in texts:
            script = slot.filled(script, _within(character)(slot.value))
        yield script


def _makers(
    slot: Slot, constants: Vocabulary, random: Random, *, examines_text: bool
) -> list[Callable[[Value], Value]]:
    """Each gives the value to try in place of the one that is there."""
    if isinstance(slot.value, str):
        mined = list(dict.fromkeys((*constants.words, *constants.characters)))[: 4 * _MOST_CONSTANTS]
        awkward = _text_traps(random) if examines_text else [_around("\u2003"), _within("\U0001f600")]
        return [*map(_always, ("", *mined)), *awkward]
    return [_always(each) for each in _boundaries(slot, constants)]


def _boundaries(slot: Slot, constants: Vocabulary) -> list[Value]:
    match slot.value:
        case Sized(_, bits):
            return [Sized(each, bits) for each in _integers(Int(bits or None), constants)]
        case Real(_, bits):
            mined = (*constants.floats, *constants.integers)[:_MOST_CONSTANTS]
            return [real(traps.rounded(each, Float(bits)), bits) for each in (*traps.FLOATS, *mined)]
        case Char():
            disputed = (ord(each) for each in (*traps.DISPUTED_CHARACTERS, *traps.AWKWARD_CHARACTERS, *"0aZ"))
            near = tuple(
                ord(each) + step for each in constants.characters[:_MOST_CONSTANTS] for step in (0, -1, 1)
            )
            return [Char(code) for code in (*disputed, *near) if 0 <= code < 0xD800]
    return list(_integers(slot.type if isinstance(slot.type, Int) else Int(), constants))


def _integers(kind: Int, constants: Vocabulary) -> list[int]:
    mined = (each + step for each in constants.integers[:_MOST_CONSTANTS] for step in (-1, 0, 1))
    return list(dict.fromkeys((*traps.integers(kind), *(fitted(each, kind) for each in mined))))


def _text_traps(random: Random) -> Iterator[Callable[[Value], Value]]:
    for character in traps.DISPUTED_CHARACTERS:
        yield from (_always(character), _around(character), _within(character))
    for character in traps.AWKWARD_CHARACTERS:
        yield random.choice((_around, _within))(character)


def _always(value: Value) -> Callable[[Value], Value]:
    return lambda _: value


def _around(character: str) -> Callable[[Value], Value]:
    return lambda text: f"{character}{text}{character}"


def _within(character: str) -> Callable[[Value], Value]:
    def inserted(value: Value) -> str:
        text = str(value) or "ab"
        return text[: (len(text) + 1) // 2] + character + text[(len(text) + 1) // 2 :]

    return inserted
