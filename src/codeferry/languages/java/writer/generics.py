"""Signatures that Java's generics ask more of than the pivot's do."""

from dataclasses import replace

from codeferry.languages.java.writer.types import held, is_generic_array, is_primitive
from codeferry.languages.planning.generics import variables_in
from codeferry.pivot.declarations import Declaration, Function
from codeferry.pivot.passes.declarations import map_declarations
from codeferry.pivot.program import Program
from codeferry.pivot.types import Nullable, Simple, Type, Variable

_GENERIC_RESULTS = ("iterator.next", "list.get", "entry.key", "entry.value")


def with_java_generics(program: Program) -> Program:
    def fitted(member: Declaration) -> Declaration:
        if not isinstance(member, Function):
            return member
        return _declaring(member) if member.static else _overriding(program, member)

    return map_declarations(program, fitted)


def _declaring(method: Function) -> Function:
    """A static method does not see its class's type parameters, so it declares those that it uses."""
    kinds = (method.result, *(each.type for each in method.parameters))
    own = {each.name for each in method.type_parameters}
    others = {each.name: each for kind in kinds for each in variables_in(kind) if each.name not in own}
    return replace(method, type_parameters=(*method.type_parameters, *others.values())) if others else method


def _overriding(program: Program, method: Function) -> Function:
    """It takes and gives objects where the method that it overrides has type variables."""
    if not (method.overrides or method.protocol):
        return method
    generic = [program.functions[name] for name in method.overrides if name in program.functions]
    parameters = list(method.parameters)
    for at, each in enumerate(method.parameters):
        theirs = [taken.type for other in generic for taken in other.parameters[at : at + 1]]
        if method.protocol == "call" or any(isinstance(kind, Variable) for kind in theirs):
            parameters[at] = replace(each, type=_boxed(each.type))
        elif not is_generic_array(each.type) and any(map(is_generic_array, theirs)):
            parameters[at] = replace(each, type=Simple.ANY)
    gives_object = method.protocol in _GENERIC_RESULTS or any(
        isinstance(each.result, Variable) for each in generic
    )
    return replace(
        method, parameters=tuple(parameters), result=_boxed(method.result) if gives_object else method.result
    )


def _boxed(kind: Type) -> Type:
    return Nullable(kind) if is_primitive(held(kind)) else kind
