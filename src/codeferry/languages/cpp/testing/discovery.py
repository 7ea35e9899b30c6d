"""Which functions of the test files are tests."""

from collections.abc import Collection

from codeferry.languages.cpp.reader.entities import TEST_NOTE, Entities
from codeferry.languages.cpp.reader.facts import Symbol


class Tests:
    """A framework's macros mark its tests, and a home-made one registers each in a global.

    A test file that has neither is a program, whose `main` is its one test. `failures` are the globals
    in which such programs count what went wrong.
    """

    def __init__(self, entities: Entities, files: Collection[str]) -> None:
        self._files = files
        own = [each for each in entities.own if each.declared.file in files]
        self._tests = {each for each in own if each.note.startswith(TEST_NOTE)}
        self._scaffolding: set[Symbol] = set()
        for variable in (each for each in own if each.kind == "global"):
            named = (entities.named(each) for each in variable.body.walk() if each.kind == "Name")
            if registered := [
                each for each in named if each.kind == "function" and each.ours and not each.takes
            ]:
                self._tests.update(registered)
                self._scaffolding.add(variable)
        mains = [each for each in own if each.path == "main"]
        self.failures = {counter for each in mains for counter in _counters(entities, each)}
        for main in mains:
            calls = {entities.named(each).name for each in main.body.walk()}
            is_runner = "RUN_ALL_TESTS" in calls or any(
                each.source.file == main.source.file for each in self._tests
            )
            is_runner |= (
                bool(self._scaffolding)
                and "operator()" not in calls
                and any(each.kind == "Invoke" for each in main.body.walk())
            )
            (self._scaffolding if is_runner else self._tests).add(main)

    def is_test(self, function: Symbol) -> bool:
        return function in self._tests

    def is_scaffolding(self, symbol: Symbol) -> bool:
        """Whether it only finds and runs the tests, as the target's framework does."""
        return symbol in self._scaffolding

    def holds(self, symbol: Symbol) -> bool:
        return symbol.source.file in self._files


def _counters(entities: Entities, main: Symbol) -> list[Symbol]:
    returned = (each[0] for each in main.body.walk() if each.kind == "ReturnStmt" and each.children)
    named = (entities.named(each) for value in returned for each in value.walk())
    found = {each for each in named if each.kind == "global" and entities.fact(each.type).kind == "int"}
    return list(found) if len(found) == 1 else []
