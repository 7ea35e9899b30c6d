"""What a method overrides, and what that means to the language."""

from codeferry.languages.csharp.reader.catalogue import Catalogue
from codeferry.languages.csharp.reader.facts import Symbol
from codeferry.languages.tables.reading import Member

_ENTRY_POINTS = ((), ("string[]",))


def overridden(catalogue: Catalogue, method: Symbol) -> tuple[str, ...]:
    """The ids of the project's and the prelude's methods that it stands in for."""
    found = (
        each.id if each.ours else _in_prelude(catalogue, each) for each in catalogue.symbols(method.overrides)
    )
    return () if _has_generic_twin(catalogue, method) else tuple(dict.fromkeys(filter(None, found)))


def protocol_of(catalogue: Catalogue, method: Symbol) -> str | None:
    if method.static and method.name in ("Main", "<Main>$") and method.erased in _ENTRY_POINTS:
        return "main"
    library = (each for each in catalogue.symbols(method.overrides) if not each.ours)
    found = (catalogue.library.table.protocol(_member(catalogue, each)) for each in library)
    return None if _has_generic_twin(catalogue, method) else next(filter(None, found), None)


def _member(catalogue: Catalogue, method: Symbol) -> Member:
    owner = catalogue.symbol(method.owner)
    return Member((owner.id,), owner.id, method.name, method.erased)


def _in_prelude(catalogue: Catalogue, method: Symbol) -> str | None:
    entry = catalogue.library.table.classes.get(catalogue.symbol(method.owner).id)
    if entry is None or not entry.prelude:
        return None
    is_property = method.kind == "PropertyGet" and not method.erased
    signature = method.name.removeprefix("get_") if is_property else _member(catalogue, method).signature
    if method.kind == "PropertySet":
        signature = f"{method.name}({','.join((*method.erased[:-1], 'T'))})"
    found = catalogue.prelude()[entry.prelude].get(signature)
    return found.id if found else None


def _has_generic_twin(catalogue: Catalogue, method: Symbol) -> bool:
    """`IEnumerable` and `IComparable` are often met twice, and then the generic method counts."""

    def served(candidate: Symbol, *, generic: bool) -> set[tuple[str, str]]:
        owners = (
            (catalogue.symbol(each.owner), each)
            for each in catalogue.symbols(candidate.overrides)
            if not each.ours
        )
        return {
            (owner.name, each.name)
            for owner, each in owners
            if bool(catalogue.fact(owner.type).arguments) == generic
        }

    if served(method, generic=True) or not (plain := served(method, generic=False)):
        return False
    return any(
        plain & served(each, generic=True)
        for each in catalogue.symbols(catalogue.symbol(method.owner).members)
    )
