"""What every compiled target wants to know about a program before it writes any of it."""

from collections.abc import Iterator
from functools import cached_property
from typing import ClassVar, Protocol

from codeferry.config.settings import Settings
from codeferry.languages.planning.hierarchy import Hierarchy, constructors, fields
from codeferry.languages.planning.references import References, without_unused_prelude
from codeferry.languages.planning.usage import Usage
from codeferry.pivot.declarations import Declaration, Function, Role, TypeDeclaration, TypeKind
from codeferry.pivot.expressions import Operation, Sequence
from codeferry.pivot.passes.abilities import Abilities
from codeferry.pivot.passes.lowering import Lowering
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Block
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import Declared

_COPY = "object.copy_fields"


class Naming(Protocol):
    """The target's simple name of each type, field and function, by id."""

    def __getitem__(self, declaration: str, /) -> str: ...

    @property
    def of_types(self) -> set[str]: ...


class Layout:
    """A subclass has the `names`, and the `abilities` to try in turn, the richest first."""

    abilities: ClassVar[tuple[Abilities, ...]]
    names: Naming

    def __init__(self, program: Program, settings: Settings) -> None:
        self.program = program = without_unused_prelude(program)
        self.settings = settings
        self.hierarchy = Hierarchy(program)
        self.references = References(program, self.hierarchy)
        self.usage = Usage(program, self.hierarchy, self.references)
        self.outermost = [each for each in program.types.values() if each.owner is None]

    def owner(self, member: Declaration) -> TypeDeclaration:
        return self.program.types[member.owner or ""]

    def role(self, declaration: Declaration) -> Role:
        return self.program.module_of[declaration.id].role

    def bodies(self, function: Function) -> Iterator[Block]:
        """Lowered for each set of abilities. No target has statements inside an expression."""
        has_statements = any(isinstance(node, Sequence) for node in walk(function.body or ()))
        for can, lowering in zip(self.abilities, self._lowerings, strict=True):
            if not (has_statements and can.assigns_in_expressions):
                yield lowering.body(function)

    def is_plain_record(self, declaration: TypeDeclaration) -> bool:
        """Whether it is a record that stands alone and is made from its fields, which never change."""
        own = [each for each in fields(declaration) if not each.static]
        match constructors(declaration):
            case [made] if declaration.kind is TypeKind.RECORD and made.synthetic:
                is_direct = [each.name for each in made.parameters] == [each.name for each in own]
                stands_alone = declaration.base is None and not self.hierarchy.descendants[declaration.id]
                return is_direct and stands_alone and all(map(self.usage.is_set_once, own))
        return False

    @cached_property
    def entries(self) -> list[Function]:
        functions = self.program.functions.values()
        return [each for each in functions if each.protocol == "main" and self.role(each) is Role.SOURCE]

    @cached_property
    def copied(self) -> set[str]:
        """The types whose instances are copied field by field."""
        functions = self.program.functions.values()
        copying = (each for each in functions if _COPY in self.references.uses(each).operations)
        nodes = (node for each in copying for node in walk(each.body or ()) if isinstance(node, Operation))
        kinds = (node.arguments[0].type for node in nodes if node.name == _COPY)
        return {kind.name for kind in kinds if isinstance(kind, Declared)}

    @cached_property
    def _lowerings(self) -> list[Lowering]:
        return [Lowering(self.program, each, self.settings.integers) for each in self.abilities]
