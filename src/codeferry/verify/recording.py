"""Recording: from the original, running in its sandbox, to the evidence for each function."""

import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random
from types import MappingProxyType

from codeferry.config.settings import Settings
from codeferry.languages.protocol import Driver
from codeferry.pivot.declarations import Function, FunctionKind
from codeferry.pivot.program import Program
from codeferry.records.cases import Case, Evidence, Script
from codeferry.verify.evidence import Clerk, Findings
from codeferry.verify.exploration import Exploration
from codeferry.verify.generation.catalogue import Catalogue
from codeferry.verify.generation.composer import Stock
from codeferry.verify.generation.nulls import Nulls
from codeferry.verify.generation.programs import Runs
from codeferry.verify.generation.specimens import Specimens
from codeferry.verify.generation.vocabulary import Miner
from codeferry.verify.oracle import Oracle
from codeferry.verify.scripts import branches_taken, calls_only, key, starts_from_snapshot
from codeferry.verify.search import Calls, CallsOfConstant, Search, Source
from codeferry.verify.selection import Pool, choose
from codeferry.verify.sufficiency import ENOUGH_COVERAGE
from codeferry.verify.survey import Survey, is_static_initialiser

_GUESSED_LAYOUT = "no sample inputs were given, so the layout of standard input is a guess"
_ACCESSOR_NODES = 6
_MOST_SEEDS = 80
_MOST_CALLERS = 4
_HARVESTED_SCRIPTS = 8


def record(
    program: Program,
    oracle: Driver,
    functions: Iterable[str],
    settings: Settings,
    *,
    seeds: Mapping[str, Sequence[Script]] = MappingProxyType({}),
    earlier: Iterable[Evidence] = (),
    samples: Sequence[str] = (),
    seconds: float = 120,
    exposed: Collection[str] | None = None,
) -> dict[str, Evidence]:
    """The same seed gives the same evidence, unless `seconds` run out first.

    `oracle` has the original loaded, with probes. `seeds` are calls that the project's tests made, and
    `samples` are texts for a program's standard input. The counterexamples in `earlier` evidence are kept
    for good. With `exposed`, the ids of the functions and fields that someone else's port has, cases use
    only those, and hold no snapshots.
    """
    wanted = [program.functions[function] for function in sorted(functions)]
    recorder = _Recorder(program, oracle, settings, samples, exposed, time.monotonic() + seconds, len(wanted))
    known = {
        each.function: [case for case in each.cases if recorder.can_use(case.script)] for each in earlier
    }
    return recorder.record(wanted, seeds, known)


