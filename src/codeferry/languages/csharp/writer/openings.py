"""The line that opens a class."""

from collections.abc import Iterator

from codeferry.languages.csharp.writer.names import SUPPORT
from codeferry.languages.csharp.writer.plan import Plan
from codeferry.languages.csharp.writer.signatures import constraints_on
from codeferry.languages.planning.error_kinds import is_error
from codeferry.languages.planning.hierarchy import constructors, methods
from codeferry.pivot.declarations import Field, Function, TypeDeclaration, TypeKind
from codeferry.pivot.types import Builtin, Declared, Type, Variable


def opening(plan: Plan, declaration: TypeDeclaration) -> str:
    types, access = plan.types_in(declaration), plan.access.modifier(declaration)
    variables = [each for each in types.own(declaration).arguments if isinstance(each, Variable)]
    name = types.applied(plan.names[declaration.id], variables)
    if declaration.id in plan.representation.plain_enums:
        return f"{access} enum {name}"
    parents = sorted(_parents(plan, declaration), key=lambda each: each[1])
    listed = ", ".join(dict.fromkeys(text for text, _ in parents))
    words = [
        access,
        *_keywords(plan, declaration),
        name,
        f": {listed}" * bool(listed),
        constraints_on(variables, types),
    ]
    return " ".join(filter(None, words))


def is_static(plan: Plan, declaration: TypeDeclaration) -> bool:
    """Whether it only holds what is static, and nothing makes, extends or names it as a type."""
    made = constructors(declaration)
    others = (each for each in declaration.members if isinstance(each, Field | Function) and each not in made)
    is_alone = not (plan.parents(declaration) or plan.hierarchy.descendants[declaration.id])
    is_unmade = all(each.synthetic and not plan.usage.users[each.id] for each in made)
    is_plain = declaration.kind is TypeKind.CLASS and declaration.id not in plan.names.generic
    return (
        is_plain
        and is_alone
        and is_unmade
        and all(each.static for each in others)
        and not plan.is_a_type(declaration)
    )


def _keywords(plan: Plan, declaration: TypeDeclaration) -> list[str]:
    if declaration.kind is TypeKind.INTERFACE:
        return ["interface"]
    if is_static(plan, declaration):
        return ["static", "class"]
    if declaration.abstract or any(each.body is None for each in methods(declaration)):
        return ["abstract", "class"]
    is_closed = declaration.kind in (TypeKind.ENUM, TypeKind.RECORD) or (
        declaration.synthetic and declaration.owner
    )
    is_doubled = any(each.id in plan.doubled for each in methods(declaration))
    return (
        ["sealed", "class"]
        if is_closed and not (plan.hierarchy.descendants[declaration.id] or is_doubled)
        else ["class"]
    )


def _parents(plan: Plan, declaration: TypeDeclaration) -> Iterator[tuple[str, bool]]:
    """Each as it is spelled before the class's own names are in scope, and whether it is an interface."""
    types = plan.types_in(None)
    if declaration.kind is TypeKind.ENUM and not isinstance(declaration.base, Declared):
        yield f"{SUPPORT}.Enumeration", False
    for kind in (*plan.parents(declaration), *_restated(plan, declaration)):
        if isinstance(kind, Declared):
            yield types.of(kind), plan.is_interface(kind.name)
        elif is_error(kind) and isinstance(base := declaration.base, Builtin):
            row = plan.library.types.get(base.name)
            yield types.qualified_type(row.base) if row and row.base else types.exact_class(base), False
        elif isinstance(kind, Builtin):
            row = plan.library.types[kind.name]
            yield types.applied(types.qualified_type(row.base or row.name), kind.arguments), row.is_interface
    for method in methods(declaration):
        if method.protocol == "compare" and not plan.shapes.overridden(method):
            yield types.applied(types.qualified_type("IComparable"), plan.shapes.of(method).parameters), True


def _restated(plan: Plan, declaration: TypeDeclaration) -> Iterator[Type]:
    """A class replaces an interface's default method only if it names that interface itself."""
    types = plan.types_in(declaration)
    for method in methods(declaration) if declaration.kind is not TypeKind.INTERFACE else ():
        inherited = plan.shapes.overridden(method)
        if inherited and plan.is_interface(inherited[0].owner) and inherited[0].body is not None:
            yield from filter(None, [types.seen_as(types.own(declaration), inherited[0].owner or "")])
