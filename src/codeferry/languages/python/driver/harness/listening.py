"""Notes what an original's functions are given while its tests or its main program run."""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from .bindings import Abandoned, Bindings
from .catalogue import UNDECLARED, Catalogue
from .encoding import Encoder
from .sources import PROJECT
from .statics import Statics

_MOST_LOOKS = 400
_LARGEST_CALL = 20_000
_SAMPLE = 20


class Listener:
    """`sources` has the file of each module. Only calls of `functions` are kept."""

    def __init__(self, catalogue: Catalogue, sources: Mapping[str, str], functions: Collection[str]) -> None:
        self._catalogue, self._sources, self._functions = catalogue, sources, set(functions)
        self._looks: Counter[str] = Counter()
        self._calls: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        self._types: defaultdict[str, defaultdict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self._seen_with: tuple[int, Bindings, Statics] | None = None
        self._is_busy = False
        self.big: set[int] = set()

    def entered(self, function: str, variables: Mapping[str, Any]) -> None:
        inputs = self._catalogue.inputs.get(function)
        self._looks[function] += 1
        if inputs is None or self._is_busy or self._looks[function] > _MOST_LOOKS:
            return
        self._is_busy = True  # writing a value down may run the project's code
        with suppress(Exception, Abandoned):
            for name in inputs.names:
                self._types[function][name].add(_annotation(variables[name], 4))
            if function in self._functions:
                self._keep(
                    function, variables.get(inputs.receiver or ""), [variables[name] for name in inputs.names]
                )
        self._is_busy = False

    def report(self) -> dict[str, Any]:
        return {
            "calls": {function: list(calls.values()) for function, calls in self._calls.items()},
            "types": {
                function: {name: sorted(seen) for name, seen in each.items()}
                for function, each in self._types.items()
            },
            "big": sorted(self.big),
        }

    def _keep(self, function: str, receiver: Any, arguments: list[Any]) -> None:
        bindings, statics = self._current()
        encode = Encoder(bindings, statics.constants, {}, state=True, consuming=False).value
        step = {
            "function": function,
            "receiver": encode(receiver, UNDECLARED),
            "arguments": [
                encode(*each)
                for each in zip(arguments, self._catalogue.functions[function].parameters, strict=True)
            ],
        }
        if len(text := json.dumps(step)) < _LARGEST_CALL:
            self._calls[function][text] = {"steps": [step]}

    def _current(self) -> tuple[Bindings, Statics]:
        """Classes come into being as modules are imported, and a program's are in `__main__`."""
        main = sys.modules["__main__"]
        for module, file in self._sources.items():
            if getattr(main, "__file__", "") == PROJECT + file:
                sys.modules.setdefault(module, main)
        size = sum(len(vars(sys.modules[each])) for each in self._sources if each in sys.modules)
        if self._seen_with is None or self._seen_with[0] != size:
            bindings = Bindings(self._catalogue, self._sources, {})
            self._seen_with = size, bindings, Statics(bindings)
        return self._seen_with[1:]


def _annotation(value: Any, depth: int) -> str:
    kind = type(value)

    def either(items: Any) -> str:
        return " | ".join(sorted({_annotation(each, depth - 1) for each in islice(items, _SAMPLE)})) or "..."

    if value is None or not depth:
        return "None" if value is None else "..."
    if isinstance(value, dict):
        return f"dict[{either(value.keys())}, {either(value.values())}]"
    if kind in (list, set, frozenset):
        return f"{kind.__name__}[{either(value)}]"
    if kind is tuple:
        return f"tuple[{either(value)}, ...]"
    return kind.__name__ if kind.__module__ == "builtins" else f"{kind.__module__}.{kind.__qualname__}"
