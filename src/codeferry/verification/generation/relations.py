"""Integer arguments that speak of the sequences beside them: lengths, bounds and indexes."""

import re
from collections.abc import Sequence

from codeferry.pivot.declarations import Parameter
from codeferry.pivot.types import Int
from codeferry.records.values import Items, Value
from codeferry.verification.generation.scalars import Scalars, fitted

_LENGTH = re.compile(r"[nm]\d?|.*(len|length|size|count)\d?|rows?|cols?|columns", re.IGNORECASE)
_START = re.compile(r"l|lo|low|left|beg|first|(start|begin|from|off|offset)\w*", re.IGNORECASE)
_END = re.compile(r"[rh]|hi|high|right|last|to|(end|stop|until)\w*", re.IGNORECASE)
_INDEX = re.compile(r"[ijk]|idx|.*(index|pos|position)", re.IGNORECASE)


def related(parameters: Sequence[Parameter], arguments: Sequence[Value], scalars: Scalars) -> list[Value]:
    """Mostly makes such arguments fit, since a call that is out of range shows little."""
    lengths = [length for argument in arguments for length in _dimensions(argument)]
    fitting = list(arguments)
    if not lengths or scalars.chance(0.1):
        return fitting
    unclaimed, start = list(lengths), 0
    for place, parameter in enumerate(parameters):
        if not isinstance(parameter.type, Int):
            continue
        length = unclaimed[0] if unclaimed else lengths[-1]
        if _LENGTH.fullmatch(parameter.name) and (unclaimed or scalars.chance(0.5)):
            number = length - start if scalars.chance(0.85) else scalars.between(0, length - start)
            del unclaimed[:1]
        elif _START.fullmatch(parameter.name):
            number = start = 0 if scalars.chance(0.5) else scalars.between(0, length - 1)
        elif _END.fullmatch(parameter.name):
            number = scalars.pick((length - 1, length - 1, length, scalars.between(start, length - 1)))
        elif _INDEX.fullmatch(parameter.name) and scalars.chance(0.8):
            number = scalars.between(0, length)
        elif scalars.chance(0.35):
            number = scalars.pick((length, length - 1, scalars.between(0, length)))
        else:
            continue
        fitting[place] = fitted(number, parameter.type)
    return fitting


def _dimensions(value: Value) -> list[int]:
    if isinstance(value, str):
        return [len(value)]
    if not isinstance(value, Items):
        return []
    inner = _dimensions(value.items[0]) if value.items and isinstance(value.items[0], Items) else []
    return [len(value.items) + value.padding, *inner]
