"""One case as the body of a test."""

import builtins
from dataclasses import dataclass

from codeferry.languages.planning.words import Scope, snake_case
from codeferry.languages.python.error_classes import builtin_stand_in, caught_by
from codeferry.languages.python.library import PythonLibrary
from codeferry.languages.python.shipped_cases.assertions import assertion
from codeferry.languages.python.shipped_cases.spelling import (
    Names,
    Spelling,
    UnspellableError,
    is_nan,
    is_scalar,
)
from codeferry.pivot.declarations import Function, FunctionKind
from codeferry.pivot.operations.errors import lineage
from codeferry.pivot.types import Builtin, Declared, Simple, Type
from codeferry.records.cases import Case, Outcome, Raised, Step
from codeferry.records.values import Alias, Constant, Entries, Handle, Instance, Items, Value, parts, within

_OPERATORS = {
    "__call__": "{0}({1})",
    "__eq__": "{0} == {1}",
    "__getitem__": "{0}[{1}]",
    "__hash__": "hash({0})",
    "__iter__": "iter({0})",
    "__len__": "len({0})",
    "__str__": "str({0})",
}
_STREAMS = ("output", "printer", "writer")


@dataclass(frozen=True)
class Body:
    lines: tuple[str, ...]
    imports: frozenset[str]
    fixtures: tuple[str, ...] = ()


