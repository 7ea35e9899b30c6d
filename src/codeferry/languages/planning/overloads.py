"""Words that tell overloads apart, for targets that have one function for each name."""

from collections import Counter
from collections.abc import Sequence

from codeferry.languages.planning.words import snake_case
from codeferry.pivot.declarations import Function, Parameter
from codeferry.pivot.expressions import Call
from codeferry.pivot.traversal import walk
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
_LONGEST_NAMES = 28


def suffixes(function: Function, overloads: Sequence[Function]) -> list[str]:
    """Endings for an overload's name in snake case, the best first. The plainest one has an empty ending."""
    shared = _kinds(overloads[0].parameters)
    for overload in overloads[1:]:
        shared &= _kinds(overload.parameters)
    telling = _without(function.parameters, shared)
    rivals = [
        each
        for each in overloads
        if each.id != function.id and len(each.parameters) == len(function.parameters)
    ]
    extends = any(not _without(each.parameters, shared) for each in overloads)
    own_names = all(_names(each.parameters) != _names(function.parameters) for each in rivals)
    endings = _endings(telling or function.parameters, by_type=bool(rivals) and not (extends and own_names))
    return ["", *endings] if function is _plainest(overloads) else endings or [""]


def _plainest(overloads: Sequence[Function]) -> Function | None:
    """The only shortest one, or else the only one of the shortest that the others hand over to."""
    fewest = min(len(each.parameters) for each in overloads)
    shortest = [each for each in overloads if len(each.parameters) == fewest]
    called = {
        node.function
        for each in overloads
        for node in walk(each.body or ())
        if isinstance(node, Call) and node.function != each.id
    }
    chosen = shortest if len(shortest) == 1 else [each for each in shortest if each.id in called]
    return chosen[0] if len(chosen) == 1 else None


def constructor_suffixes(parameters: Sequence[Parameter]) -> list[str]:
    """What a named constructor is made from, the best first."""
    first = parameters[:_LONGEST_SUFFIX]
    first = first if len(_names(first)) <= _LONGEST_NAMES else first[:1]
    endings = [_names(first), _types(first)]
    is_telling = all(len(each.name) > 1 for each in first)
    return [*(endings if is_telling else reversed(endings)), _names(parameters), _types(parameters)]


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
