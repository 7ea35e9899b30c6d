"""Words that tell overloads apart, for targets that have one function for each name."""

from collections import Counter
from collections.abc import Sequence

from codeferry.languages.planning.words import snake_case
from codeferry.pivot.declarations import Function, Parameter
from codeferry.pivot.types import (
    Array,
    Builtin,
    Char,
    Declared,
    Float,
    Foreign,
    Int,
    Nullable,
    Signature,
    Simple,
    Text,
    Type,
)

_INTEGERS = {8: "byte", 16: "short", 32: "int", 64: "long", None: "big_int"}
_LONGEST_SUFFIX = 2


def suffixes(function: Function, overloads: Sequence[Function]) -> list[str]:
    """Endings for an overload's name in snake case, the best first. The plainest overload has an empty one."""
    shared = _kinds(overloads[0].parameters)
    for overload in overloads[1:]:
        shared &= _kinds(overload.parameters)
    telling = _without(function.parameters, shared)
    if not telling:
        return ["", *_endings(function.parameters, by_type=False)]
    count = len(function.parameters)
    others = [len(each.parameters) for each in overloads if each.id != function.id]
    plainest = [""] if all(count < other for other in others) else []
    return [*plainest, *_endings(telling, by_type=count in others)]


def constructor_suffixes(function: Function) -> list[str]:
    """What a named constructor is made from, the best first."""
    parameters = function.parameters
    by_name = all(len(each.name) > 1 for each in parameters[:_LONGEST_SUFFIX])
    endings = [_names(parameters[:_LONGEST_SUFFIX]), _types(parameters[:_LONGEST_SUFFIX])]
    return [*(endings if by_name else reversed(endings)), _names(parameters), _types(parameters)]


def type_word(kind: Type) -> str:
    match kind:
        case Int(bits):
            return _INTEGERS[bits]
        case Float(bits):
            return "float" if bits == 32 else "double"
        case Text():
            return "str"
        case Char():
            return "char"
        case Array(element):
            return f"{type_word(element)}_array"
        case Nullable(inner):
            return f"boxed_{type_word(inner)}"
        case Declared(name) | Builtin(name) | Foreign(name):
            return snake_case(name.rpartition(".")[2])
        case Signature():
            return "function"
        case Simple.BOOL:
            return "bool"
    return "object"


def _endings(parameters: Sequence[Parameter], *, by_type: bool) -> list[str]:
    if not parameters:
        return []
    last = parameters[-_LONGEST_SUFFIX:]
    named = [f"_with_{_names(parameters[-1:])}", f"_with_{_names(last)}", f"_with_{_names(parameters)}"]
    typed = [f"_{_types(parameters)}"]
    return typed + named if by_type and len(parameters) <= _LONGEST_SUFFIX else named + typed


def _names(parameters: Sequence[Parameter]) -> str:
    return "_and_".join(snake_case(each.name) for each in parameters)


def _types(parameters: Sequence[Parameter]) -> str:
    return "_".join(type_word(each.type) for each in parameters)


def _kinds(parameters: Sequence[Parameter]) -> Counter[str]:
    return Counter(type_word(each.type) for each in parameters)


def _without(parameters: Sequence[Parameter], shared: Counter[str]) -> list[Parameter]:
    left, telling = shared.copy(), []
    for parameter in parameters:
        word = type_word(parameter.type)
        left[word] -= 1
        if left[word] < 0:
            telling.append(parameter)
    return telling