class BodyWriter:
    """Serves one case. Raises `UnspellableError` if it cannot be written, or would assert nothing."""

    def __init__(self, case: Case, names: Names, library: PythonLibrary, *, inexact: bool) -> None:
        self._case, self._library, self._inexact = case, library, inexact
        self._program, self._symbols = names.program, names.symbols
        self._spelling = Spelling(names)
        self._locals = Scope(names.reserved)
        self._lines: list[str] = []
        self._at_end: list[str | None] = []  # a mutable value was recorded as it stood when the script ended
        self._handles: dict[int, str] = {}
        self._variables: dict[int, str] = {}  # by the observation's labels
        outcomes = case.expected.outcomes
        recorded = within(
            each for outcome in outcomes for each in (outcome.returned, outcome.receiver, *outcome.arguments)
        )
        self._recorded = {
            label: each for each in recorded if not isinstance(each, Alias) and (label := _label(each))
        }
        given = within(each for step in case.script.steps for each in (step.receiver, *step.arguments))
        self._needed = {each.step for each in given if isinstance(each, Handle)}

    def write(self) -> Body:
        script, expected = self._case.script, self._case.expected
        if script.statics or expected.ending != "finished" or len(script.steps) != len(expected.outcomes):
            raise UnspellableError
        if any(self._function(step).protocol == "main" for step in script.steps):
            return self._whole_program()
        if script.stdin or expected.exit_status is not None:
            raise UnspellableError
        for index, (step, outcome) in enumerate(zip(script.steps, expected.outcomes, strict=True)):
            self._step(index, step, outcome)
        printed = self._output()
        lines = [*self._lines, *filter(None, self._at_end), *printed]
        if not lines[-1].startswith(("assert ", " ")):
            raise UnspellableError
        return Body(tuple(lines), frozenset(self._spelling.imports), ("capsys",) if printed else ())

    def _whole_program(self) -> Body:
        (step, *others), expected = self._case.script.steps, self._case.expected
        if others or expected.outcomes[0].raised or self._inexact or len(step.arguments) != 1:
            raise UnspellableError
        symbol = self._spelling.public(step.function, self._symbols.functions)
        if symbol.signature[-1:] == ("*",):
            raise UnspellableError
        values = (step.arguments[0], self._case.script.stdin, expected.output)
        arguments, stdin, output = (self._spelling.literal(value, Simple.ANY) for value in values)
        run = f"run_program({self._spelling.reference(symbol)}, {arguments}, {stdin})"
        line = f"assert {run} == ({output}, {(expected.exit_status or 0) % 256})"
        return Body((line,), frozenset(self._spelling.imports), ("run_program",))

    def _step(self, index: int, step: Step, outcome: Outcome) -> None:
        function = self._function(step)
        call = self._call(step, function, outcome)
        returned = self._resolved(outcome.returned)
        if outcome.raised:
            self._lines += [f"with pytest.raises({self._raised(outcome.raised)}):", f"    {_statement(call)}"]
        elif known := self._variables.get(_label(returned)) if isinstance(returned, Instance) else None:
            self._handles[index] = known
            self._lines.append(f"assert {call} is {known}")
        elif index in self._needed or not self._is_settled(index, returned):
            self._keep(index, call, function, returned)
        else:
            checked = function.result is not Simple.VOID or function.kind is FunctionKind.CONSTRUCTOR
            self._lines.append((checked and self._assert(call, returned)) or _statement(call))

    def _keep(self, index: int, call: str, function: Function, returned: Value) -> None:
        if index not in self._needed and not assertion(
            Spelling(self._spelling.names), "_", returned, inexact=False
        ):
            self._lines.append(_statement(call))
            return
        kind = self._program.types.get(returned.type) if isinstance(returned, Instance) else None
        declared = (
            self._program.types.get(function.result.name) if isinstance(function.result, Declared) else None
        )
        named = kind if kind and not kind.synthetic else declared
        name = self._variable(snake_case(named.name) if named else "result")
        self._handles[index] = self._variables[_label(returned) or -1] = name
        self._lines.append(f"{name} = {call}")
        self._at_end.append(self._assert(name, returned))

    def _is_settled(self, index: int, value: Value) -> bool:
        """Whether no later step can change it."""
        last = index == len(self._case.script.steps) - 1
        return last or is_scalar(value) or is_nan(value) or isinstance(value, Constant)

    def _call(self, step: Step, function: Function, outcome: Outcome) -> str:
        symbol = self._spelling.public(function.id, self._symbols.functions)
        arguments = [
            self._argument(given, parameter.name, parameter.type, after)
            for given, parameter, after in zip(
                step.arguments, function.parameters, outcome.arguments, strict=True
            )
        ]
        if symbol.signature[-1:] == ("*",):
            if step.arguments[-1] is None:
                raise UnspellableError
            last = arguments.pop()
            arguments += filter(None, [last[1:-1] if last.startswith("[") else f"*{last}"])
        listed = ", ".join(arguments)
        if step.receiver is None:
            return f"{self._spelling.reference(symbol).removesuffix('.__init__')}({listed})"
        self._require_same_dispatch(function, outcome)
        receiver, name = self._input(step.receiver, Simple.ANY), symbol.name.rpartition(".")[2]
        if function.synthetic and symbol in self._symbols.fields.values():
            return f"{receiver}.{name}"
        return _OPERATORS.get(name, f"{{0}}.{name}({{1}})").format(receiver, listed)

    def _require_same_dispatch(self, function: Function, outcome: Outcome) -> None:
        """A step calls exactly its function, and the test calls whatever Python finds."""
        receiver = self._resolved(outcome.receiver)
        own = isinstance(receiver, Instance) and receiver.type == function.owner
        overridden = any(function.id in other.overrides for other in self._program.functions.values())
        others = [each for each in map(self._resolved, outcome.arguments) if isinstance(each, Instance)]
        reflected = function.protocol == "equals" and any(each.type != function.owner for each in others)
        altered = (function.protocol, outcome.returned) in (("hash", -1), ("text", None))
        if receiver is None or reflected or altered or (overridden and function.body is not None and not own):
            raise UnspellableError

    def _argument(self, given: Value, name: str, kind: Type, after: Value) -> str:
        """One that the script changes gets a variable, and an assertion."""
        spelled, after = self._input(given, kind), self._resolved(after)
        if not isinstance(given, Items | Entries) or _unlabelled(given) == _unlabelled(after):
            return spelled
        variable = self._variable(snake_case(name))
        self._lines.append(f"{variable} = {spelled}")
        self._at_end.append(self._assert(variable, after))
        return variable

    def _input(self, value: Value, kind: Type) -> str:
        if isinstance(value, Handle):
            if value.step not in self._handles:
                raise UnspellableError
            return self._handles[value.step]
        return self._spelling.literal(value, kind, self._input)

    def _raised(self, raised: Raised) -> str:
        self._spelling.imports.add("import pytest")
        kind = raised.kinds[0]
        if kind in self._program.types:
            return self._spelling.reference(self._spelling.public(kind, self._symbols.types))
        finer = [each for each in self._library.types if kind in lineage(each)]
        names = {builtin_stand_in(name) for each in finer for name in caught_by(self._library, each)}
        classes = {getattr(builtins, name) for name in names}
        widest = sorted(each.__name__ for each in classes if classes.isdisjoint(each.__mro__[1:]))
        if widest in ([], ["Exception"]):
            raise UnspellableError
        return widest[0] if len(widest) == 1 else f"({', '.join(widest)})"

    def _output(self) -> list[str]:
        """pytest cannot capture what goes through a stream that a static field took hold of earlier."""
        held = (field.type for field in self._program.fields.values() if field.static)
        if not self._case.expected.output or any(
            isinstance(each, Builtin) and each.name in _STREAMS for each in held
        ):
            return []
        return list(filter(None, [self._assert("capsys.readouterr().out", self._case.expected.output)]))

    def _assert(self, actual: str, expected: Value) -> str | None:
        spelling = Spelling(self._spelling.names)
        if line := assertion(spelling, actual, expected, inexact=self._inexact):
            self._spelling.imports |= spelling.imports
        return line

    def _function(self, step: Step) -> Function:
        function = self._program.functions.get(step.function)
        if function is None or function.kind is FunctionKind.INITIALISER:
            raise UnspellableError
        return function

    def _variable(self, wish: str) -> str:
        return self._locals.claim(wish, f"other_{wish}" if wish in self._handles.values() else f"the_{wish}")

    def _resolved(self, value: Value) -> Value:
        return self._recorded.get(value.label) if isinstance(value, Alias) else value


def _statement(expression: str) -> str:
    return expression if expression.endswith(")") and " == " not in expression else f"_ = {expression}"


def _label(value: Value) -> int:
    return int(getattr(value, "label", 0))


def _unlabelled(value: Value) -> object:
    held = value.in_full if isinstance(value, Items) else parts(value)
    return [_unlabelled(part) for part in held] if isinstance(value, Items | Entries) else value
