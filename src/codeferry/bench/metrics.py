"""How like its reference an answer is. Each score is from 0 to 100."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import TypeAlias

from rapidfuzz.distance import LCSseq
from sacrebleu.metrics.bleu import BLEU
from tree_sitter import Node

from codeferry.languages.grammars import parse
from codeferry.retrieval.fingerprints import children_first, fingerprints

Pairs: TypeAlias = Sequence[tuple[str, str]]  # an answer, and its reference
KEYWORD = 5
# The fields in which grammars keep what is assigned and what it is given.
_ASSIGNMENTS = (("left", "right"), ("name", "value"), ("declarator", "value"))
_ASSIGNS = re.compile(r"assignment|declarator|^for|_for_")


def words(text: str) -> list[str]:
    return re.findall(r"\w+|[^\w\s]", text)


def exact_match(pairs: Pairs) -> float:
    return 100 * fmean(words(answer) == words(reference) for answer, reference in pairs)


def bleu(pairs: Pairs) -> float:
    answers, references = ([" ".join(words(text)) for text in side] for side in zip(*pairs, strict=True))
    return float(BLEU(tokenize="none", force=True).corpus_score(answers, [references]).score)


def rouge_l(answer: str, reference: str) -> float:
    one, other = words(answer.lower()), words(reference.lower())
    return 200 * LCSseq.similarity(one, other) / max(len(one) + len(other), 1)


def code_bleu_parts(language: str, pairs: Pairs) -> dict[str, float]:
    """With BLEU, the four parts of which CodeBLEU is the mean."""
    return {
        "weighted n-grams": _weighted_ngrams(language, pairs),
        "syntax": _share([[_inner_subtrees(language, text) for text in pair] for pair in pairs]),
        "data flow": _share([[_data_flow(language, text) for text in pair] for pair in pairs]),
    }


def _share(pairs: Sequence[Sequence[Counter[object]]]) -> float:
    """Of the references' items, how many their answers have."""
    total = sum(reference.total() for _, reference in pairs)
    return 100 * sum((answer & reference).total() for answer, reference in pairs) / total if total else 100.0


def _weighted_ngrams(language: str, pairs: Pairs) -> float:
    """The geometric mean of n-gram recall, in which a keyword counts for five other words."""
    unigrams = [[_weighted_words(language, text) for text in pair] for pair in pairs]
    longer = ([[_ngrams(text, size) for text in pair] for pair in pairs] for size in (2, 3, 4))
    return float(math.prod(map(_share, [unigrams, *longer])) ** 0.25)


def keywords_in(language: str, code: str) -> set[str]:
    nodes = (node for node, _ in children_first(parse(language, code)))
    return {node.type for node in nodes if not node.is_named and node.type.isalpha()}


def _weighted_words(language: str, code: str) -> Counter[object]:
    keywords, counts = keywords_in(language, code), Counter(words(code)).items()
    return Counter({word: count * (KEYWORD if word in keywords else 1) for word, count in counts})


def _ngrams(text: str, size: int) -> Counter[object]:
    tokens = words(text)
    return Counter(tuple(tokens[start : start + size]) for start in range(len(tokens) - size + 1))


def _inner_subtrees(language: str, code: str) -> Counter[object]:
    return Counter(fingerprints(language, code, leaves=False).subtrees.elements())


def _data_flow(language: str, code: str) -> Counter[object]:
    """Which variable is computed from which. Variables are numbered, so names do not matter."""
    root = parse(language, code)
    nodes = [node for node, _ in children_first(root) if _ASSIGNS.search(node.type)]
    sides = [
        [_names(node.child_by_field_name(each)) for each in fields]
        for node in nodes
        for fields in _ASSIGNMENTS
    ]
    edges = [(target, origin) for targets, origins in sides for target in targets[:1] for origin in origins]
    numbers = {
        name: number for number, name in enumerate(dict.fromkeys(name for edge in edges for name in edge))
    }
    return Counter((numbers[target], numbers[origin]) for target, origin in edges)


def _names(node: Node | None) -> list[bytes | None]:
    return [each.text for each, _ in children_first(node) if each.type == "identifier"] if node else []
