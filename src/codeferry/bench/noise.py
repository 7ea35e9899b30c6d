"""Spoiling exemplars in the three ways that the paper tries."""

import re
from collections.abc import Callable
from itertools import pairwise
from random import Random

from codeferry.languages.grammars import parse
from codeferry.retrieval.fingerprints import children_first

SHARE = 0.1


def _lose_punctuation(language: str, code: str, random: Random) -> str:
    return re.sub(r"[;()\"']", lambda mark: "" if random.random() < SHARE else mark[0], code)


def _rename(language: str, code: str, random: Random) -> str:
    """Each use is renamed on its own, so that names no longer agree."""
    text = bytearray(code.encode())
    for node, _ in reversed(children_first(parse(language, code))):
        if node.type == "identifier" and random.random() < 3 * SHARE:
            text[node.start_byte : node.end_byte] = b"v%d" % random.randrange(100)
    return text.decode()


def _shuffle(language: str, code: str, random: Random) -> str:
    """Swaps two neighbouring statements."""
    blocks = (
        node for node, _ in children_first(parse(language, code)) if re.search("block|compound", node.type)
    )
    neighbours = [pair for block in blocks for pair in pairwise(block.named_children)]
    if not neighbours:
        return code
    (a, b), (c, d) = (node.byte_range for node in random.choice(neighbours))
    text = code.encode()
    return (text[:a] + text[c:d] + text[b:c] + text[a:b] + text[d:]).decode()


NOISES: dict[str, Callable[[str, str, Random], str]] = {
    "none": lambda language, code, random: code,
    "syntax": _lose_punctuation,
    "rename": _rename,
    "shuffle": _shuffle,
}
