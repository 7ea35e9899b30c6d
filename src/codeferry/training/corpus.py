"""From folders of code to examples: each function once, beside its own distilled code."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from codeferry.agents.seq2seq.pieces import UNKNOWN, Sheet, foreign_names, language_piece
from codeferry.agents.seq2seq.vocabulary import RESERVED, Vocabulary
from codeferry.config.settings import Settings
from codeferry.distillation.files import Found, distil_path
from codeferry.records.errors import CannotRunError
from codeferry.training.presets import Recipe

# A name is spelled out if this many functions use it, and such names may take a part of the vocabulary.
LEAST_USES = 10
PIECES_A_NAME = 4


class Example(Struct, frozen=True, array_like=True):
    """All are numbers of pieces."""

    language: int
    source: list[int]
    target: list[int]


class Corpus(Struct, frozen=True):
    """`left_out` counts functions by the reason."""

    vocabulary: Vocabulary
    examples: list[Example]
    left_out: dict[str, int]


def gather(folders: Sequence[Path], unlike: Sequence[Path], recipe: Recipe, settings: Settings) -> Corpus:
    left_out: Counter[str] = Counter()
    avoided = {_shape(each) for each in _functions(unlike, settings)}
    functions = []
    for each in _functions(folders, settings):
        if reason := each.function.problem or (
            avoided and _shape(each) in avoided and "it is like one to avoid"
        ):
            left_out[reason] += 1
        else:
            functions.append(each)
    uses = Counter(name for each in functions for name in sorted(foreign_names(each.function.text)))
    common = frozenset(
        name for name, count in uses.most_common(recipe.pieces // PIECES_A_NAME) if count >= LEAST_USES
    )
    rows = list(_distinct_rows(functions, common, recipe.longest, left_out))
    vocabulary = Vocabulary(_pieces(rows, recipe.pieces), common)
    examples = [
        Example(vocabulary.numbers[language], *map(vocabulary.encode, sides)) for language, *sides in rows
    ]
    known = [each for each in examples if RESERVED.index(UNKNOWN) not in each.target]
    left_out["it has a rare token"] += len(examples) - len(known)
    if not known:
        raise CannotRunError(f"Found no function to train on in {', '.join(map(str, folders))}.")
    return Corpus(vocabulary, known, dict(+left_out))


def _functions(folders: Iterable[Path], settings: Settings) -> Iterator[Found]:
    return (each for folder in folders for each in distil_path(folder, settings))


def _shape(found: Found) -> tuple[str, ...]:
    """The same for functions that differ only in language, names or literals."""
    return tuple(Sheet(found.function.text, (), {}).source)


def _distinct_rows(
    functions: Iterable[Found], common: frozenset[str], longest: int, left_out: Counter[str]
) -> Iterator[tuple[str, list[str], list[str]]]:
    seen = set()
    for each in functions:
        sheet = Sheet(each.function.text, common, each.function.spellings)
        target = sheet.target(each.language, each.function)
        key = (each.language, *target)
        if not sheet.fits or max(len(sheet.source), len(target)) >= longest - 1:
            left_out["it is too long"] += 1
        elif key in seen:
            left_out["it repeats another"] += 1
        else:
            seen.add(key)
            yield language_piece(each.language), sheet.source, target


def _pieces(rows: Sequence[tuple[str, list[str], list[str]]], most: int) -> tuple[str, ...]:
    counts = Counter(piece for _, source, target in rows for piece in sorted({*source, *target}))
    languages = sorted({language for language, _, _ in rows})
    return tuple(dict.fromkeys((*RESERVED, *languages, *(piece for piece, _ in counts.most_common()))))[:most]
