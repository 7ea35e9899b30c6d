"""Which import a name needs, and where in a module each import can stand."""

import ast
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache

from codeferry.languages.python.library.helpers import helpers
from codeferry.languages.python.writer.analysis import shape
from codeferry.languages.python.writer.blocks import indented
from codeferry.languages.python.writer.plan import Plan
from codeferry.languages.python.writer.vocabulary import BUILTINS
from codeferry.languages.python_syntax import module_tree
from codeferry.pivot.declarations import TypeDeclaration
from codeferry.records.candidates import Candidate


@dataclass(frozen=True, slots=True, order=True)
class Import:
    """`name` is empty where the module itself is imported."""

    module: str
    name: str = ""
    alias: str = ""

    @property
    def bound(self) -> str:
        return self.alias or self.name or self.module.partition(".")[0]

    @property
    def item(self) -> str:
        return (self.name or self.module) + (f" as {self.alias}" if self.alias else "")

    def __str__(self) -> str:
        return f"from {self.module} import {self.item}" if self.name else f"import {self.item}"


def imports_in(statement: ast.stmt) -> Iterator[Import]:
    match statement:
        case ast.Import(names):
            yield from (Import(each.name, "", each.asname or "") for each in names)
        case ast.ImportFrom(module, names, level):
            yield from (Import("." * level + (module or ""), each.name, each.asname or "") for each in names)


@cache
def parse_imports(line: str) -> tuple[Import, ...]:
    return tuple(each for statement in module_tree(line).body for each in imports_in(statement))


class Directory:
    """Where every name comes from that code may use without defining it."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.own: dict[str, set[str]] = defaultdict(set)
        self._known = {name: parse_imports(line)[0] for name, line in plan.vocabulary.imports.items()}
        self._known |= {name: Import(plan.layout.support, name) for name in helpers()}
        for each in filter(plan.is_top_level, plan.program.declarations):
            name, module = plan.names[each.id], plan.layout.module_of(each.id)
            self.own[module].add(name)
            if (
                isinstance(each, TypeDeclaration)
                or module == plan.layout.support
                or plan.placement.is_shared(each.id)
            ):
                self._known[name] = Import(module, name)
        self.type_variables = set(plan.type_variables.values())

    def lookup(self, name: str) -> Import | None:
        return self._known.get(name)

    def is_ours(self, name: str) -> bool:
        return name in self._known and self._plan.layout.has(self._known[name].module)

    def imports_for(self, names: Iterable[str], module: str) -> tuple[str, ...]:
        wanted = set(names) - self.own[module] - self.type_variables
        return tuple(sorted(str(self._known[name]) for name in wanted if name in self._known))

    def candidate(self, code: str, module: str) -> Candidate:
        return Candidate(code, self.imports_for(shape(code).free, module))


@dataclass
class Needs:
    """What some code needs of the module that it stands in."""

    names: set[str] = field(default_factory=set)
    at_top: set[Import] = field(default_factory=set)
    for_typing: set[Import] = field(default_factory=set)
    support: set[str] = field(default_factory=set)

    def update(self, other: "Needs") -> None:
        self.names |= other.names
        self.at_top |= other.at_top
        self.for_typing |= other.for_typing
        self.support |= other.support


class Importer:
    """Gathers one module's needs. Unless it is `trusting`, an unknown import stays in its function."""

    def __init__(self, plan: Plan, directory: Directory, module: str, *, trusting: bool) -> None:
        self._layout, self._directory, self.module, self._trusting = plan.layout, directory, module, trusting
        self._needs = Needs()

    def take_needs(self) -> Needs:
        needs, self._needs = self._needs, Needs()
        return needs

    def own(self, code: str) -> list[str]:
        """The lines of code that the skeleton itself wrote, whose imports all go at the top."""
        self.admit(self._directory.candidate(code, self.module))
        return code.split("\n")

    def admit(self, *candidates: Candidate) -> list[str]:
        """Notes the imports that can go at the top, and returns the others."""
        late: set[Import] = set()
        for candidate in candidates:
            shapes = [shape(code) for code in (candidate.code, *candidate.helpers)]
            evaluated = {name for each in shapes for name in each.evaluated}
            annotated = {name for each in shapes for name in each.annotated}
            self._needs.names |= evaluated | annotated
            for each in (found for line in candidate.imports for found in parse_imports(line)):
                if each.module == self._layout.support:
                    self._needs.support.add(each.name)
                if self._fits_at_top(each, for_helpers=bool(candidate.helpers)):
                    self._needs.at_top.add(each)
                    continue
                late.update([each] if each.bound in evaluated else [])
                self._needs.for_typing.update([each] if each.bound in annotated else [])
        return import_lines(late)

    def _fits_at_top(self, wanted: Import, *, for_helpers: bool) -> bool:
        if self._layout.has(wanted.module):
            return wanted.module == self._layout.support or self._layout.imports_at_top(
                self.module, wanted.module
            )
        if self._directory.lookup(wanted.bound) == wanted or for_helpers or wanted.name == "*":
            return True
        hides = wanted.bound in BUILTINS or wanted.bound in self._directory.own[self.module]
        return self._trusting and not hides and self._directory.lookup(wanted.bound) is None


def import_lines(imports: Iterable[Import]) -> list[str]:
    ordered = sorted(set(imports))
    taken: dict[str, list[str]] = defaultdict(list)
    for each in (each for each in ordered if each.name):
        taken[each.module].append(each.item)
    whole = [str(each) for each in ordered if not each.name]
    return whole + [f"from {module} import {', '.join(items)}" for module, items in taken.items()]


def preamble(needs: Needs, type_variables: set[str]) -> list[str]:
    """A module's imports, and the type variables that it uses."""
    variables = sorted(needs.names & type_variables)
    for_typing = needs.for_typing - needs.at_top
    imports = needs.at_top | {Import("typing", "TypeVar") for _ in variables}
    imports |= {Import("typing", "TYPE_CHECKING") for _ in for_typing}
    standard = {each for each in imports if each.module.partition(".")[0] in sys.stdlib_module_names}
    groups = [
        ["from __future__ import annotations"],
        import_lines(standard),
        import_lines(imports - standard),
        ["if TYPE_CHECKING:", *indented(import_lines(for_typing))] if for_typing else [],
        [f'{name} = TypeVar("{name}")' for name in variables],
    ]
    return [line for group in groups if group for line in (*group, "")]
