"""Finds the members of dependencies that a program's source uses."""

from dataclasses import dataclass, field
from typing import Literal

from codeferry.languages.conventions import Conventions
from codeferry.pivot.declarations import Function, Role
from codeferry.pivot.expressions import Expression, Unsupported
from codeferry.pivot.program import Program
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import Builtin, Declared, Foreign, Simple, Type, Variable

CONSTRUCTOR = "<init>"


@dataclass(frozen=True)
class Use:
    """A field is read through a function of its name. `owner` is the class that it is used through."""

    owner: str
    name: str
    parameters: tuple[str, ...]
    receiver: Expression | None
    arguments: tuple[Expression, ...]

    @property
    def id(self) -> str:
        return f"{self.owner}.{self.name}({','.join(self.parameters)})"

    @property
    def kind(self) -> Literal["constructor", "method", "static"]:
        return "constructor" if self.name == CONSTRUCTOR else "method" if self.receiver else "static"


@dataclass
class Member:
    """Its types are those that all its uses agree on."""

    first: Use
    result: Type
    argument_types: tuple[Type, ...]
    callers: set[str] = field(default_factory=set)

    @property
    def id(self) -> str:
        return self.first.id

    @property
    def owner(self) -> str:
        return self.first.owner


class Uses:
    def __init__(self, program: Program, conventions: Conventions) -> None:
        self._program = program
        self._conventions = conventions
        self.members: dict[str, Member] = {}
        for function in program.functions.values():
            if program.module_of[function.id].role is Role.SOURCE and not program.bare:
                self._gather(function)

    def use(self, node: Unsupported) -> Use | None:
        qualified, _, listed = (node.member or "").partition("(")
        declared_in, _, name = qualified.rpartition(".")
        parameters = tuple(filter(None, listed.removesuffix(")").split(",")))
        receivers = len(node.operands) - len(parameters)
        if not declared_in or not self._conventions.is_dependency(declared_in) or receivers not in (0, 1):
            return None
        receiver = node.operands[0] if receivers else None
        owner = self.foreign_class(receiver.type) if receiver and name != CONSTRUCTOR else None
        return Use(owner or declared_in, name, parameters, receiver, node.operands[receivers:])

    def foreign_class(self, kind: Type | None) -> str | None:
        """The dependency's class that a type is, or extends."""
        match kind:
            case Foreign(name) if self._conventions.is_dependency(name):
                return name
            case Declared(name) if name in self._program.types:
                declaration = self._program.types[name]
                return next(
                    filter(None, map(self.foreign_class, (declaration.base, *declaration.interfaces))), None
                )
            case Variable(bound=bound):
                return self.foreign_class(bound)
        return None

    def _gather(self, function: Function) -> None:
        for node in walk(function.body or ()):
            if isinstance(node, Unsupported) and (use := self.use(node)):
                types = tuple(each.type for each in use.arguments)
                member = self.members.setdefault(use.id, Member(use, node.type, types))
                member.result = _agreed(member.result, node.type)
                member.argument_types = tuple(map(_agreed, member.argument_types, types))
                member.callers.add(function.id)


def _agreed(one: Type, other: Type) -> Type:
    if Simple.NULL in (one, other):
        return other if one is Simple.NULL else one
    if isinstance(one, Foreign) and isinstance(other, Foreign) and one.name == other.name:
        return one
    if isinstance(one, Builtin) and isinstance(other, Builtin) and one.name == other.name:
        return Builtin(one.name, tuple(map(_agreed, one.arguments, other.arguments)))
    return one if one == other else Simple.ANY
