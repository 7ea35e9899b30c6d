"""The line that opens a class."""

import re
from collections.abc import Iterator

from codeferry.languages.planning.hierarchy import fields, methods
from codeferry.languages.python.library.helpers import helpers, with_needs
from codeferry.languages.python.writer.hints import Hints
from codeferry.languages.python.writer.plan import Plan
from codeferry.languages.python.writer.vocabulary import BUILTINS
from codeferry.pivot.declarations import Function, TypeDeclaration, TypeKind
from codeferry.pivot.types import Builtin, Declared, Type


class Bases:
    def __init__(self, plan: Plan) -> None:
        self._plan, self._hints = plan, Hints(plan)

    def header(self, declaration: TypeDeclaration) -> list[str]:
        bases = ", ".join(dict.fromkeys(self._bases(declaration)))
        opening = (
            f"class {self._plan.names[declaration.id].rpartition('.')[2]}{f'({bases})' if bases else ''}:"
        )
        if declaration.kind is not TypeKind.RECORD:
            return [opening]
        return [
            "@dataclass(frozen=True)" if self.generated_constructor(declaration) else "@dataclass",
            opening,
        ]

    def generated_constructor(self, declaration: TypeDeclaration) -> Function | None:
        """The constructor of a record, if the one that `dataclass` makes does the same."""
        primary = self._plan.program.functions.get(self._plan.conventions.primary.get(declaration.id, ""))
        if declaration.kind is not TypeKind.RECORD or primary is None or not primary.synthetic:
            return None
        stored = [each.name for each in fields(declaration) if not each.static]
        is_plain = primary.id not in self._plan.conventions.defaults and not self._plan.conventions.has_star(
            primary
        )
        return primary if is_plain and stored == [each.name for each in primary.parameters] else None

    def _bases(self, declaration: TypeDeclaration) -> Iterator[str]:
        """Without redundant bases, and in one order throughout, Python can always linearise them."""
        hierarchy = self._plan.hierarchy
        ancestors = hierarchy.ancestors[declaration.id]
        implied = {each.id for ancestor in ancestors for each in hierarchy.ancestors[ancestor.id]}
        declared = [
            each
            for each in declaration.interfaces
            if isinstance(each, Declared) and hierarchy.declaration(each)
        ]
        declared.sort(key=lambda each: (-len(hierarchy.ancestors[each.name]), each.name))
        if declaration.kind is not TypeKind.ENUM and declaration.base:
            # A helper class that an interface brings along cannot come before that interface.
            brought = {name for each in (declaration, *ancestors) for name in self._from_library(each)}
            needed = with_needs(brought & helpers().keys()) if isinstance(declaration.base, Builtin) else ()
            yield from (name for name in self._base(declaration.base, declaration) if name not in needed)
        for interface in declared:
            yield from self._base(interface, declaration) if interface.name not in implied else ()
        if declaration.kind is TypeKind.ENUM:
            yield from (*self._from_library(declaration), "OrderedEnum")
            return
        inherited = {name for ancestor in ancestors for name in self._from_library(ancestor)}
        yield from (name for name in self._from_library(declaration) if name not in inherited)
        yield from self._markers(declaration)

    def _from_library(self, declaration: TypeDeclaration) -> list[str]:
        kinds = (each for each in declaration.interfaces if isinstance(each, Builtin))
        rows = self._plan.library.types
        names = {rows[kind.name].implemented for kind in kinds if kind.name in rows} - {""}
        # A helper class needs its own bases, and so comes before them.
        return sorted(names, key=lambda name: (-len(with_needs({name} & helpers().keys())), name))

    def _base(self, kind: Type, declaration: TypeDeclaration) -> Iterator[str]:
        if isinstance(kind, Builtin) and kind.name in self._plan.library.types:
            yield from filter(None, [self._plan.library.types[kind.name].extended])
        elif isinstance(kind, Declared) and (base := self._plan.hierarchy.declaration(kind)):
            name = self._plan.names[base.id]
            if (
                declaration.kind is TypeKind.ENUM
                or not kind.arguments
                or len(kind.arguments) != len(base.type_parameters)
            ):
                yield name
            else:
                yield f"{name}[{', '.join(self._argument(each, declaration) for each in kind.arguments)}]"

    def _argument(self, kind: Type, declaration: TypeDeclaration) -> str:
        """A base is evaluated, and a class of the program may not exist yet."""
        hint = self._hints.of(kind)
        at_hand = {
            "Any",
            *BUILTINS,
            *(self._hints.variable(each.name) for each in declaration.type_parameters),
        }
        return hint if at_hand.issuperset(re.findall(r"\w+", hint)) else f'"{hint}"'

    def _markers(self, declaration: TypeDeclaration) -> Iterator[str]:
        hierarchy = self._plan.hierarchy
        variables = ", ".join(self._hints.variable(each.name) for each in declaration.type_parameters)
        stands_alone = not (hierarchy.descendants[declaration.id] or declaration.interfaces)
        if declaration.id in self._plan.conventions.callable and stands_alone:
            yield f"Protocol[{variables}]" if variables else "Protocol"
            return
        if self._is_abstract(declaration) and not any(
            map(self._is_abstract, hierarchy.ancestors[declaration.id])
        ):
            yield "ABC"
        if variables:
            yield f"Generic[{variables}]"

    def _is_abstract(self, declaration: TypeDeclaration) -> bool:
        """An enum cannot have an `ABC` among its bases, for their metaclasses conflict."""
        below = self._plan.hierarchy.descendants[declaration.id]
        has_open = any(each.body is None for each in methods(declaration))
        return has_open and not any(each.kind is TypeKind.ENUM for each in below)
