"""A project's own Hamcrest matchers, which become predicates like the library's."""

from dataclasses import replace

from codeferry.pivot.declarations import Declaration, Function, TypeDeclaration
from codeferry.pivot.types import Foreign

BASES = tuple(f"org.hamcrest.{name}" for name in ("BaseMatcher", "TypeSafeMatcher", "CustomTypeSafeMatcher"))
_DESCRIPTION = Foreign("org.hamcrest.Description")


def as_predicate(declaration: TypeDeclaration) -> TypeDeclaration:
    """Without the methods that only describe a mismatch."""
    if not (isinstance(declaration.base, Foreign) and declaration.base.name in BASES):
        return declaration
    members = (_as_call(each) for each in declaration.members if not _describes(each))
    return replace(declaration, base=None, members=tuple(members))


def _describes(member: Declaration) -> bool:
    return isinstance(member, Function) and any(each.type == _DESCRIPTION for each in member.parameters)


def _as_call(member: Declaration) -> Declaration:
    match member:
        case Function(name="matches" | "matchesSafely", static=False):
            return replace(member, protocol="call")
    return member
