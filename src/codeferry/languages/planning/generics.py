"""Type variables: where they stand, and what they stand for."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from codeferry.languages.planning.hierarchy import fields
from codeferry.pivot.declarations import Function, TypeDeclaration
from codeferry.pivot.program import Program
from codeferry.pivot.types import Array, Builtin, Declared, Nullable, Signature, Simple, Type, Variable


def plain(kind: Type) -> Type:
    return kind.inner if isinstance(kind, Nullable) else kind


def variables_in(kind: Type) -> Iterator[Variable]:
    return (each for each in parts_of(kind) if isinstance(each, Variable))


def matched(generic: Type, given: Type) -> Iterator[tuple[str, Type]]:
    """What the variables in one type stand for in another."""
    match generic, given:
        case Variable(name), _ if given is not Simple.NULL:
            yield name, given
        case Array(element), Array(other):
            yield from matched(element, other)
        case Builtin(_, parts) | Declared(_, parts), Builtin(_, others) | Declared(_, others):
            yield from (each for pair in zip(parts, others, strict=False) for each in matched(*pair))


def captured_parameters(program: Program, declaration: TypeDeclaration) -> tuple[Variable, ...]:
    """A class's own type parameters, and then those of the classes around it that it uses."""
    kinds = [each.type for each in fields(declaration) if not each.static]
    kinds += [*declaration.interfaces, *filter(None, [declaration.base])]
    for member in (each for each in declaration.members if isinstance(each, Function)):
        kinds += [member.result, *(each.type for each in member.parameters)]
    used = {each.name for kind in kinds for each in variables_in(kind)}
    around = captured_parameters(program, program.types[declaration.owner]) if declaration.owner else ()
    own = {each.name for each in declaration.type_parameters}
    return (*declaration.type_parameters, *(each for each in around if each.name in used - own))


def parts_of(kind: Type) -> Iterator[Type]:
    """A type and all those that it is made of."""
    yield kind
    match kind:
        case Array(inner) | Nullable(inner):
            yield from parts_of(inner)
        case Builtin(_, parts) | Declared(_, parts):
            yield from (each for part in parts for each in parts_of(part))
        case Signature(parameters, result):
            yield from (each for part in (*parameters, result) for each in parts_of(part))


def substituted(kind: Type, bindings: Mapping[str, Type]) -> Type:
    match kind:
        case Variable(name):
            return bindings.get(name, kind)
        case Array(element):
            return Array(substituted(element, bindings))
        case Nullable(inner):
            return Nullable(plain(substituted(inner, bindings)))
        case Builtin(_, parts) | Declared(_, parts):
            return replace(kind, arguments=tuple(substituted(each, bindings) for each in parts))
        case Signature(parameters, result):
            taken = tuple(substituted(each, bindings) for each in parameters)
            return Signature(taken, substituted(result, bindings))
    return kind
