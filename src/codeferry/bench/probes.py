"""CoDist's appendix A: which parts of code an encoder needs in order to know it again."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

import numpy as np

from codeferry.bench.metrics import bleu, keywords_in
from codeferry.bench.plots import plot_similarities
from codeferry.bench.scores import Scores, unranked
from codeferry.bench.twins import Twins
from codeferry.distillation.functions import distil
from codeferry.distillation.lexing import declared_in, tokens_of
from codeferry.retrieval.selectors.vectors import Embed, Vectors, unit_length

_WORD = re.compile(r"\w+")


def _shuffled(language: str, code: str, random: Random) -> str:
    statements = re.split(r"(?<=[;{}\n])", code)
    return "".join(random.sample(statements, len(statements)))


def _without_keywords(language: str, code: str, random: Random) -> str:
    keywords = keywords_in(language, code)
    return _WORD.sub(lambda word: "" if word[0] in keywords else word[0], code)


def _without_symbols(language: str, code: str, random: Random) -> str:
    return re.sub(r"[()\[\]{},.;]", " ", code)


def _obfuscated(language: str, code: str, random: Random) -> str:
    aliases: dict[str, str] = {}
    for number, function in enumerate(distil(language, code)):
        variables = (function.spellings.get(bag, bag) for bag in declared_in(tokens_of(function.text))[1:])
        aliases |= {name: f"VAR_{place}" for place, name in enumerate(variables)} | {
            function.name: f"FUNC_{number}"
        }
    return _WORD.sub(lambda word: aliases.get(word[0], word[0]), code)


NOISES: dict[str, Callable[[str, str, Random], str]] = {
    "no noise": lambda language, code, random: code,
    "shuffled": _shuffled,
    "no keywords": _without_keywords,
    "no symbols": _without_symbols,
    "obfuscated": _obfuscated,
}


def probe(twins: Twins, language: str, embed: Embed, seed: int, folder: Path) -> Iterator[Scores]:
    """Each function in `language` is a query. The right answers are its twins in the other languages."""
    random, queries = Random(seed), twins[language]
    others = [(each, code) for each, codes in twins.items() if each != language for code in codes]
    right = np.arange(len(queries))[:, None] == np.arange(len(others)) % len(queries)
    asked, found = unit_length(embed(queries)), dict[str, Vectors]()
    for name, spoil in NOISES.items():
        candidates = [spoil(each, code, random) for each, code in others]
        found[name] = unit_length(embed(candidates))
        order = np.argsort(-(asked @ found[name].T), axis=1, kind="stable")
        hits = np.take_along_axis(right, order, axis=1)
        precisions = hits.cumsum(axis=1) / np.arange(1, len(others) + 1)
        figures = {
            "BLEU@1": bleu(
                [(candidates[first], query) for first, query in zip(order[:, 0], queries, strict=True)]
            ),
            "P@10": 100 * hits[:, :10].any(axis=1).mean(),
            "MAP": 100 * precisions[hits].mean(),
            "MRR": 100 * (1 / (hits.argmax(axis=1) + 1)).mean(),
        }
        yield unranked(name, len(queries), figures)
    hidden = unit_length(embed([_obfuscated(language, code, random) for code in queries]))
    panels = {
        "no noise": asked @ found["no noise"].T,
        "candidates obfuscated": asked @ found["obfuscated"].T,
        "both obfuscated": hidden @ found["obfuscated"].T,
    }
    plot_similarities({name: (each[right], each[~right]) for name, each in panels.items()}, folder)
