"""The constants that a function's code mentions, which its inputs are likely to be tested against."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import TypeVar

from codeferry.pivot.expressions import Cast, IsInstance, Literal, Operation, TypeLiteral
from codeferry.pivot.statements import Throw
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import Builtin, Char, Simple, Text, Type
from codeferry.verification.survey import Survey

_NEAREST = 60  # functions mined for one vocabulary
_OWN_WEIGHT = 3
_LONGEST_WORD = 24
_STREAMS = ("printer.", "reader.", "writer.")  # what is written out is not looked for in the input
T = TypeVar("T")


@dataclass(frozen=True)
class Vocabulary:
    """An entry is repeated to make it likelier. `types` are those that the code tests for or names."""

    integers: tuple[int, ...] = ()
    floats: tuple[float, ...] = ()
    characters: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    types: tuple[Type, ...] = ()


class Miner:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._own: dict[str, Vocabulary] = {}

    def around(self, function: str) -> Vocabulary:
        """A function's constants, with those of its callees and of its type's other members."""
        survey = self._survey
        owner = survey.program.types.get(survey.functions[function].owner or "")
        siblings = [each.id for each in owner.members if each.id in survey.functions] if owner else []
        others = list(dict.fromkeys([*survey.reach(function)[:_NEAREST], *siblings[:_NEAREST]]))
        words = joined([self.own(function)] * _OWN_WEIGHT + [self.own(each) for each in others])
        return replace(words, types=joined(map(self.own, survey.reach(function)[:_NEAREST])).types)

    def own(self, function: str) -> Vocabulary:
        """With the values of the constant fields that it reads."""
        if function not in self._own:
            self._own[function] = self._mine(function)
        return self._own[function]

    def _mine(self, function: str) -> Vocabulary:
        nodes = self._survey.body(function).nodes
        literals = list(self._literals(function))
        letters = [
            each.value for each in literals if isinstance(each.type, Char) and isinstance(each.value, str)
        ]
        texts = [each.value for each in literals if isinstance(each.value, str) and each.value]
        # Characters that are matched one after another often spell a keyword.
        spelled = ["".join(letters)] if 2 <= len(letters) <= 8 else []
        words = [text for text in (*texts, *spelled) if len(text) <= _LONGEST_WORD and _is_well_formed(text)]
        tested = (node.tested for node in nodes if isinstance(node, IsInstance))
        cast = (node.type for node in nodes if isinstance(node, Cast) and node.value.type is Simple.ANY)
        # Making an error names its type, which says nothing about the inputs.
        named = (node.named for node in nodes if isinstance(node, TypeLiteral))
        named = (each for each in named if not (isinstance(each, Builtin) and each.name.startswith("error")))
        return Vocabulary(
            _distinct(each.value for each in literals if type(each.value) is int),
            _distinct(each.value for each in literals if isinstance(each.value, float)),
            _distinct(each for each in "".join(text for text in words if len(text) <= 3) if each <= "\uffff"),
            _distinct(words),
            _distinct(chain(tested, cast, named)),
        )

    def _literals(self, function: str) -> Iterator[Literal]:
        nodes = self._survey.body(function).nodes
        messages = {id(inner) for node in nodes if isinstance(node, Throw) for inner in walk(node)}
        written = (node for node in nodes if isinstance(node, Operation) and node.name.startswith(_STREAMS))
        messages.update(
            id(each) for node in written for each in node.arguments if isinstance(each.type, Text)
        )
        fields = self._survey.program.fields
        constants = [fields[each].constant for each in self._survey.fields_of(function) if each in fields]
        for node in (*nodes, *walk(tuple(filter(None, constants)))):
            if isinstance(node, Literal) and id(node) not in messages:
                yield node


def _is_well_formed(text: str) -> bool:
    return not any("\ud800" <= character <= "\udfff" for character in text)


def _distinct(items: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(items))


def joined(vocabularies: Iterable[Vocabulary]) -> Vocabulary:
    columns = zip(*(vars(each).values() for each in vocabularies), strict=True)
    return Vocabulary(*(tuple(chain.from_iterable(column)) for column in columns))
