"""The prelude's functions and their types, by which formulas and the reader call them."""

from dataclasses import dataclass, replace
from typing import TypeAlias

from codeferry.languages.cpp.reader.conversions import fitted
from codeferry.languages.cpp.reader.kinds import SIZE, element_of
from codeferry.languages.reading.prelude import PACKAGE
from codeferry.languages.tables.formulas import plain
from codeferry.pivot.declarations import Declaration, Function, FunctionKind, Module, TypeDeclaration
from codeferry.pivot.expressions import Call, Expression, Literal, New
from codeferry.pivot.program import nested
from codeferry.pivot.types import I32, Array, Builtin, Declared, Nullable, Signature, Type, Variable

CLAMPED = f"{PACKAGE}.Numbers.clamped(unsigned long)"


@dataclass(frozen=True)
class PreludeFunction:
    """The object of a method is its first parameter."""

    id: str
    parameters: tuple[Type, ...]
    result: Type
    is_method: bool = False
    is_constructor: bool = False


# By a name such as `Strings.at` and the number of arguments.
PreludeIndex: TypeAlias = dict[tuple[str, int], PreludeFunction]


def index_of(modules: list[Module]) -> PreludeIndex:
    index: PreludeIndex = {}
    for module in modules:
        for each in nested(module.members):
            if isinstance(each, Function) and each.kind is not FunctionKind.INITIALISER:
                own, is_constructor = Declared(each.owner or ""), each.kind is FunctionKind.CONSTRUCTOR
                is_method = not (each.static or is_constructor)
                taken = (*[own] * is_method, *(parameter.type for parameter in each.parameters))
                made = PreludeFunction(
                    each.id, taken, own if is_constructor else each.result, is_method, is_constructor
                )
                index[f"{module.name}.{'new' if is_constructor else each.name}", len(taken)] = made
    return index


def generic(declaration: TypeDeclaration) -> TypeDeclaration:
    """The prelude is written over placeholder types, which become its functions' type parameters."""

    def variables(kind: Type) -> list[Variable]:
        return (
            [kind]
            if isinstance(kind, Variable)
            else [each for inner in inner_types(kind) for each in variables(inner)]
        )

    def with_variables(member: Declaration) -> Declaration:
        if not isinstance(member, Function):
            return member
        found = (each for parameter in member.parameters for each in variables(parameter.type))
        return replace(member, type_parameters=tuple(dict.fromkeys(found)))

    return replace(declaration, members=tuple(map(with_variables, declaration.members)))


def prelude_call(index: PreludeIndex, name: str, arguments: tuple[Expression, ...]) -> Expression:
    function = index[name, len(arguments)]
    signature = instantiated(Signature(function.parameters, function.result), arguments)
    given = tuple(
        value if isinstance(declared, Variable) and isinstance(value.type, Nullable) else passed(value, kind)
        for value, declared, kind in zip(arguments, function.parameters, signature.parameters, strict=True)
    )
    result = signature.result
    if function.is_constructor:
        return New(function.id, given, type=result)
    if function.is_method:
        return Call(function.id, given[1:], given[0], type=result)
    return Call(function.id, given, type=result)


def instantiated(signature: Signature, arguments: tuple[Expression, ...]) -> Signature:
    known = _bound(signature.parameters, tuple(each.type for each in arguments))
    return Signature(
        tuple(_filled(each, known) for each in signature.parameters), _filled(signature.result, known)
    )


def passed(value: Expression, kind: Type) -> Expression:
    """A size that 32 bits cannot hold, as `npos` is, arrives as a negative number."""
    if value.type != SIZE or kind != I32 or isinstance(value, Literal):
        return fitted(value, kind)
    return Call(CLAMPED, (value,), type=I32)


def inner_types(kind: Type) -> tuple[Type, ...]:
    match kind:
        case Array(inner) | Nullable(inner):
            return (inner,)
        case Builtin(arguments=arguments):
            return arguments
        case Signature(parameters, result):
            return (*parameters, result)
    return ()


def _bound(wanted: tuple[Type, ...], given: tuple[Type, ...]) -> dict[Variable, Type]:
    """What each type variable stands for, by its first use."""
    found: dict[Variable, Type] = {}
    for first, second in zip(wanted, given, strict=False):
        is_listed = isinstance(first, Builtin) and first.name in ("list", "collection", "iterable")
        inner = (element_of(second),) if is_listed else inner_types(second)
        more = {first: second} if isinstance(first, Variable) else _bound(inner_types(first), inner)
        found = more | found
    return found


def _filled(kind: Type, known: dict[Variable, Type]) -> Type:
    inner = tuple(_filled(each, known) for each in inner_types(kind))
    match kind:
        case Variable():
            return known.get(kind, kind)
        case Array():
            return Array(inner[0])
        case Nullable():
            return Nullable(plain(inner[0]))
        case Builtin(name):
            return Builtin(name, inner)
        case Signature():
            return Signature(inner[:-1], inner[-1])
    return kind
