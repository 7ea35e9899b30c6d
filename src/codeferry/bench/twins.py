"""Whether distilling makes a function look like its twin in another language."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise, permutations
from statistics import fmean
from typing import TypeAlias

from codeferry.bench.metrics import words
from codeferry.bench.scores import Scores, unranked
from codeferry.distillation.functions import distil
from codeferry.distillation.lexing import Token, declared_in, tokens_of

# By language, the same functions in the same order.
Twins: TypeAlias = Mapping[str, Sequence[str]]
_Grams: TypeAlias = set[object]
HIDDEN = "<name>"


def compare_twins(twins: Twins) -> Iterator[Scores]:
    """Functions' names are hidden. A twin counts as found only if it is nearer than every other function."""
    for title, tokens in (("raw tokens", _raw_tokens), ("distilled", _distilled_tokens)):
        grams = {
            language: [_grams(tokens, language, code) for code in codes] for language, codes in twins.items()
        }
        pairs = {
            f"{one} to {other}": _matched(grams[one], grams[other]) for one, other in permutations(twins, 2)
        }
        figures = {
            "twin is nearest": fmean(found for found, _ in pairs.values()),
            "Jaccard": fmean(shared for _, shared in pairs.values()),
        }
        figures |= {f"twin is nearest, {name}": found for name, (found, _) in pairs.items()}
        figures |= {f"Jaccard, {name}": shared for name, (_, shared) in pairs.items()}
        yield unranked(title, len(next(iter(twins.values()))), figures)


def _matched(queries: Sequence[_Grams], candidates: Sequence[_Grams]) -> tuple[float, float]:
    """The percentage of queries that find their twin, and of tokens and token pairs that twins share."""
    found, shared = [], []
    for place, query in enumerate(queries):
        likeness = [len(query & each) / max(len(query | each), 1) for each in candidates]
        shared.append(likeness.pop(place))
        found.append(shared[-1] > max(likeness, default=0))
    return 100 * fmean(found), 100 * fmean(shared)


def _grams(tokens_in: Callable[[str, str], list[str]], language: str, code: str) -> _Grams:
    tokens = tokens_in(language, code)
    return {*tokens, *pairwise(tokens)}


def _raw_tokens(language: str, code: str) -> list[str]:
    names = {each.name for each in distil(language, code)}
    return [HIDDEN if word in names else word for word in words(code)]


def _distilled_tokens(language: str, code: str) -> list[str]:
    functions = [tokens_of(each.text) for each in distil(language, code)]
    names = {Token("name", name) for each in functions for name in declared_in(each)[:1]}
    tokens = (token for each in functions for token in each)
    return [word for token in tokens for word in ([HIDDEN] if token in names else token.text.split())]
