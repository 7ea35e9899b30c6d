"""What the notations of languages with `new`, `var` and semicolons share."""

import re
from abc import ABC

from codeferry.languages.notation import ScriptNotation
from codeferry.pivot.declarations import Function, FunctionKind
from codeferry.records.cases import Step
from codeferry.records.values import Stub


class BracesNotation(ScriptNotation, ABC):
    def _call(self, function: Function, step: Step) -> str:
        pairs = zip(step.arguments, function.parameters, strict=False)
        arguments = ", ".join(self.value(value, parameter.type) for value, parameter in pairs)
        if function.kind is FunctionKind.CONSTRUCTOR:
            return f"new {self._type(function.owner or '')}({arguments})"
        symbol = self._symbols.functions.get(function.id)
        call = self._member(symbol.name if symbol else function.name, arguments)
        if step.receiver is not None:
            return f"{self.value(step.receiver)}.{call}"
        return call if self._program.bare or not symbol else f"{_simple(symbol.container)}.{call}"

    def _member(self, name: str, arguments: str) -> str:
        return f"{name}({arguments})"

    def _stub(self, stub: Stub) -> str:
        given = self._values([each for row in stub.answers.values() for each in row])
        return self._elided(f"a stub that answers {given or 'nothing'}")

    def _type(self, type_id: str) -> str:
        symbol = self._symbols.types.get(type_id)
        return _simple(symbol.container if symbol else type_id)

    def _field(self, field: str) -> str:
        symbol = self._symbols.fields.get(field)
        return f"{_simple(symbol.container)}.{symbol.name}" if symbol else field

    def _binding(self, name: str, expression: str) -> str:
        return f"var {name} = {expression};"

    def _statement(self, expression: str) -> str:
        return f"{expression};"

    def _elided(self, description: str) -> str:
        return f"null /* {description.replace('*/', '* /')} */"


def _simple(run_time_name: str) -> str:
    """Without its namespace and arity, and with dots between nested types."""
    return re.sub(r"[$+]", ".", re.sub(r"`\d+", "", run_time_name.rpartition(".")[2]))
