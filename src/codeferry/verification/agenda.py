"""Which searches a recording needs, and how much effort each deserves."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from codeferry.pivot.declarations import Function, FunctionKind
from codeferry.verification.generation.composer import Stock
from codeferry.verification.generation.programs import Runs
from codeferry.verification.generation.vocabulary import Miner
from codeferry.verification.search import Calls, CallsOfConstant, Search, Source
from codeferry.verification.survey import is_static_initialiser

_ACCESSOR_NODES = 6
_MOST_CALLERS = 4
_MOST_FOR_A_PROGRAM = 1.5


class Agenda:
    """`generosity` scales the effort: a lone function can be given far more than one of hundreds."""

    def __init__(
        self,
        stock: Stock,
        branches: Mapping[str, Sequence[int]],
        samples: Sequence[str],
        seed: int,
        functions: int,
    ) -> None:
        self.generosity = min(max(20 / max(functions, 1), 1), 4)
        self.miner = Miner(stock.catalogue.survey)
        self._stock, self._catalogue, self._survey = stock, stock.catalogue, stock.catalogue.survey
        self._branches, self._samples, self._seed = branches, samples, seed
        self._searches: dict[str, Search] = {}

    def search(self, function: Function) -> Search:
        if function.id not in self._searches:
            goals = [function.id, *self._wards(function.id)]
            size, generosity = self._size(goals), self._generosity(function)
            self._searches[function.id] = Search(
                function,
                self._source(function),
                self.miner.around(function.id),
                Random(f"{self._seed} {function.id}"),
                goals,
                least=int(min(10 + 3 * size, 90) * generosity),
                quota=int(min(3 * generosity + size, 30) * generosity),
            )
        return self._searches[function.id]

    def searches_for(self, functions: Iterable[Function]) -> list[Search]:
        entries = {each.id: each for function in functions for each in self._entries(function)}
        return [self.search(each) for each in entries.values()]

    def branch_count(self, function: str) -> int:
        return max(1, len(self._branches.get(function, ())))

    def _source(self, function: Function) -> Source:
        if function.protocol == "main":
            return Runs(function, self._survey, self._samples)
        if function.initialises and (method := self._catalogue.method_of_lambda(function)):
            return CallsOfConstant(method, self._stock, False, function.initialises)
        return Calls(function, self._stock, snapshots=self._catalogue.exposed is None)

    def _size(self, functions: Iterable[str]) -> int:
        """How much could be wrong in some functions: about 1 for a getter, and 30 for a sorting routine."""
        return sum(self.branch_count(each) + len(self._survey.body(each).nodes) // 5 for each in functions)

    def _generosity(self, function: Function) -> float:
        """A whole program starts afresh for each case, which is dear, and an accessor has little to find."""
        body = self._survey.body(function.id)
        if function.protocol == "main":
            return min(self.generosity, _MOST_FOR_A_PROGRAM)
        is_accessor = len(body.nodes) <= _ACCESSOR_NODES and not body.operands
        return 1 if is_accessor and len(self._survey.reach(function.id)) == 1 else self.generosity

    def _is_ward(self, function: Function) -> bool:
        """Whether it is explored through its callers."""
        if is_static_initialiser(function):
            return False
        return (
            function.body is None
            or self._survey.is_internal(function)
            or not self._catalogue.exposes(function.id)
        )

    def _wards(self, function: str) -> list[str]:
        """The functions that one reaches without passing through any that has a search of its own."""
        found = [function]
        for each in found:
            callees = (self._survey.functions[callee] for callee in self._survey.graph.callees(each))
            found += [callee.id for callee in callees if callee.id not in found and self._is_ward(callee)]
        return [each for each in found[1:] if each in self._survey.program.units]

    def _entries(self, function: Function) -> list[Function]:
        """What to search for a function's sake: itself, its nearest callers, or its receiver's makers."""
        if self._is_ward(function):
            return self._nearest_callers([function.id])
        if function.kind is not FunctionKind.METHOD or function.static:
            return [function]
        kinds = self._catalogue.receivers(function)
        if any(self._catalogue.producers.get(kind) or self._catalogue.constants.get(kind) for kind in kinds):
            return [function]
        members = (
            each
            for kind in kinds
            for each in self._survey.program.types[kind].members
            if isinstance(each, Function)
        )
        constructors = [each.id for each in members if each.kind is FunctionKind.CONSTRUCTOR]
        return [function, *self._nearest_callers([function.id, *constructors])]

    def _nearest_callers(self, functions: Sequence[str]) -> list[Function]:
        passed = list(functions)
        found: dict[str, Function] = {}
        for each in passed:
            for caller in (
                self._survey.functions[name] for name in self._survey.callers[each] if name not in passed
            ):
                if self._is_ward(caller):
                    passed.append(caller.id)
                else:
                    found[caller.id] = caller
        return list(found.values())[:_MOST_CALLERS]
