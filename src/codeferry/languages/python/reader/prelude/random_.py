"""The `random` module. Its numbers are not Python's, so it cannot be seeded."""

from intrinsics import Iterable, NewList, op


def random() -> float:
    return op.system.random()


def uniform(a: float, b: float) -> float:
    return a + (b - a) * random()


def randrange(start: int, stop: int = None) -> int:
    if stop is None:
        return randint(0, start - 1)
    return randint(start, stop - 1)


def randint(a: int, b: int) -> int:
    if b < a:
        raise ValueError("empty range for randrange()")
    return a + int(random() * (b - a + 1))


def choice(items: Iterable):
    if len(items) == 0:
        raise IndexError("Cannot choose from an empty sequence")
    return items[randrange(len(items))]


def shuffle(items: list):
    for last in range(len(items) - 1, 0, -1):
        other = randint(0, last)
        items[last], items[other] = items[other], items[last]


def sample(population: Iterable, k: int) -> NewList:
    items = list(population)
    if not 0 <= k <= len(items):
        raise ValueError("Sample larger than population or is negative")
    shuffle(items)
    return items[:k]
