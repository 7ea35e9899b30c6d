"""An order of the modules in which each imports only earlier ones at its top.

An import of a later module stands inside the function that needs it, so any module can be imported first.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeAlias

import networkx as nx

from codeferry.languages.planning.hierarchy import Hierarchy, fields, initialisers
from codeferry.languages.planning.references import References
from codeferry.languages.python.writer.paths import Paths, is_test, key_of, packages_of
from codeferry.pivot.declarations import Function, Role, TypeDeclaration, TypeKind
from codeferry.pivot.program import Program
from codeferry.pivot.types import Declared

Edge: TypeAlias = tuple[str, str]


class Layout:
    """`cyclic` are the types whose static initialisers need a module that cannot come before their own."""

    def __init__(self, program: Program, hierarchy: Hierarchy, references: References) -> None:
        self._program, self._hierarchy, self._references = program, hierarchy, references
        paths = Paths(program)
        self.root, self.support = paths.root, paths.support
        self._homes = paths.modules
        self._merge_inseparable_modules()
        self.types: dict[str, list[TypeDeclaration]] = defaultdict(list)
        for declaration in program.types.values():
            self.types[self.module_of(declaration.id)].append(declaration)
        self._graph: nx.DiGraph[str] = nx.DiGraph(list(self._definition_edges()))
        self._graph.add_nodes_from([self.support, *self.types])
        self._graph.add_edges_from((module, self.support) for module in self.types if module != self.support)
        self.cyclic = {each.id for each in program.types.values() if not self._add(self._start_edges(each))}
        for edge in self._other_edges():
            self._add([edge])
        self.exports = self._safe_exports()
        self.order = list(nx.lexicographical_topological_sort(self._graph.reverse(), key=_sources_first))
        self._rank = {module: rank for rank, module in enumerate(self.order)}

    def module_of(self, declaration: str) -> str:
        return self._homes[key_of(self._program.module_of[declaration])]

    def has(self, module: str) -> bool:
        return module in self._rank

    def imports_at_top(self, importer: str, module: str) -> bool:
        entered = (package for package in packages_of(module) if package not in packages_of(importer))
        loaded = [module, *(each for package in entered for each in self.exports.get(package, ()))]
        return all(self._rank[each] < self._rank[importer] for each in loaded)

    def _merge_inseparable_modules(self) -> None:
        """Files whose classes need each other in order to be defined at all become one module."""
        for group in nx.strongly_connected_components(nx.DiGraph(list(self._definition_edges()))):
            self._homes = {key: min(group) if home in group else home for key, home in self._homes.items()}

    def _definition_edges(self) -> Iterator[Edge]:
        for declaration in self._program.types.values():
            yield from self._edges(
                declaration, (each.id for each in self._hierarchy.ancestors[declaration.id])
            )
            if declaration.kind is TypeKind.ENUM:
                yield from self._start_edges(declaration)

    def _start_edges(self, declaration: TypeDeclaration) -> list[Edge]:
        reached = self._references.reach(initialisers(declaration, static=True))
        return self._edges(declaration, self._references.named_by(reached))

    def _other_edges(self) -> list[Edge]:
        """Those of bodies, the most used first, and then those of annotations."""
        used: Counter[Edge] = Counter()
        hinted: set[Edge] = set()
        for declaration in self._program.types.values():
            kinds = [field.type for field in fields(declaration)]
            for function in (each for each in declaration.members if isinstance(each, Function)):
                used.update(self._edges(declaration, self._references.uses(function).named))
                kinds += [function.result, *(each.type for each in function.parameters)]
            declared = {
                kind.name for kind in kinds if isinstance(kind, Declared)
            } & self._program.types.keys()
            hinted.update(self._edges(declaration, declared))
        return [*sorted(used, key=lambda edge: (-used[edge], edge)), *sorted(hinted)]

    def _edges(self, declaration: TypeDeclaration, needed: Iterable[str]) -> list[Edge]:
        home = self.module_of(declaration.id)
        if self._program.module_of[declaration.id].role is Role.PRELUDE:
            return []
        return [(home, other) for other in sorted({self.module_of(each) for each in needed} - {home})]

    def _add(self, edges: Iterable[Edge]) -> bool:
        """Adds all the edges, or none if they would close a cycle."""
        new = [edge for edge in edges if not self._graph.has_edge(*edge)]
        for position, (importer, module) in enumerate(new):
            if nx.has_path(self._graph, module, importer):
                self._graph.remove_edges_from(new[:position])
                return False
            self._graph.add_edge(importer, module)
        return True

    def _safe_exports(self) -> dict[str, list[str]]:
        """Entering a package runs its `__init__`, so all that enter it depend on what it exports."""
        entering: dict[str, set[str]] = defaultdict(set)
        for importer, module in self._graph.edges:
            for package in set(packages_of(module)) - set(packages_of(importer)):
                entering[package].add(importer)
        exports: dict[str, list[str]] = defaultdict(list)
        for module in sorted(self.types):
            package = module.rpartition(".")[0]
            is_public = module != self.support and not is_test(module)
            if is_public and self._add((importer, module) for importer in sorted(entering[package])):
                exports[package].append(module)
        return dict(exports)


def _sources_first(module: str) -> tuple[bool, str]:
    return is_test(module), module
