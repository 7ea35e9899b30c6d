"""What the members of the Java class library mean in the pivot."""

from dataclasses import replace
from pathlib import Path

from codeferry.config.settings import Settings
from codeferry.languages.java.library import simplifying
from codeferry.languages.java.library.prelude_index import (
    PreludeMember,
    prelude_members,
)
from codeferry.languages.java.library.simplifying import narrowed, text_of
from codeferry.languages.reading.prelude import PACKAGE
from codeferry.languages.tables.files import load_sections
from codeferry.languages.tables.formulas import Application
from codeferry.languages.tables.reading import CONSTRUCTOR, Member, MemberUse, ReadingTable
from codeferry.pivot.expressions import Call, Expression, FieldAccess, New, Operation, Unsupported
from codeferry.pivot.types import Type
from codeferry.records.errors import CannotRunError

__all__ = ["JavaLibrary", "Member", "MemberUse", "narrowed", "text_of"]

_INIT = "<init>"


class JavaLibrary:
    """Constructors are named `<init>`. Threads may share it."""

    def __init__(self, settings: Settings) -> None:
        self.table = ReadingTable(load_sections(Path(__file__).with_name("tables"), "java", settings.library))
        self._users_classes = {
            each for names in settings.library.get("java", ()) for each in names.split(" | ")
        }

    def type(self, name: str, arguments: tuple[Type, ...] = ()) -> Type | None:
        """The pivot type of a library class, by its qualified name, if a table maps it."""
        return self.table.type(name, arguments, PACKAGE)

    def member(self, use: MemberUse) -> Expression:
        """A call of a method or constructor, or the reading of a field."""
        member = use.member
        owners = member.owners
        if member.name == _INIT:
            # A mapped class may share the constructors of its bases, but `new Object()` is no other class's.
            owners = (owners[:-1] or owners) if self.type(member.declared_in) else ()
        for owner in owners:
            if (meaning := self._from_rows(owner, use) or self._from_prelude(owner, use)) is not None:
                return meaning
        return _unmapped(use)

    def protocol(self, overridden: Member) -> str | None:
        """What a method that overrides this one means to the language."""
        return self.table.protocol(overridden)

    def prelude_override(self, overridden: Member) -> str | None:
        """The prelude function that a method overrides by overriding this one."""
        found = (self._prelude_member(owner, overridden) for owner in overridden.owners)
        return next((member.id for member in found if member), None)

    def _from_rows(self, owner: str, use: MemberUse) -> Expression | None:
        name, parameters = CONSTRUCTOR if use.member.name == _INIT else use.member.name, use.member.parameters
        arguments = use.arguments
        formula = self.table.formula(owner, f"super.{name}" if use.exact else name, parameters)
        if formula is None and use.exact and name != CONSTRUCTOR:
            formula = self.table.formula(owner, name, parameters)
            arguments = (Operation("object.base", arguments[:1], type=arguments[0].type), *arguments[1:])
        if formula is None:
            return None
        try:
            return Application(simplifying, arguments, use.result).of(formula)
        except (SyntaxError, ValueError, LookupError, OSError) as error:
            if owner not in self._users_classes:
                return replace(_unmapped(use), reason=f"the row for {use.member} does not apply: {error}")
            raise CannotRunError(f"The library row for {use.member} is not valid: {error}.") from error

    def _from_prelude(self, owner: str, use: MemberUse) -> Expression | None:
        found = self._prelude_member(owner, use.member)
        if found is None:
            return None
        if use.member.name == _INIT and not use.exact:
            return New(found.id, use.arguments, type=use.result)
        receiver, arguments = (None, use.arguments) if found.static else (use.arguments[0], use.arguments[1:])
        if use.member.parameters is None:
            return FieldAccess(found.id, receiver, type=use.result)
        return Call(found.id, arguments, receiver, use.exact, type=use.result)

    def _prelude_member(self, owner: str, member: Member) -> PreludeMember | None:
        entry = self.table.classes.get(owner)
        return prelude_members(entry.prelude).get(member.signature) if entry and entry.prelude else None


def _unmapped(use: MemberUse) -> Unsupported:
    return Unsupported(f"no mapping for {use.member}", str(use.member), use.arguments, type=use.result)
