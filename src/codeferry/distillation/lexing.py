"""Reading distilled text back."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from codeferry.distillation.literals import string_content
from codeferry.distillation.tables import vocabulary

# Once its bags are identifiers, distilled code is near enough to this language for its subtrees to be found.
GRAMMAR = "cpp"
_BAG = r"\{(?P<bag>\w+(?: \w+)*)\}"
_TOKEN = re.compile(
    r"""(?P<string>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')"""
    rf"|{_BAG}|(?P<number>\d[\w.]*(?:(?<=e)[-+]\d+)?)|(?P<word>\w+)"
    r"|(?P<sign><>|=>|&&|\|\||\+\+|--|\?\?|(?:<<|>>|[-+*/%&|^<>=!])=?|\S)"
)
_STATEMENT = re.compile(r" *(\} else (?=if\b))?(?![} ])")
_TYPES = frozenset(("int", "float", "bool", "char", "string", "var", "void", "<>"))

Kind = Literal["statement", "word", "name", "number", "string"]


class Token(NamedTuple):
    """A name's text is its bag of words, and a string's is its content. A `statement` is only a mark."""

    kind: Kind
    text: str = ""


def tokens_of(text: str) -> list[Token]:
    tokens: list[Token] = []
    for line in text.split("\n"):
        opening = _STATEMENT.match(line) if line.strip() else None
        start = opening.end() if opening else len(line)
        tokens += [*_tokens(line[:start]), *([Token("statement")] if opening else []), *_tokens(line[start:])]
    return tokens


def declared_in(tokens: list[Token]) -> list[str]:
    """The function's own name, and then its variables: the names that follow a type."""
    pairs = pairwise(tokens)
    after_types = (
        name for kind, name in pairs if kind.kind == "name" or (kind.kind == "word" and kind.text in _TYPES)
    )
    return list(dict.fromkeys(name.text for name in after_types if name.kind == "name"))


def functions_of(text: str) -> list[str]:
    """Each function ends with a brace at the margin."""
    return [each.strip() for each in re.split(r"(?m)(?<=^\})[ \t]*$", text) if each.strip()]


def as_identifiers(text: str) -> str:
    return re.sub(_BAG, lambda found: found["bag"].replace(" ", "_"), text)


def _tokens(text: str) -> Iterator[Token]:
    for found in _TOKEN.finditer(text):
        match found.lastgroup:
            case "string":
                yield Token("string", string_content(found[0]))
            case "bag":
                yield Token("name", found["bag"])
            case "number":
                yield Token("number", found[0])
            case kind:
                yield Token("word" if kind == "sign" or found[0] in vocabulary() else "name", found[0])
