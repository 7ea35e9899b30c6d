"""The line that opens a class."""

from collections.abc import Iterator

from codeferry.languages.java.writer.plan import Plan
from codeferry.languages.planning.hierarchy import fields, methods
from codeferry.pivot.declarations import Function, TypeDeclaration, TypeKind
from codeferry.pivot.types import Builtin, Declared, Signature, Simple, Type


def opening(plan: Plan, declaration: TypeDeclaration, modifiers: str | None = None) -> str:
    types = plan.types_in(declaration)
    is_record = plan.is_plain_record(declaration)
    keyword = "record" if is_record else declaration.kind.name.lower().replace("record", "class")
    if modifiers is None:
        is_static = declaration.owner is not None and keyword == "class"
        modifiers = f"{plan.access.modifier(declaration)} {'static' * is_static}"
    is_abstract = keyword == "class" and (
        declaration.abstract or any(each.body is None for each in methods(declaration))
    )
    name = plan.names[declaration.id] + types.declared(plan.type_parameters[declaration.id])
    if is_record:
        components = (
            f"{types.of(each.type)} {plan.names[each.id]}" for each in fields(declaration) if not each.static
        )
        name += f"({', '.join(components)})"
    # Java implements an interface once, so the most specific form of each is kept.
    every = sorted((*_implied(plan, declaration), *_parents(declaration)), key=_is_specific)
    parents = {types.raw(each): each for each in every}
    spelled = [(kind, text) for kind in parents.values() if (text := _spelled(plan, declaration, kind))]
    base = [text for kind, text in spelled if _is_class(plan, kind)][:1] if keyword == "class" else []
    interfaces = [text for kind, text in spelled if not _is_class(plan, kind)]
    interfaces += [plan.library.qualified("Cloneable")] * (declaration.id in plan.copied)
    words = [
        *modifiers.split(),
        "abstract" * is_abstract,
        keyword,
        name,
        *(f"extends {each}" for each in base),
    ]
    if interfaces:
        words += ["extends" if keyword == "interface" else "implements", ", ".join(interfaces)]
    return " ".join(filter(None, words))


def _is_specific(kind: Type) -> bool:
    return isinstance(kind, Builtin | Declared) and bool(kind.arguments) and Simple.ANY not in kind.arguments


def _parents(declaration: TypeDeclaration) -> Iterator[Type]:
    return (
        each
        for each in (declaration.base, *declaration.interfaces)
        if isinstance(each, Builtin | Declared | Signature)
    )


def _implied(plan: Plan, declaration: TypeDeclaration) -> Iterator[Type]:
    """In some languages a method of the right name is all that it takes."""
    for method in methods(declaration):
        if plan.hierarchy.family(method)[0] is method and not _is_inherited(plan, method):
            match method.protocol, method.result:
                case "compare", _:
                    yield Builtin("comparable", (method.parameters[0].type,))
                case "iterate", Builtin(_, arguments):
                    yield Builtin("iterable", arguments)
                case "iterator.next", element:
                    yield Builtin("iterator", (element,))
                case "close", _:
                    yield Builtin("closeable")


def _is_inherited(plan: Plan, method: Function) -> bool:
    ancestors = plan.hierarchy.ancestors[method.owner or ""]
    return any(isinstance(kind, Builtin) for each in ancestors for kind in each.interfaces)


def _is_class(plan: Plan, kind: Type) -> bool:
    if isinstance(kind, Builtin):
        return kind.name.startswith("error") or plan.library.types[kind.name].is_class
    return (
        declaration := plan.hierarchy.declaration(kind)
    ) is not None and declaration.kind is not TypeKind.INTERFACE


def _spelled(plan: Plan, declaration: TypeDeclaration, kind: Type) -> str:
    text = plan.types_in(declaration).of(kind)
    if not isinstance(kind, Builtin):
        return text
    row = plan.library.types.get(kind.name)
    if row is None or row.base == "":
        return ""
    return text if row.base is None else plan.library.qualified(row.base) + "".join(text.partition("<")[1:])
