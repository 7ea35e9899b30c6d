"""Identifiers as words, and scopes that hand out free names."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count

_BOUNDARY = re.compile(r"[\W_]+|(?<=[a-z0-9])(?=[A-Z][a-z])|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


def words(name: str) -> list[str]:
    """The parts of a name in any convention: `parseHTTPHeader` has `parse`, `HTTP` and `Header`."""
    return [word for word in _BOUNDARY.split(unicodedata.normalize("NFKC", name)) if word]


def snake_case(name: str) -> str:
    return _identifier("_".join(words(name)).lower())


def constant_case(name: str) -> str:
    return snake_case(name).upper()


def pascal_case(name: str) -> str:
    return _identifier("".join(word[0].upper() + word[1:] for word in words(name)))


def _identifier(text: str) -> str:
    return text if text[:1].isalpha() else f"v{text}"


def variants(wishes: Iterable[str]) -> Iterator[str]:
    """The wished names in order, and then as many others as it takes."""
    names = list(wishes)
    yield from names
    yield f"{names[0]}_"
    yield from (f"{names[0]}_{number}" for number in count(2))


class Scope:
    """A set of names, none of which is given out twice."""

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self.taken = set(reserved)

    def claim(self, *wishes: str) -> str:
        return claim_in([self], wishes)


def claim_in(scopes: list[Scope], wishes: Iterable[str]) -> str:
    """Takes the first name that is free in all the scopes."""
    name = next(name for name in variants(wishes) if not any(name in scope.taken for scope in scopes))
    for scope in scopes:
        scope.taken.add(name)
    return name


def camel_case(name: str) -> str:
    first, *rest = words(name) or ["value"]
    return _identifier(first.lower() + "".join(_capitalised(word, shouted=name.isupper()) for word in rest))


def _capitalised(word: str, *, shouted: bool) -> str:
    return word[0].upper() + (word[1:].lower() if shouted else word[1:])


def spelling_key(name: str) -> str:
    """What stays of a name across conventions."""
    return name.replace("_", "").lower()
