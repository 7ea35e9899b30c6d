"""The C++ name of every type, field and function."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache
from pathlib import Path

from codeferry.languages.planning.layout import Layout
from codeferry.languages.planning.words import Scope, pascal_case, snake_case, words
from codeferry.pivot.declarations import Field, FunctionKind, Visibility


@cache
def _reserved() -> list[frozenset[str]]:
    """The names that nothing may have, and those that are taken at the global scope."""
    groups = Path(__file__).with_name("reserved_names.txt").read_text("utf-8").split("\n\n")
    return [frozenset(group.partition("\n")[2].split()) for group in groups]


def plain_name(name: str, *, is_global: bool = False) -> str:
    """In snake case."""
    spelled = snake_case(name) if words(name) else "value"
    anywhere, globally = _reserved()
    return f"{spelled}_value" if spelled in anywhere or (is_global and spelled in globally) else spelled


class Names:
    """All types share one namespace. No field has the name of a method above or below it."""

    def __init__(self, layout: Layout) -> None:
        self._layout, self._names = layout, dict[str, str]()
        scope = Scope(["Test", "T", "K", "V", "R", "E", "U", "S"])
        for each in sorted(
            layout.program.types.values(), key=lambda each: (layout.role(each).value, bool(each.owner))
        ):
            own = pascal_case(each.name)
            own = own.capitalize() if own.isupper() else own
            around = layout.program.types[each.owner].name if each.owner else layout.role(each).name.lower()
            self._names[each.id] = scope.claim(
                own, pascal_case(around) + own, *(f"{own}{n}" for n in range(2, 99))
            )

    def __getitem__(self, declaration: str) -> str:
        return self._names[declaration]

    def __setitem__(self, declaration: str, name: str) -> None:
        self._names[declaration] = name

    @property
    def of_types(self) -> set[str]:
        return {self._names[name] for name in self._layout.program.types}

    def name_fields(self, free: Collection[str]) -> None:
        """Once the methods have theirs. The members of `free` classes share a scope."""
        layout, scopes = self._layout, defaultdict[str, Scope](Scope)
        for function in layout.program.functions.values():
            if function.kind is FunctionKind.METHOD:
                for owner in self._related(function.owner or "", free):
                    scopes[owner].taken.add(self._names[function.id])
        for field in layout.program.fields.values():
            own = _field_name(field, is_free=field.owner in free)
            related = self._related(field.owner or "", free)
            self._names[field.id] = scopes[related[0]].claim(
                own, f"{own.rstrip('_')}_", f"{own.rstrip('_')}_field"
            )
            for owner in related:
                scopes[owner].taken.add(self._names[field.id])
        for function in layout.program.functions.values():
            if function.kind is FunctionKind.INITIALISER:
                field_name = layout.program.fields[function.initialises].name if function.initialises else ""
                wish = f"initialise_{snake_case(field_name or ('class' if function.static else 'instance'))}"
                self._names[function.id] = scopes[self._related(function.owner or "", free)[0]].claim(wish)

    def _related(self, owner: str, free: Collection[str]) -> list[str]:
        hierarchy = self._layout.hierarchy
        return (
            [""]
            if owner in free
            else [each.id for each in (*hierarchy.lineage(owner), *hierarchy.descendants[owner])]
        )


def _field_name(field: Field, *, is_free: bool) -> str:
    """Upper case is left to macros."""
    if field.enum_member or (field.static and field.constant is not None):
        return f"k{pascal_case(snake_case(field.name))}"
    name = plain_name(field.name, is_global=is_free)
    is_hidden = field.visibility is Visibility.PRIVATE and not field.static
    return f"{snake_case(field.name)}_" if is_hidden else name
