"""What the languages' notations share: naming the results and the shared values of a script."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from codeferry.pivot.declarations import Function
from codeferry.pivot.program import Program
from codeferry.pivot.types import Simple, Type
from codeferry.records.cases import Script, Step
from codeferry.records.code import Symbols
from codeferry.records.values import Alias, Handle, Labelled, Value, within


class ScriptNotation(ABC):
    """Spells a script as one statement a call. Several threads must not share one."""

    def __init__(self, program: Program, symbols: Symbols) -> None:
        self._program, self._symbols = program, symbols
        self._shared: dict[int, str] = {}

    def script(self, script: Script) -> str:
        given = list(within(script.inputs))
        used = {each.step for each in given if isinstance(each, Handle)}
        aliased = {each.label for each in given if isinstance(each, Alias)}
        lines = [self._standard_input(self.value(script.stdin))] if script.stdin else []
        for each in reversed(given):  # inner values first
            if isinstance(each, Labelled) and each.label in aliased:
                lines.append(self._binding(f"shared{each.label}", self._literal(each, Simple.ANY)))
                self._shared[each.label] = f"shared{each.label}"
        lines += (
            self._statement(f"{self._field(field)} = {self.value(value)}")
            for field, value in script.statics.items()
        )
        for index, step in enumerate(script.steps):
            call = self._step(step)
            lines.append(self._binding(f"v{index + 1}", call) if index in used else self._statement(call))
        self._shared.clear()
        return "\n".join(lines)

    def value(self, value: Value, kind: Type = Simple.ANY) -> str:
        if isinstance(value, Handle):
            return f"v{value.step + 1}"
        if isinstance(value, Alias) or (isinstance(value, Labelled) and value.label in self._shared):
            return self._shared.get(value.label, self._elided("seen before"))
        return self._literal(value, kind)

    def _values(self, values: Sequence[Value], kind: Type = Simple.ANY) -> str:
        return ", ".join(self.value(each, kind) for each in values)

    def _step(self, step: Step) -> str:
        function = self._program.functions.get(step.function)
        if function is None or function.initialises:
            return self._field(function.initialises if function and function.initialises else step.function)
        return self._call(function, step)

    @abstractmethod
    def _call(self, function: Function, step: Step) -> str: ...

    @abstractmethod
    def _literal(self, value: Value, kind: Type) -> str: ...

    @abstractmethod
    def _field(self, field: str) -> str: ...

    @abstractmethod
    def _binding(self, name: str, expression: str) -> str: ...

    @abstractmethod
    def _statement(self, expression: str) -> str: ...

    @abstractmethod
    def _standard_input(self, literal: str) -> str: ...

    @abstractmethod
    def _elided(self, description: str) -> str:
        """An expression in place of a value that no code can spell."""
