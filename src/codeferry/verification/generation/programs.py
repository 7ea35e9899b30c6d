"""Scripts that run a whole program, with its arguments and its standard input."""

from collections.abc import Sequence

from msgspec.structs import replace

from codeferry.pivot.declarations import Function
from codeferry.pivot.expressions import Local
from codeferry.records.cases import USUAL_WORK, Script, Step
from codeferry.records.values import Items, Value
from codeferry.verification.generation.input_sheet import Sheet, vary
from codeferry.verification.generation.plain_data import PlainData
from codeferry.verification.generation.reading import Reading
from codeferry.verification.generation.rehearsal import Rehearsal
from codeferry.verification.generation.scalars import Scalars
from codeferry.verification.survey import Survey

_WORK = 4 * USUAL_WORK
_SAMPLE_WORK = 100 * USUAL_WORK


class Runs:
    """Samples show how the input is laid out, so where there are any, all inputs keep their shape."""

    def __init__(self, main: Function, survey: Survey, samples: Sequence[str]) -> None:
        self._main, self._survey, self._samples = main, survey, samples
        self._reading = Reading(survey)

    def given(self) -> list[Script]:
        arguments = tuple(Items("array", (), element="text") for _ in self._main.parameters)
        return [
            Script((Step(self._main.id, arguments),), stdin=text, work=_SAMPLE_WORK) for text in self._samples
        ]

    def fresh(self, scalars: Scalars) -> Script:
        stdin = vary(scalars.pick(self._samples), scalars) if self._samples else self._rehearsed(scalars)
        return Script((Step(self._main.id, self._arguments(scalars)),), stdin=stdin, work=_WORK)

    def varied(self, script: Script, scalars: Scalars) -> Script:
        return (
            replace(script, stdin=vary(script.stdin, scalars), work=_WORK)
            if script.stdin
            else self.fresh(scalars)
        )

    def _arguments(self, scalars: Scalars) -> tuple[Value, ...]:
        used = {node.name for node in self._survey.body(self._main.id).nodes if isinstance(node, Local)}
        data = PlainData(scalars, lambda _: None)
        return tuple(
            data.value(each.type)
            if each.name in used and scalars.chance(0.9)
            else Items("array", (), element="text")
            for each in self._main.parameters
        )

    def _rehearsed(self, scalars: Scalars) -> str:
        """A program may hand its work to a thread, and then the reading starts elsewhere."""
        elsewhere = (
            each for each in self._survey.functions.values() if each.protocol in ("thread.run", "call")
        )
        sheet = Sheet(scalars)
        for start in (self._main, *elsewhere):
            if sheet.is_empty:
                Rehearsal(self._reading, sheet).run(start)
        return sheet.text()
