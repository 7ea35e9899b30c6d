"""Declares the adapters' classes. Each of their functions raises."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from codeferry.languages.conventions import Conventions
from codeferry.migration.adapters.uses import CONSTRUCTOR, Member, Use, Uses
from codeferry.pivot.declarations import (
    Doc,
    Function,
    FunctionKind,
    Module,
    Parameter,
    Role,
    Span,
    TypeDeclaration,
    TypeKind,
)
from codeferry.pivot.fences import hole
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Evaluate, Handler, Throw
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import Builtin, Foreign, Simple, Type

AWAITS = "awaits its adapter"
_PACKAGE = "adapters"
_ERROR = Builtin("error.exception")


class Declarer:
    """`classes` are those that have a member in use, and those that the source extends, throws or catches."""

    def __init__(self, program: Program, uses: Uses, conventions: Conventions) -> None:
        self._conventions = conventions
        sources = [each for each in program.modules if each.role is Role.SOURCE]
        self._root = tuple(
            names[0]
            for names in takewhile(_are_alike, zip(*(each.package for each in sources), strict=False))
        )
        types = [each for each in program.types.values() if program.module_of[each.id].role is Role.SOURCE]
        self._interfaces = {
            name for each in types for parent in each.interfaces if (name := self._name(parent))
        }
        self._errors = {name for kind in _errors(program) if (name := self._name(kind))}
        self._members: dict[str, list[Member]] = defaultdict(list)
        for member in sorted(uses.members.values(), key=lambda member: member.id):
            self._members[member.owner].append(member)
        results = {name for member in uses.members.values() if (name := self._name(member.result))}
        bases = {name for each in types if (name := self._name(each.base))}
        self.classes = frozenset({*self._members, *results, *bases, *self._errors})

    def modules(self) -> Iterator[Module]:
        by_dependency: dict[str, list[str]] = defaultdict(list)
        for name in sorted(self.classes):
            by_dependency[self._conventions.dependency_of(name)].append(name)
        last_names = [dependency.rpartition(".")[2] for dependency in by_dependency]
        for dependency, last in zip(by_dependency, last_names, strict=True):
            name = (last if last_names.count(last) == 1 else dependency).title().replace(".", "")
            span = Span(f"{_PACKAGE}/{name}", 1, 1)
            classes = tuple(self._class(each, span) for each in by_dependency[dependency])
            header = (
                f"What this project uses of {dependency}. Each function raises until someone fills it in."
            )
            yield Module(span.file, (*self._root, _PACKAGE), name, classes, header=header)

    def _name(self, kind: Type | None) -> str | None:
        return kind.name if isinstance(kind, Foreign) and self._conventions.is_dependency(kind.name) else None

    def _class(self, name: str, span: Span) -> TypeDeclaration:
        outer_names = re.sub(r"^(?:[a-z]\w*\.)+", "", name)
        functions = [_raising(_function(member, span)) for member in self._members.get(name, ())]
        if name not in self._interfaces and all(each.kind is FunctionKind.METHOD for each in functions):
            functions.insert(
                0, _function(Member(Use(name, CONSTRUCTOR, (), None, ()), Simple.VOID, ()), span)
            )
        return TypeDeclaration(
            id=name,
            name=name.rpartition(".")[2] if outer_names == name else outer_names.replace(".", ""),
            span=span,
            doc=Doc(f"Stands for {name}."),
            kind=TypeKind.INTERFACE if name in self._interfaces else TypeKind.CLASS,
            members=tuple(functions),
            base=_ERROR if name in self._errors else None,
        )


def _are_alike(names: tuple[str, ...]) -> bool:
    return len(set(names)) == 1


def _errors(program: Program) -> Iterator[Type]:
    for function in program.units.values():
        for node in walk(function.body or ()):
            match node:
                case Handler(caught):
                    yield from caught
                case Throw(error):
                    yield error.type


def _function(member: Member, span: Span) -> Function:
    use = member.first
    constructs = use.kind == "constructor"
    names = _parameter_names(use.parameters)
    return Function(
        id=use.id,
        name=use.name,
        span=span,
        owner=use.owner,
        static=use.kind == "static",
        synthetic=True,
        kind=FunctionKind.CONSTRUCTOR if constructs else FunctionKind.METHOD,
        parameters=tuple(map(Parameter, names, member.argument_types)),
        result=Simple.VOID if constructs else member.result,
        body=(),
        text="",
    )


def _raising(function: Function) -> Function:
    return replace(function, body=(Evaluate(hole(function, AWAITS)),))


def _parameter_names(types: tuple[str, ...]) -> Iterator[str]:
    """A compiled library keeps no names, so they are made from the types."""
    words = [re.sub(r"\W", "", each.replace("[]", "s")) for each in types]
    words = [
        f"{word}Value" if word.islower() else re.sub(r"^[A-Z]+(?![a-z])|^.", _lower, word) for word in words
    ]
    for position, word in enumerate(words, 1):
        yield word if words.count(word) == 1 else f"{word}{position}"


def _lower(match: re.Match[str]) -> str:
    return match[0].lower()
