"""Other members that do what an unmapped one does, so that the tables need not list every overload."""

from collections.abc import Iterator
from dataclasses import replace

from codeferry.languages.csharp.reader.facts import NONE
from codeferry.languages.csharp.reader.scope import Scope
from codeferry.languages.csharp.reader.uses import Argument, Use
from codeferry.languages.reading.building import helper
from codeferry.languages.reading.prelude import PACKAGE
from codeferry.pivot.expressions import Call, Unsupported
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import Array, Char, Declared, Int, Text

# Only the invariant culture is mapped, and only a token that is never cancelled.
_IDLE = ("IFormatProvider", "CultureInfo", "CancellationToken")
_OPERATORS = {
    "op_Addition": "Add",
    "op_Subtraction": "Subtract",
    "op_Multiply": "Multiply",
    "op_Division": "Divide",
    "op_UnaryNegation": "Negate",
}
_SPANS = ("Memory", "ReadOnlyMemory", "SearchValues")
_STRING, _BYTE = "System.String", Int(8, signed=False)


def substitutes(scope: Scope, use: Use) -> Iterator[Use]:
    """Each builds on those before it."""
    if use.member.parameters is not None:
        for change in (_without_idle, _as_spans, _without_spans, _without_waiting, _as_method):
            if (changed := change(scope, use)) is not None:
                yield (use := changed)


def _without_idle(scope: Scope, use: Use) -> Use | None:
    """An `out` parameter has no argument here, so the places count from the start."""
    parameters, receivers = use.member.parameters or (), int(use.has_receiver)
    idle = {at for at, name in enumerate(parameters) if name in _IDLE}
    dropped = [use.arguments[receivers + at].value for at in idle]
    if not idle or any(isinstance(node, Unsupported) for each in dropped for node in walk(each)):
        return None
    return replace(
        use,
        member=replace(use.member, parameters=tuple(name for name in parameters if name not in _IDLE)),
        arguments=tuple(each for at, each in enumerate(use.arguments, -receivers) if at not in idle),
    )


def _as_spans(scope: Scope, use: Use) -> Use | None:
    parameters = tuple("Span" if name in _SPANS else name for name in use.member.parameters or ())
    member = replace(use.member, parameters=parameters)
    return replace(use, member=member) if member != use.member else None


def _without_spans(scope: Scope, use: Use) -> Use | None:
    """A span that is only read may as well be a string or an array."""
    parameters, arguments = list(use.member.parameters or ()), list(use.arguments)
    for at, each in enumerate(use.arguments[use.has_receiver :]):
        is_only_read = scope.catalogue.class_of(each.type).name in ("ReadOnlySpan", "ReadOnlyMemory")
        if not is_only_read or not isinstance(each.value.type, Declared):
            continue
        if each.value.type.arguments == (Char(),):
            parameters[at], copy = "string", helper("Span.Text(Span)", Text(), each.value)
        elif each.value.type.arguments == (_BYTE,):
            parameters[at], copy = (
                "byte[]",
                Call(f"{PACKAGE}.Span.ToArray()", (), each.value, type=Array(_BYTE)),
            )
        else:
            continue
        arguments[use.has_receiver + at] = Argument(copy, NONE)
    member = replace(use.member, parameters=tuple(parameters))
    if member == use.member or use.result == use.arguments[0].value.type:
        return None
    if member.declared_in == "System.MemoryExtensions" and parameters[0] == "string":
        member = replace(member, owners=(_STRING,), parameters=tuple(parameters[1:]))
    return replace(use, member=member, arguments=tuple(arguments))


def _without_waiting(scope: Scope, use: Use) -> Use | None:
    name = use.member.name.removesuffix("Async")
    return use.renamed(name) if name != use.member.name else None


def _as_method(scope: Scope, use: Use) -> Use | None:
    """An operator as a method of its first operand."""
    first, *rest = use.member.parameters or ("",)
    if use.member.name not in _OPERATORS or first != use.member.declared_in.rpartition(".")[2]:
        return None
    member = replace(use.member, name=_OPERATORS[use.member.name], parameters=tuple(rest))
    return replace(use, member=member)
