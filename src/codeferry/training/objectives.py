"""The paper's three tasks, each as what the network is given and what it should answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from random import Random

from codeferry.agents.seq2seq.pieces import APART, BLANKS, END, IN_BAG, MASK, STATEMENT
from codeferry.agents.seq2seq.vocabulary import RESERVED, Vocabulary
from codeferry.training.corpus import Example
from codeferry.training.presets import Objective

IGNORED = -100
MASKED = 0.15
_END, _MASK, _APART, _STATEMENT, _FIRST_BLANK = map(RESERVED.index, (END, MASK, APART, STATEMENT, BLANKS[0]))


@dataclass(frozen=True)
class Noise:
    """The share of pieces that are masked and dropped, outside bags and in them, and of statements moved."""

    masks: tuple[float, float]
    drops: tuple[float, float]
    moves: float = 0.0


DENOISING = Noise(masks=(0.3, 0.5), drops=(0.3, 0.5), moves=0.2)
# Languages distil a little differently, most of all in their libraries' names.
GENERATION = Noise(masks=(0.005, 0.05), drops=(0.002, 0.05))


@dataclass(frozen=True)
class Exercise:
    """Without a `prompt` for the decoder, the `answer` is for the encoder, piece by piece."""

    given: list[int]
    answer: list[int]
    prompt: list[int] | None = None


class Exercises:
    def __init__(self, vocabulary: Vocabulary, random: Random) -> None:
        self._random = random
        self._in_bag = [piece.startswith(IN_BAG) for piece in vocabulary.pieces]

    def of(self, objective: Objective, example: Example) -> Exercise:
        source, target = self._with_other_blanks(example)
        both = [*target, _APART, *source]
        if objective == "mlm":
            chosen = [each != _APART and self._random.random() < MASKED for each in both]
            chosen[self._random.randrange(len(target))] = True
            given = [_MASK if hide else each for each, hide in zip(both, chosen, strict=True)]
            return Exercise(
                given, [each if hide else IGNORED for each, hide in zip(both, chosen, strict=True)]
            )
        if objective == "dae":
            given, answer = [*self.spoilt(target, DENOISING), _APART, *self.spoilt(source, DENOISING)], both
        else:
            given, answer = self.spoilt(source, GENERATION), target
        return Exercise([*given, _END], [*answer, _END], [example.language, *answer])

    def spoilt(self, pieces: Sequence[int], noise: Noise) -> list[int]:
        """The words of each bag are shuffled too. The marks of statements stay."""
        chance, kept = self._random.random, []
        for in_bag, run in groupby(self._moved(pieces, noise.moves), self._in_bag.__getitem__):
            words = list(run)
            if in_bag:
                self._random.shuffle(words)
            for piece in words:
                if piece == _STATEMENT:
                    kept.append(piece)
                elif chance() >= noise.drops[in_bag]:
                    kept.append(_MASK if chance() < noise.masks[in_bag] else piece)
        return kept

    def _moved(self, pieces: Sequence[int], share: float) -> Sequence[int]:
        if not share:
            return pieces
        starts = [0, *(place for place, piece in enumerate(pieces) if place and piece == _STATEMENT)]
        statements = [pieces[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
        places = [place for place in range(len(statements)) if self._random.random() < share]
        moved = dict(zip(places, self._random.sample(places, len(places)), strict=True))
        return [piece for place in range(len(statements)) for piece in statements[moved.get(place, place)]]

    def _with_other_blanks(self, example: Example) -> tuple[list[int], list[int]]:
        """A blank's number then tells nothing, and the last is learnt as well as the first."""
        blanks = range(_FIRST_BLANK, _FIRST_BLANK + len(BLANKS))
        other = dict(zip(blanks, self._random.sample(blanks, len(blanks)), strict=True))
        source, target = (
            [other.get(each, each) for each in side] for side in (example.source, example.target)
        )
        return source, target
