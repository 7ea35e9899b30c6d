"""Distilled code and real code as the pieces that the network reads and writes.

A function's own names, rare names and literals become numbered blanks, so the network only has to place
them. Both sides mark where each statement begins, which lets it work through them in step.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import accumulate

from tree_sitter import Node

from codeferry.distillation.functions import Distilled
from codeferry.distillation.layout import DEDENT, INDENT, NEWLINE, laid_out, leaves_of
from codeferry.distillation.lexing import Token, declared_in, tokens_of
from codeferry.distillation.literals import number_text, quoted, string_content
from codeferry.distillation.rendering import bag_of
from codeferry.distillation.tables import table_of
from codeferry.languages.planning.words import camel_case, constant_case, pascal_case, snake_case

PAD, END, MASK, APART, STATEMENT, UNKNOWN = "<pad>", "<end>", "<mask>", "<apart>", "<statement>", "<unknown>"
BLANKS = tuple(f"<{number}>" for number in range(40))
IN_BAG = "<bag>"
_SMALL_NUMBERS = ("0", "1", "2")
# The piece after a blank says how to spell what fills it.
_CASES: dict[str, Callable[[str], str]] = {
    "<camel>": camel_case,
    "<pascal>": pascal_case,
    "<snake>": snake_case,
    "<constant>": constant_case,
    "<same>": str,
}
_QUOTES = {"<single>": "'", "<double>": '"'}


def language_piece(language: str) -> str:
    return f"<{language}>"


def foreign_names(text: str) -> set[str]:
    """The bags that a function uses and does not declare."""
    tokens = tokens_of(text)
    return {each.text for each in tokens if each.kind == "name"}.difference(declared_in(tokens))


class Sheet:
    """One distilled function with its blanks. `common` names are spelled out, as bags of words."""

    def __init__(self, text: str, common: Collection[str], spellings: Mapping[str, str]) -> None:
        tokens = tokens_of(text)
        self._common = common
        self._spellings = spellings
        self._own = declared_in(tokens)
        self._blanks: dict[Token, str] = {}
        before = [Token("word"), *tokens]
        self.source = [piece for pair in zip(tokens, before, strict=False) for piece in self._pieces(*pair)]

    @property
    def fits(self) -> bool:
        return len(self._blanks) <= len(BLANKS)

    @property
    def unused_blanks(self) -> Sequence[str]:
        return BLANKS[len(self._blanks) :]

    def target(self, language: str, function: Distilled) -> list[str]:
        """The pieces of the code that it was distilled from."""
        starts = list(accumulate(function.starts, max))[::-1]
        own = {self._spellings[bag]: bag for bag in self._own if bag in self._spellings}
        pieces: list[str] = []
        for text, leaf in leaves_of(language, function.node):
            if text in (NEWLINE, INDENT, DEDENT):
                pieces.append(text)
                continue
            while starts and starts[-1] <= leaf.start_byte:
                starts.pop()
                pieces.append(STATEMENT)
            if text in own and pieces[-1:] != ["."] and "identifier" in leaf.type:
                pieces.append(self._blanks[Token("name", own[text])])
            else:
                pieces += self._written(language, text, leaf)
        return pieces

    def code(self, language: str, pieces: Sequence[str], name: str = "") -> str:
        """With the blanks filled, and the function called `name`."""
        fillings = {blank: token for token, blank in self._blanks.items()}
        own = self._own_names(language, set(pieces), name)
        tokens = [
            self._filled(fillings[piece], following, own) if piece in fillings else piece
            for piece, following in zip(pieces, (*pieces[1:], ""), strict=False)
            if piece not in (STATEMENT, *_CASES, *_QUOTES)
        ]
        return laid_out(language, tokens) if tokens else ""

    def _pieces(self, token: Token, before: Token) -> Iterator[str]:
        is_own = token.text in self._own and before != Token("word", ".")
        if token.kind == "statement":
            yield STATEMENT
        elif token.kind == "word" or (token.kind == "number" and token.text in _SMALL_NUMBERS):
            yield token.text
        elif token.kind == "name" and token.text in self._common and not is_own:
            yield from (IN_BAG + word for word in token.text.split())
        else:
            yield self._blanks.setdefault(token, BLANKS[len(self._blanks) % len(BLANKS)])
            # Characters and texts, and whole numbers and fractions, are translated differently.
            if token.kind == "string":
                yield "<single>" if quoted(token.text).startswith("'") else "<double>"
            elif token.kind == "number":
                yield "<whole>" if token.text.isdecimal() else "<numeral>"

    def _written(self, language: str, text: str, leaf: Node) -> list[str]:
        if leaf.type in table_of(language).syntax.literals:
            blank = self._blanks.get(Token("string", string_content(text)))
            return [blank, "<single>" if text.endswith("'") else "<double>"] if blank else [text]
        if text.lstrip("-+.")[:1].isdigit():
            number = number_text(text.lstrip("-+"))
            return [
                *(["-"] if text.startswith("-") else []),
                self._blanks.get(Token("number", number), number),
            ]
        token = Token("name", bag_of(text))
        if "identifier" in leaf.type and token in self._blanks and token.text not in self._common:
            return [self._blanks[token], next(case for case, spell in _CASES.items() if spell(text) == text)]
        return [text]

    def _filled(self, token: Token, following: str, own: Mapping[str, str]) -> str:
        if token.kind == "string":
            return quoted(token.text, _QUOTES.get(following, '"'))
        if token.kind == "number":
            return token.text
        if token.text in own and following not in _CASES:
            return own[token.text]
        return _CASES.get(following, str)(self._spellings.get(token.text) or camel_case(token.text))

    def _own_names(self, language: str, used: Collection[str], name: str) -> dict[str, str]:
        """The original names where they are known, unless the language or the code needs one for itself."""
        syntax, names = table_of(language).syntax, {}
        for place, bag in enumerate(self._own):
            spell = _CASES[f"<{syntax.variable_case if place else syntax.function_case}>"]
            spelled = self._spellings.get(bag) or spell(bag)
            is_taken = spelled in used or spelled in syntax.reserved.split()
            names[bag] = name if name and not place else spelled + "_" * is_taken
        return names
