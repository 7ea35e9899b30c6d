"""What the skeletons of these languages do alike: keep drafts, fill slots, and rewrite only what changed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator

from codeferry.languages.planning.fillings import Body, Fillings
from codeferry.languages.planning.layout import Layout
from codeferry.languages.planning.refusals import UnwritableError, drafted, refuse_unsupported
from codeferry.languages.protocol import Bodies
from codeferry.pivot.declarations import Function, Role, TypeDeclaration
from codeferry.pivot.program import Resource, nested
from codeferry.pivot.statements import Block
from codeferry.records.candidates import Candidate, Refusal
from codeferry.records.code import Project

Filling = Callable[[Function], Body]


class BraceSkeleton(ABC):
    def __init__(self, layout: Layout, source: Project) -> None:
        self._layout, self._source = layout, source
        self._drafted: dict[str, Candidate | Refusal] = {}
        self._built: dict[str, tuple[list[Body], str]] = {}
        self.fillings = Fillings(layout.program, layout.references, self.draft)

    @abstractmethod
    def candidate(self, function: Function, body: Block) -> Candidate:
        """A function with one of its lowered bodies. If that is unwritable, the next is tried."""

    def draft(self, function: str) -> Candidate | Refusal:
        if function not in self._drafted:
            self._drafted[function] = self.draft_variant(self._layout.program.functions[function])
        return self._drafted[function]

    def draft_variant(self, function: Function) -> Candidate | Refusal:
        return drafted(function, self._first_writable)

    def built(
        self, declaration: TypeDeclaration, body: Filling, write: Callable[[TypeDeclaration, Filling], str]
    ) -> str:
        """A type's file, which is written again only when one of its bodies has changed."""
        functions = (each for each in nested(declaration.members) if isinstance(each, Function))
        key = [body(each) for each in functions if each.body is not None]
        if (built := self._built.get(declaration.id)) is None or built[0] != key:
            built = self._built[declaration.id] = key, write(declaration, body)
        return built[1]

    def unavailable(self, body: Filling) -> set[str]:
        units = self._layout.program.units
        return {name for name, unit in units.items() if not isinstance(body(unit), Candidate)}

    def refused_tests(self, bodies: Bodies | None = None) -> dict[str, str]:
        """The reason for each function of the tests that the rules cannot write, or that `bodies` refuses."""
        functions = self._layout.program.functions.values()
        tests = (each for each in functions if self._layout.role(each) is Role.TEST and each.body is not None)
        drafts = {each.id: (bodies or {}).get(each.id) or self.draft(each.id) for each in tests}
        return {name: each.reason for name, each in drafts.items() if isinstance(each, Refusal)}

    def resources(self, *roles: Role) -> Iterator[tuple[Resource, bytes]]:
        wanted = (each for each in self._layout.program.resources if each.role in roles)
        return ((each, self._source.assets[each.asset]) for each in wanted)

    def _first_writable(self, function: Function) -> Candidate:
        refuse_unsupported(function)
        for body in self._layout.bodies(function):
            try:
                return self.candidate(function, body)
            except UnwritableError as error:
                last = error
        raise last
