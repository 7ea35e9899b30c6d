"""Points a program's uses of its dependencies at the adapters."""

from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar, cast

from codeferry.migration.adapters.declaring import Declarer
from codeferry.migration.adapters.uses import Use, Uses
from codeferry.pivot.declarations import Annotation, Function, Role
from codeferry.pivot.expressions import Call, Cast, Expression, New, This, Unsupported
from codeferry.pivot.program import Program
from codeferry.pivot.types import Declared, Foreign, Simple, Variable

Part = TypeVar("Part")


def rewired(program: Program, uses: Uses, declarer: Declarer) -> Program:
    rewiring = _Rewiring(program, uses, declarer.classes)
    own = (each if each.role is Role.PRELUDE else rewiring.of(each) for each in program.modules)
    adapters = _Rewiring(program, uses, declarer.classes, generic=False).of(tuple(declarer.modules()))
    return replace(program, modules=(*own, *adapters), suites=rewiring.of(program.suites))


class _Rewiring:
    """Goes through declarations, bodies and types alike. What is not `generic` loses its type variables."""

    def __init__(
        self, program: Program, uses: Uses, classes: frozenset[str], *, generic: bool = True
    ) -> None:
        self._program = program
        self._uses = uses
        self._classes = classes
        self._generic = generic

    def of(self, part: Part) -> Part:
        return cast(Part, self._of(part))

    def _of(self, part: Any) -> Any:
        match part:
            case tuple():
                new = tuple(map(self._of, part))
                return part if all(one is other for one, other in zip(new, part, strict=True)) else new
            case Foreign(name) if name in self._classes:
                return Declared(name)
            case Variable() if not self._generic:
                return Simple.ANY
            case Unsupported() if (use := self._uses.use(part)) and use.id in self._uses.members:
                return self._inside(self._call(use, part))
            case Function():
                return self._inside(replace(part, overrides=(*part.overrides, *self._overridden(part))))
        return self._inside(part) if is_dataclass(part) and not isinstance(part, Annotation) else part

    def _inside(self, part: Any) -> Any:
        old = {slot.name: getattr(part, slot.name) for slot in fields(part)}
        changed = {name: new for name, value in old.items() if (new := self._of(value)) is not value}
        return replace(part, **changed) if changed else part

    def _call(self, use: Use, node: Unsupported) -> Expression:
        if use.kind == "constructor":
            return (
                Call(use.id, use.arguments, use.receiver, exact=True, type=Simple.VOID)
                if use.receiver
                else New(use.id, use.arguments, type=node.type)
            )
        result = self._uses.members[use.id].result
        call = Call(use.id, use.arguments, use.receiver, self._is_on_base(use), type=result)
        return call if self._of(result) == self._of(node.type) else Cast(call, type=node.type)

    def _is_on_base(self, use: Use) -> bool:
        """A call on `this` of what the class overrides reaches the dependency only through `super`."""
        if not (isinstance(use.receiver, This) and isinstance(use.receiver.type, Declared)):
            return False
        name = use.receiver.type.name
        members = (
            each
            for owner in (self._program.types[name], *self._program.ancestors(name))
            for each in owner.members
        )
        return any(isinstance(each, Function) and use.id in self._overridden(each) for each in members)

    def _overridden(self, function: Function) -> tuple[str, ...]:
        base = self._uses.foreign_class(Declared(function.owner or ""))
        signature = function.id.removeprefix(function.owner or "")
        member = self._uses.members.get(f"{base}{signature}")
        return (member.id,) if member and member.first.kind == "method" else ()
