"""Decides what to guess, and when, where values alone leave types open."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from codeferry.languages.python.reader.inference.cells import Cell, Kind, Use, held
from codeferry.languages.python.reader.inference.flows import flow
from codeferry.languages.python.reader.inference.guesses import MOST_DOUBT, doubt, guess
from codeferry.languages.python.reader.inference.seeds import seen
from codeferry.languages.python.reader.source import Function
from codeferry.pivot.declarations import Role

if TYPE_CHECKING:
    from codeferry.languages.python.reader.analysis import Analysis


class Guesser:
    """`guessed` has each parameter whose type is a guess."""

    def __init__(self, analysis: "Analysis") -> None:
        self._analysis = analysis
        self.guessed: set[tuple[Function, str]] = set()

    def recall(self) -> bool:
        """Gives the parameters that nothing has reached the types that they were seen to be given."""
        recalled = False
        for function in self._analysis.functions:
            for node in function.parameters:
                if (cell := self._analysis.instance(function).parameters[node.arg]).is_pending:
                    for given in self._analysis.observed.given_for(function.id, node.arg):
                        flow(seen(self._analysis.linker, given), cell)
                    recalled |= not cell.is_pending
        return recalled

    def guess_plain_parameters(self) -> bool:
        """Where use leaves no doubt, a test that passes something else does not get the first word."""
        outermost = (
            each
            for each in self._analysis.functions
            if each.module.role is Role.SOURCE and each not in self._analysis.called
        )
        sure = [
            (name, cell)
            for function in outermost
            for name, cell in self._analysis.instance(function).parameters.items()
            if cell.is_pending
            and not cell.known.guessed_item
            and cell.known.hints - {Kind.BOOL, Kind.I32, Use.WORD} in ({Kind.TEXT}, {Kind.I64})
        ]
        for name, cell in sure:
            guess(cell, name)
        return bool(sure)

    def keep_integers(self) -> None:
        """Where the code itself passes integers, a test that passes a float must not make them floats."""
        for function in self._analysis.functions:
            for name, cell in self._analysis.instance(function).parameters.items():
                for each in (cell, *held(cell)):
                    if each.kind.is_integer and name not in function.defaults:
                        each.known.hints.add(Kind.I64)

    def _guess_parameters(self, chosen: Sequence[Function], most_doubt: int) -> bool:
        guessed = False
        for function in chosen:
            for name, cell in self._analysis.instance(function).parameters.items():
                if cell.is_pending and doubt(cell, name) <= most_doubt:
                    guess(cell, name, arrays=self._analysis.is_bare)
                    self.guessed.add((function, name))
                    guessed = True
        return guessed

    def guess_more(self) -> bool:
        """Guesses as little as will let inference go on: the surest first, and leftovers last."""
        outermost = [each for each in self._analysis.functions if each not in self._analysis.called]
        if any(self._guess_parameters(outermost, level) for level in range(MOST_DOUBT + 1)):
            return True
        inner = [each for cell in self._declared_cells() for each in held(cell) if each.is_pending]
        if not inner and self._guess_parameters(self._analysis.functions, MOST_DOUBT):
            return True
        cells = list(self._analysis.all_cells())
        leftovers = inner or [
            *(each for each in cells if each.kind is Kind.NONE),
            *(each for cell in cells for each in held(cell) if each.is_pending),
        ]
        names = {
            each: name
            for cell in cells
            for one in (cell, *held(cell))
            for name, each in (one.fields or {}).items()
        }
        for cell in leftovers:
            guess(cell, names.get(cell, ""))
        return bool(leftovers)

    def _declared_cells(self) -> Iterator[Cell]:
        """The parameters of functions that the project never calls, whose items nothing can show."""
        for function in (each for each in self._analysis.functions if each not in self._analysis.called):
            yield from self._analysis.instance(function).parameters.values()
