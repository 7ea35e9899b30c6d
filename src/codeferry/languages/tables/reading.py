"""A reading table: for each class of a language's library, its pivot type and a row for each member.

A row's key is `name(Type, Type)` with simple erased names, or a field's bare name. `_` stands for any
one type and `...` for any parameters; `new` names constructors, and the prefix `super.` a use from a
subclass. Several keys may share a row, and several classes a table, joined by ` | `.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from msgspec import Struct, ValidationError, convert

from codeferry.languages.tables.files import Sections
from codeferry.pivot.expressions import Expression
from codeferry.pivot.operations.type_names import parse_type
from codeferry.pivot.types import Builtin, Declared, Type
from codeferry.records.errors import CannotRunError

CONSTRUCTOR = "new"


@dataclass(frozen=True, slots=True)
class Member:
    """`owners` are the receiver's static class and then its supertypes, by qualified name.

    `parameters` are simple erased names, such as `int` or `Object[]`. A field has None.
    """

    owners: tuple[str, ...]
    declared_in: str
    name: str
    parameters: tuple[str, ...] | None

    @property
    def signature(self) -> str:
        return self.name if self.parameters is None else f"{self.name}({','.join(self.parameters)})"

    def __str__(self) -> str:
        return f"{self.declared_in}.{self.signature}"


@dataclass(frozen=True, slots=True)
class MemberUse:
    """A receiver is the first of `arguments`. With `exact` it is `This`, as in `super.f()` or `super(x)`."""

    member: Member
    arguments: tuple[Expression, ...]
    result: Type
    exact: bool = False


class ClassEntry(Struct, frozen=True):
    """`prelude` names the prelude class that stands for this one, and has its members under their names."""

    type: str | None = None
    prelude: str | None = None
    protocols: dict[str, str] = {}
    members: dict[str, str] = {}


class ReadingTable:
    def __init__(self, sections: Sections) -> None:
        merged: Sections = {}
        for names, rows in sections.items():
            members = {key.replace(" ", ""): row for keys, row in rows.items() for key in keys.split("|")}
            for name in names.split(" | "):
                merged.setdefault(name, {}).update(members)
        self.classes = {name: _entry(name, rows) for name, rows in merged.items()}

    def type(self, name: str, arguments: tuple[Type, ...], prelude: str) -> Type | None:
        """The pivot type of a class, if it is mapped. `prelude` is the package of the prelude's classes."""
        entry = self.classes.get(name, ClassEntry())
        if entry.prelude:
            return Declared(f"{prelude}.{entry.prelude}", arguments)
        if entry.type is None:
            return None
        try:
            mapped = parse_type(entry.type)
        except ValueError as error:
            raise CannotRunError(f"The library table's type for {name} is not valid: {error}.") from error
        return Builtin(mapped.name, mapped.arguments or arguments) if isinstance(mapped, Builtin) else mapped

    def formula(self, owner: str, name: str, parameters: tuple[str, ...] | None) -> str | None:
        entry = self.classes.get(owner)
        return _lookup(entry.members, name, parameters) if entry else None

    def protocol(self, member: Member) -> str | None:
        entries = (self.classes[owner] for owner in member.owners if owner in self.classes)
        found = (_lookup(entry.protocols, member.name, member.parameters) for entry in entries)
        return next(filter(None, found), None)


def _entry(name: str, rows: dict[str, object]) -> ClassEntry:
    facts = {key: row for key, row in rows.items() if key in ("type", "prelude", "protocols")}
    members = {key: row for key, row in rows.items() if key not in facts}
    try:
        return convert(facts | {"members": members}, ClassEntry)
    except ValidationError as error:
        raise CannotRunError(f"The library table for {name} is not valid: {error}.") from error


def _lookup(rows: dict[str, str], name: str, parameters: tuple[str, ...] | None) -> str | None:
    if parameters is None:
        return rows.get(name)
    return next(
        (rows[key] for pattern in _patterns(parameters) if (key := f"{name}({pattern})") in rows), None
    )


@cache
def _patterns(parameters: tuple[str, ...]) -> tuple[str, ...]:
    return (*map(",".join, _generalised(parameters)), "...")


def _generalised(parameters: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """Every way to write the parameters with wildcards, the exact one first."""
    if not parameters:
        yield ()
        return
    for first in (parameters[0], "_"):
        for rest in _generalised(parameters[1:]):
            yield (first, *rest)
