"""Numbers, characters and text."""

import string
from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from codeferry.pivot.types import Float, Int
from codeferry.records.values import Value, within
from codeferry.verification.generation import traps
from codeferry.verification.generation.vocabulary import Vocabulary

T = TypeVar("T")

_RANGES = (
    (0, 1), (0, 3), (0, 5), (0, 9), (1, 9), (1, 9), (1, 20), (1, 20), (0, 40), (1, 100), (0, 100),
    (-4, 4), (-20, 20), (-100, 100), (1, 1000), (1, 100_000),
)  # fmt: skip
_SIZES = (0, 1, 1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6, 7, 8, 10, 13)
_ALPHABETS = (
    "ab", "abc", "abcde", "01", string.digits, string.ascii_lowercase, string.ascii_lowercase,
    string.ascii_uppercase, "abcxyzABCXYZ", "aeiouAbcZ019", "abc  ", "ab1 -_.,:=/",
)  # fmt: skip
_WELL_FORMED = ("file:/a/b.txt", "a@b.example", "2001-02-03", "12:34", "1.2.3", "true", "a/b.c", "a,b,,c,")
_REMEMBERED = 40


class Scalars:
    """Draws the scalars of one script. They share a range, a size and an alphabet, so that they meet."""

    def __init__(self, random: Random, vocabulary: Vocabulary) -> None:
        self.random = random
        self.vocabulary = vocabulary
        self.size = self.pick(_SIZES) if random.random() < 0.97 else random.randint(14, 70)
        self.low, self.high = self.pick(_RANGES)
        self._alphabet = self._choose_alphabet()
        self._numbers: list[int] = []
        self._texts: list[str] = []

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.random.random() * len(options))]

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def between(self, low: int, high: int) -> int:
        return low + int(self.random.random() * (high - low + 1)) if high > low else low

    def length(self) -> int:
        return self.size if self.chance(0.7) else self.between(0, self.size + 2)

    def remember(self, values: Iterable[Value]) -> None:
        """Makes later draws likely to repeat what these hold, as a lookup repeats a key."""
        for value in within(values):
            if isinstance(value, str) and len(self._texts) < _REMEMBERED and len(value) < 40:
                self._texts.append(value)
            elif type(value) is int and len(self._numbers) < _REMEMBERED:
                self._numbers.append(value)

    def integer(self, kind: Int) -> int:
        roll = self.random.random()
        if roll < 0.15 and self.vocabulary.integers:
            number = self.pick(self.vocabulary.integers) + self.pick((-1, 0, 0, 1))
        elif 0.15 <= roll < 0.35 and self._numbers:
            number = self.pick(self._numbers) + self.pick((-1, 0, 0, 0, 1))
        elif 0.35 <= roll < 0.38:
            number = self.pick(traps.integers(kind))
        elif 0.42 <= roll < 0.57 and len(self._numbers) > 1:
            one, other = self.random.sample(self._numbers[-4:], 2)
            number = self.pick((one + other, one + other, one - other, abs(one - other), one * other))
        elif 0.38 <= roll < 0.42:
            number = self.pick((self.between(2, 30) ** self.pick((2, 2, 3)), 1 << self.between(1, 12)))
        else:
            number = self.between(self.low, self.high)
        self._numbers.append(number)
        return fitted(number, kind)

    def element(self, kind: Int) -> int:
        """An item of a collection, where one wild value would drown the rest."""
        if self.chance(0.04) and self.vocabulary.integers:
            return fitted(self.pick(self.vocabulary.integers), kind)
        return fitted(self.between(self.low, self.high), kind)

    def floating(self, kind: Float) -> float:
        roll = self.random.random()
        if roll < 0.15 and self.vocabulary.floats:
            number = self.pick(self.vocabulary.floats) + self.pick((0, 0, 0.25, -0.25))
        elif 0.15 <= roll < 0.19:
            number = self.pick(traps.FLOATS)
        elif roll < 0.45:
            number = float(self.integer(Int()))
        elif roll < 0.6:
            number = self.between(self.low * 4, self.high * 4) / 4
        else:
            number = round(self.random.uniform(self.low, self.high), self.pick((1, 2, 6)))
        return traps.rounded(number, kind)

    def character(self) -> str:
        roll = self.random.random()
        if roll < 0.3 and self.vocabulary.characters:
            return self._near(self.pick(self.vocabulary.characters))
        if roll < 0.55 and (text := self.pick(self._texts) if self._texts else "") and max(text) < "\ud800":
            return self.pick(text)
        return self.pick(self._alphabet)

    def text(self) -> str:
        roll = self.random.random()
        if roll < 0.35 and self._texts:
            text = self._echo(self.pick(self._texts))
        elif roll < 0.6 and self.vocabulary.words:
            text = "".join(self._piece() for _ in range(self.pick((1, 1, 1, 2, 2, 3, 4, 6))))
        elif roll < 0.64:
            text = self.pick(traps.NUMERALS if roll < 0.63 else _WELL_FORMED)
        else:
            text = self.word(self.length())
            if roll > 0.95:
                text += self.pick((text, text[::-1], text[-2::-1]))
        self._texts.append(text)
        return text

    def edited(self, text: str) -> str:
        start = self.between(0, len(text))
        stop = min(len(text), start + self.pick((0, 0, 1, 1, 2, 4)))
        match self.between(0, 9):
            case 0:
                return text[:start]
            case 1:
                return text[:start] + text[start:stop][::-1] + text[stop:]
            case 2:
                return text[:start] + text[start:stop] * 2 + text[stop:]
            case 3:
                return text[:start] + text[stop:]
            case 4 | 5:
                return text + self._piece()
        return text[:start] + self._piece() + text[stop:]

    def _echo(self, text: str) -> str:
        match self.between(0, 9):
            case 0 | 1:
                return self.edited(text)
            case 2 | 3:
                return self._mark() + text
            case 6:
                return self._mark() + text + self._mark() + self._piece()
            case 4:
                return "".join(self.random.sample(text, len(text)))
            case 5:
                return text[self.between(0, len(text) // 2) : self.between(len(text) // 2, len(text))]
        return text

    def _mark(self) -> str:
        """Punctuation that the code looks for, as an option's dashes or a pair's equals sign are."""
        marks = [word for word in self.vocabulary.words if len(word) <= 2 and not word.isalnum()]
        return self.pick(marks) if marks and self.chance(0.8) else self._piece()

    def _piece(self) -> str:
        roll = self.random.random()
        if roll < 0.6 and self.vocabulary.words:
            return self.pick(self.vocabulary.words)
        if roll < 0.7 and self._texts:
            return self.pick(self._texts)
        if roll < 0.8:
            return str(self.between(self.low, self.high))
        return self.character() if roll < 0.9 else self.word(self.between(1, 4))

    def word(self, length: int) -> str:
        return "".join(self.random.choices(self._alphabet, k=length))

    def _near(self, character: str) -> str:
        code = ord(character) + self.pick((0, 0, 0, 0, -1, 1))
        return chr(code) if 0 <= code < 0xD800 else character

    def _choose_alphabet(self) -> str:
        mined = self.vocabulary.characters
        if not mined or self.chance(0.5):
            return self.pick(_ALPHABETS)
        chosen = "".join(
            self._near(self.pick(mined)) if self.chance(0.3) else self.pick(mined) for _ in range(6)
        )
        return chosen + self.pick(("", "", "ab", "12"))


def fitted(number: int, kind: Int) -> int:
    low, high = traps.bounds(kind)
    return number if low <= number <= high else (number - low) % (high - low + 1) + low
