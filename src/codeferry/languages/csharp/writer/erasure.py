"""Which type parameters C# can keep.

Its generics are reified, so `Box<string>` is no `Box<object>`. A class that the program uses raw, with a
wildcard or across its instantiations loses its parameters, and each stands for its bound.
"""

from collections.abc import Iterator

from codeferry.languages.planning.error_kinds import is_error
from codeferry.languages.planning.flows import flows_in
from codeferry.languages.planning.generics import captured_parameters, parts_of, variables_in
from codeferry.pivot.declarations import Declaration, Field, Function, TypeDeclaration
from codeferry.pivot.expressions import Cast, IsInstance, New, TypeLiteral
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Declare
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import Builtin, Declared, Simple, Type, Variable


class Erasure:
    def __init__(self, program: Program) -> None:
        self._program = program
        generic = {name for name, each in program.types.items() if each.type_parameters}
        self._erased = generic & set(self._misused()) if generic else set()
        for name in list(self._erased):
            self._erased.update(self._instantiated_by(name))
        self._kept: dict[str, tuple[Variable, ...]] = {}

    def parameters(self, declaration: TypeDeclaration | Function) -> tuple[Variable, ...]:
        """A nested class takes as its own those of the classes around it that it uses."""
        if declaration.id not in self._kept:
            self._kept[declaration.id] = tuple(filter(_can_be_bound, self._unerased(declaration)))
        return self._kept[declaration.id]

    def _unerased(self, declaration: TypeDeclaration | Function) -> tuple[Variable, ...]:
        if isinstance(declaration, Function):
            return declaration.type_parameters
        own = () if declaration.id in self._erased else declaration.type_parameters
        around = self.parameters(self._program.types[declaration.owner]) if declaration.owner else ()
        taken = captured_parameters(self._program, declaration)[len(declaration.type_parameters) :]
        return (*own, *(each for each in taken if each in around))

    def _misused(self) -> Iterator[str]:
        for declaration in self._program.declarations:
            for kind in (part for each in _written_types(declaration) for part in parts_of(each)):
                if isinstance(kind, Declared) and self._is_vague(kind):
                    yield kind.name
            if isinstance(declaration, Function):
                for value, wanted in flows_in(self._program, declaration):
                    yield from _mismatched(value.type, wanted)

    def _instantiated_by(self, name: str) -> Iterator[str]:
        """The ancestors whose arguments depend on a class's parameters, and so are lost with those."""
        declaration = self._program.types[name]
        for parent in (declaration.base, *declaration.interfaces):
            if (
                isinstance(parent, Declared)
                and parent.name in self._program.types
                and any(variables_in(parent))
            ):
                yield from (parent.name, *self._instantiated_by(parent.name))

    def _is_vague(self, kind: Declared) -> bool:
        declaration = self._program.types.get(kind.name)
        pairs = zip(declaration.type_parameters if declaration else (), kind.arguments, strict=False)
        return not kind.arguments or any(
            given in (Simple.ANY, Simple.UNKNOWN) or _name(given) == _name(each.bound) != ""
            for each, given in pairs
        )


def _written_types(declaration: Declaration) -> Iterator[Type]:
    match declaration:
        case Field():
            yield declaration.type
        case TypeDeclaration():
            yield from filter(None, (declaration.base, *declaration.interfaces))
            yield from (each.bound for each in declaration.type_parameters)
        case Function():
            yield declaration.result
            yield from (each.type for each in declaration.parameters)
            yield from (each.bound for each in declaration.type_parameters)
            for node in walk(declaration.body or ()):
                match node:
                    case IsInstance(_, kind) | TypeLiteral(kind) | Cast(type=kind) | New(type=kind):
                        yield kind
                    case Declare(variable):
                        yield variable.type


def _mismatched(given: Type, wanted: Type) -> Iterator[str]:
    match given, wanted:
        case Declared(name, (_, *_) as arguments), Declared(other, taken) if name == other:
            if arguments != taken and not any(variables_in(wanted)):
                yield name


def _can_be_bound(variable: Variable) -> bool:
    """Of the library's types, only errors are classes in C# that all their values derive from."""
    bound = variable.bound
    is_free = bound in (Simple.ANY, Simple.UNKNOWN) or _name(bound) == "comparable"
    return is_free or is_error(bound) or isinstance(bound, Declared)


def _name(kind: Type) -> str:
    return kind.name if isinstance(kind, Builtin | Declared) else ""
