"""The order in which examples are met. It follows from the seed, so a run can resume at any step."""

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random

from codeferry.training.corpus import Example


def size_of(example: Example) -> int:
    return len(example.source) + len(example.target) + 2


def batches(examples: Sequence[Example], pieces: int, seed: str) -> Iterator[list[Example]]:
    """Without end. Each holds examples of about one length, in all languages, within so many `pieces`."""
    # A few examples are repeated to fill a batch, where each copy gets other noise.
    examples = [*examples] * max(pieces // sum(map(size_of, examples)), 1)
    for epoch in count():
        random = Random(f"{seed} {epoch}")
        groups: list[list[Example]] = [[]]
        for example in sorted(examples, key=lambda each: size_of(each) * random.uniform(0.95, 1.05)):
            if groups[-1] and (len(groups[-1]) + 1) * size_of(example) > pieces:
                groups.append([])
            groups[-1].append(example)
        yield from random.sample(groups, len(groups))
