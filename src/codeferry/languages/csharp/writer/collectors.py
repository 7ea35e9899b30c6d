"""Removes collectors, which C# has no type for: each becomes an operation on the stream that it collects."""

from codeferry.languages.planning.generics import plain
from codeferry.pivot.expressions import Expression, Lambda, Local, Operation
from codeferry.pivot.statements import Return
from codeferry.pivot.types import Builtin, Signature, Simple, Type

_STAGES = {
    "collector.mapping": "stream.map",
    "collector.filtering": "stream.filter",
    "collector.flat_mapping": "stream.flat_map",
}
_GROUPINGS = ("collector.group", "collector.group_into", "collector.partition")


def without_collector(node: Operation) -> Expression:
    match node:
        case Operation("stream.collect", (items, Operation(name, arguments))) if name.startswith(
            "collector."
        ):
            return _collected(items, name, arguments, node.type)
    return node


def _collected(items: Expression, name: str, arguments: tuple[Expression, ...], result: Type) -> Expression:
    if name in _STAGES:
        function, rest = arguments
        given = function.type.result if isinstance(function.type, Signature) else Simple.ANY
        kinds = {"stream.map": Builtin("stream", (given,)), "stream.flat_map": given}
        staged = Operation(_STAGES[name], (items, function), type=kinds.get(_STAGES[name], items.type))
        return without_collector(Operation("stream.collect", (staged, rest), type=result))
    if name in _GROUPINGS and isinstance(table := plain(result), Builtin) and table.arguments:
        group = Local("<group>", type=items.type)
        value = Operation("stream.collect", (group, arguments[-1]), type=table.arguments[-1])
        finish = Lambda((group,), (Return(value),), type=Signature((group.type,), value.type))
        arguments = (*arguments[:-1], finish)
    return Operation(name.replace("collector.", "collect."), (items, *arguments), type=result)
