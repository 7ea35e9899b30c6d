"""A method that overrides a generic one has to take and give objects where that has type variables."""

from dataclasses import replace

from codeferry.languages.java.writer.types import held, is_primitive
from codeferry.pivot.declarations import Declaration, Function
from codeferry.pivot.passes.declarations import map_declarations
from codeferry.pivot.program import Program
from codeferry.pivot.types import Nullable, Type, Variable

_GENERIC_RESULTS = ("iterator.next", "list.get", "entry.key", "entry.value")


def with_boxed_overrides(program: Program) -> Program:
    def boxing(method: Declaration) -> Declaration:
        if not isinstance(method, Function) or not (method.overrides or method.protocol):
            return method
        generic = [program.functions[name] for name in method.overrides if name in program.functions]
        parameters = tuple(
            replace(each, type=_boxed(each.type))
            if method.protocol == "call" or any(_is_variable(other, at) for other in generic)
            else each
            for at, each in enumerate(method.parameters)
        )
        gives_object = method.protocol in _GENERIC_RESULTS or any(
            isinstance(each.result, Variable) for each in generic
        )
        return replace(
            method, parameters=parameters, result=_boxed(method.result) if gives_object else method.result
        )

    return map_declarations(program, boxing)


def _is_variable(method: Function, position: int) -> bool:
    return any(isinstance(each.type, Variable) for each in method.parameters[position : position + 1])


def _boxed(kind: Type) -> Type:
    return Nullable(kind) if is_primitive(held(kind)) else kind
