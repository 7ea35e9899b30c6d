"""Reads a type from the name that `str` gives it, as tables spell it."""

import re
from collections import deque
from functools import cache

from codeferry.pivot.types import (
    BIGINT,
    Array,
    Builtin,
    Char,
    Float,
    Int,
    Nullable,
    Signature,
    Simple,
    Text,
    Type,
    Variable,
)

_TOKEN = re.compile(r"->|\[\]|[\w.]+|\S")
_NUMBER = re.compile(r"([iuf])(8|16|32|64)")
_PLAIN: tuple[Type, ...] = (Text(), Char(), BIGINT, *Simple)


@cache
def parse_type(name: str) -> Type:
    """A capitalised name is a type variable. Raises `ValueError` on anything that is not a type."""
    tokens = deque([*_TOKEN.findall(name), ""])
    parsed = _type(tokens)
    _expect(tokens, "")
    return parsed


def _type(tokens: deque[str]) -> Type:
    parsed = _primary(tokens)
    while tokens[0] in ("[]", "?"):
        parsed = Array(parsed) if tokens.popleft() == "[]" else Nullable(parsed)
    return parsed


def _primary(tokens: deque[str]) -> Type:
    if _accept(tokens, "("):
        parameters = _list(tokens, ")")
        _expect(tokens, "->")
        return Signature(parameters, _type(tokens))
    if not tokens[0][:1].isalpha():
        raise ValueError(f"expected a type, found {tokens[0]!r}")
    name = tokens.popleft()
    if number := _NUMBER.fullmatch(name):
        return Float(int(number[2])) if number[1] == "f" else Int(int(number[2]), number[1] == "i")
    if name[0].isupper():
        return Variable(name)
    plain = next((each for each in _PLAIN if str(each) == name), None)
    return plain or Builtin(name, _list(tokens, ">") if _accept(tokens, "<") else ())


def _list(tokens: deque[str], closer: str) -> tuple[Type, ...]:
    types: list[Type] = []
    while not _accept(tokens, closer):
        if types:
            _expect(tokens, ",")
        types.append(_type(tokens))
    return tuple(types)


def _accept(tokens: deque[str], token: str) -> bool:
    if found := tokens[0] == token:
        tokens.popleft()
    return found


def _expect(tokens: deque[str], token: str) -> None:
    if not _accept(tokens, token):
        raise ValueError(f"expected {token or 'the end'!r}, found {tokens[0]!r}")
