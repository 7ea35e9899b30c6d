"""The pieces that one decompiler knows."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import msgspec

from codeferry.agents.seq2seq.pieces import APART, BLANKS, END, MASK, PAD, STATEMENT, UNKNOWN

FILE = "vocabulary.json"
# Every vocabulary begins with these, so their numbers are the same in all.
RESERVED = (PAD, END, MASK, APART, STATEMENT, UNKNOWN, *BLANKS)


@dataclass(frozen=True)
class Vocabulary:
    """`common` has the names that are spelled out in place of a blank."""

    pieces: tuple[str, ...]
    common: frozenset[str]

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {piece: number for number, piece in enumerate(self.pieces)}

    def encode(self, pieces: Iterable[str]) -> list[int]:
        return [self.numbers.get(piece, self.numbers[UNKNOWN]) for piece in pieces]

    def save(self, folder: Path) -> None:
        (folder / FILE).write_bytes(msgspec.json.encode(self, order="sorted"))


def load_vocabulary(folder: Path) -> Vocabulary:
    return msgspec.json.decode((folder / FILE).read_bytes(), type=Vocabulary)