class _Recorder:
    def __init__(
        self,
        program: Program,
        driver: Driver,
        settings: Settings,
        samples: Sequence[str],
        exposed: Collection[str] | None,
        deadline: float,
        wanted: int,
    ) -> None:
        self._survey = survey = Survey(program)
        self._oracle = Oracle(survey, driver, settings)
        self._stock = Stock(Catalogue(survey, exposed), Specimens(), Nulls(survey))
        self._miner = Miner(survey)
        self._seed, self._samples, self._exposed = settings.seed, samples, exposed
        self._branches = driver.branches()
        generosity = min(max(20 / max(wanted, 1), 1), 4)
        self._exploration = Exploration(self._oracle, self._stock, self._branches, generosity, deadline)
        self._searches: dict[str, Search] = {}

    def can_use(self, script: Script) -> bool:
        known = all(step.function in self._survey.program.module_of for step in script.steps)
        return (
            known
            and calls_only(script, self._exposed)
            and (self._exposed is None or not starts_from_snapshot(script))
        )

    def record(
        self,
        wanted: Sequence[Function],
        seeds: Mapping[str, Sequence[Script]],
        known: Mapping[str, Sequence[Case]],
    ) -> dict[str, Evidence]:
        runnable = [function for function in wanted if function.error is None]
        drivers = {each.id: each for function in runnable for each in self._drivers_of(function)}
        searches = [self._search(each) for each in drivers.values()]
        open_ended = [
            each
            for each in searches
            if isinstance(each.source, CallsOfConstant) or not is_static_initialiser(each.function)
        ]
        self._read_statics(each for each in drivers.values() if is_static_initialiser(each))
        self._sow(runnable, seeds, known)
        self._exploration.explore(open_ended)
        self._exploration.sweep(open_ended, self._miner)
        self._harvest(runnable)
        self._speculate(runnable)
        findings = [self._findings(function, known.get(function.id, ())) for function in wanted]
        clerk = Clerk(
            self._oracle, self._stock, self._branches, Random(self._seed), foreign=self._exposed is not None
        )
        return clerk.evidence(findings)

    def _search(self, function: Function) -> Search:
        if function.id not in self._searches:
            goals = [function.id, *self._wards(function.id)]
            least = int(min(10 + 3 * self._size(goals), 90) * self._generosity(function))
            random = Random(f"{self._seed} {function.id}")
            self._searches[function.id] = Search(
                function, self._source(function), self._miner.around(function.id), random, goals, least
            )
        return self._searches[function.id]

    def _source(self, function: Function) -> Source:
        if function.protocol == "main":
            return Runs(function, self._survey, self._samples)
        if function.initialises and (method := self._stock.catalogue.method_of_lambda(function)):
            return CallsOfConstant(method, self._stock, False, function.initialises)
        return Calls(function, self._stock, snapshots=self._exposed is None)

    def _size(self, functions: Iterable[str]) -> int:
        """How much could be wrong in some functions: about 1 for a getter, and 30 for a sorting routine."""
        return sum(
            self._exploration.branch_count(each) + len(self._survey.body(each).nodes) // 5
            for each in functions
        )

    def _generosity(self, function: Function) -> float:
        """A whole program starts afresh for each case, which is dear, and an accessor has little to find."""
        if (
            len(self._survey.body(function.id).nodes) <= _ACCESSOR_NODES
            and len(self._survey.reach(function.id)) == 1
            and not self._survey.body(function.id).operands
        ):
            return 1
        return (
            min(self._exploration.generosity, 1.5)
            if function.protocol == "main"
            else self._exploration.generosity
        )

    def _is_ward(self, function: Function) -> bool:
        """Whether it is explored through its callers."""
        if is_static_initialiser(function):
            return False
        return self._survey.is_internal(function) or not self._stock.catalogue.exposes(function.id)

    def _wards(self, function: str) -> list[str]:
        """The functions that one reaches without passing through any that has a search of its own."""
        found = [function]
        for each in found:
            callees = (self._survey.functions[callee] for callee in self._survey.graph.callees(each))
            found += [
                callee.id
                for callee in callees
                if callee.id not in found and (self._is_ward(callee) or callee.body is None)
            ]
        return [each for each in found[1:] if each in self._survey.program.units]

    def _drivers_of(self, function: Function) -> list[Function]:
        """What to search for a function's sake: itself, its nearest callers, or its receiver's makers."""
        survey, catalogue = self._survey, self._stock.catalogue
        starts, found = [function.id], [] if self._is_ward(function) else [function]
        if found and function.kind is FunctionKind.METHOD and not function.static:
            kinds = catalogue.receivers(function)
            if any(catalogue.producers.get(kind) or catalogue.constants.get(kind) for kind in kinds):
                return found
            members = (member for kind in kinds for member in survey.program.types[kind].members)
            starts += [
                each.id
                for each in members
                if isinstance(each, Function) and each.kind is FunctionKind.CONSTRUCTOR
            ]
        elif found:
            return found
        for each in starts:
            for caller in (survey.functions[name] for name in survey.callers[each] if name not in starts):
                if self._is_ward(caller) or caller.body is None:
                    starts.append(caller.id)
                elif len(found) < _MOST_CALLERS and caller not in found:
                    found.append(caller)
        return found

    def _read_statics(self, initialisers: Iterable[Function]) -> None:
        readings = ((self._search(each), self._survey.reading(each.id)) for each in initialisers)
        self._exploration.submit(
            [(search, script) for search, script in readings if script and self.can_use(script)]
        )

    def _sow(
        self,
        functions: Iterable[Function],
        seeds: Mapping[str, Sequence[Script]],
        known: Mapping[str, Sequence[Case]],
    ) -> None:
        proposals = []
        for function in functions:
            search = self._search(function)
            earlier = [
                case.script
                for case in known.get(function.id, ())
                if case.script.steps[-1].function == function.id
            ]
            given = [script for script in seeds.get(function.id, ()) if self.can_use(script)]
            given = search.random.sample(given, _MOST_SEEDS) if len(given) > _MOST_SEEDS else given
            samples = search.source.given() if isinstance(search.source, Runs) else []
            proposals += [(search, script) for script in search.new_among([*samples, *given, *earlier])]
        for _, script in proposals:
            if not script.statics:
                self._stock.specimens.learn_from_inputs(script)
        self._exploration.submit(proposals, from_tests=True)

    def _harvest(self, functions: Iterable[Function]) -> None:
        """Turns the calls that a function got from its callers into cases of its own, where it lacks some."""
        exploration = self._exploration
        needy = []
        scripts: dict[bytes, Script] = {}
        for function in functions:
            search = self._search(function)
            direct = {branch for case in search.cases for branch in branches_taken(case, function.id)}
            lacks = direct < exploration.covered[function.id] or len(search.cases) < 10
            if (
                lacks
                and self._survey.can_run_alone(function)
                and function.kind is not FunctionKind.INITIALISER
                and function.protocol != "main"
            ):
                through = self._indirect(function)
                if through:
                    needy.append(function.id)
                pool = Pool((), (), through)
                chosen = choose(function.id, pool, _HARVESTED_SCRIPTS, lambda _: False, ())
                scripts |= {key(case.script): case.script for case in (*chosen.essential, *chosen.others)}
        calls = self._oracle.nested_calls(list(scripts.values()), needy)
        proposals = []
        for function_id, found in sorted(calls.items()):
            search = self._searches[function_id]
            fresh = search.new_among(filter(self.can_use, found))
            proposals += [
                (search, each) for each in search.random.sample(fresh, min(len(fresh), _MOST_SEEDS))
            ]
        for _, script in proposals:
            self._stock.specimens.learn_from_inputs(script)
        exploration.submit(proposals)

    def _speculate(self, functions: Iterable[Function]) -> None:
        """Calls a private function on arguments of our own, but only if its callers leave it uncovered."""
        exploration = self._exploration
        thin = [
            self._search(function)
            for function in functions
            if self._survey.can_run_alone(function) and self._stock.catalogue.exposes(function.id)
            if function.kind is not FunctionKind.INITIALISER and not self._search(function).tried
            if len(exploration.covered[function.id]) < ENOUGH_COVERAGE * exploration.branch_count(function.id)
        ]
        before = [(len(search.cases), set(exploration.covered[search.function.id])) for search in thin]
        exploration.explore(thin)
        for search, (count, covered) in zip(thin, before, strict=True):
            made_up = search.cases[count:]
            search.cases[count:] = [
                case for case in made_up if not covered.issuperset(branches_taken(case, search.function.id))
            ]

    def _indirect(self, function: Function) -> list[Case]:
        witnesses = self._exploration.witnesses(function.id)
        if not witnesses and is_static_initialiser(function):  # its field could not be read
            readers = self._survey.callers[function.id]
            witnesses = [case for each in readers for case in self._exploration.witnesses(each)]
        return [case for case in witnesses if case.script.steps[-1].function != function.id]

    def _findings(self, function: Function, earlier: Iterable[Case]) -> Findings:
        search, survey = self._search(function), self._survey

        def is_portable(case: Case) -> bool:
            return not starts_from_snapshot(case.script) and all(
                survey.is_public(step.function) for step in case.script.steps
            )

        generosity = self._generosity(function)
        quota = int(min(3 * generosity + self._size(search.goals), 30) * generosity)
        read = is_static_initialiser(function) and search.cases and not survey.body(function.id).has_lambda
        indirect = [] if read else self._indirect(function)
        pool = Pool(search.cases, search.swept, indirect)
        choice = choose(function.id, pool, quota, is_portable, search.goals[1:])
        kept = [case.script for case in earlier if case.origin == "counterexample"]
        return Findings(
            function,
            choice,
            kept,
            search.flaws,
            len(search.cases) + len(indirect),
            "" if self._samples else _GUESSED_LAYOUT,
        )
