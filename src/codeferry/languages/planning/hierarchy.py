"""Who inherits from whom, and which methods must share a name."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

import networkx as nx

from codeferry.pivot.declarations import Field, Function, FunctionKind, TypeDeclaration, TypeKind
from codeferry.pivot.expressions import Call
from codeferry.pivot.program import Program
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import Declared, Type


class Hierarchy:
    def __init__(self, program: Program) -> None:
        self._program = program
        self.ancestors = {name: program.ancestors(name) for name in program.types}
        self.descendants: dict[str, list[TypeDeclaration]] = {name: [] for name in program.types}
        for name, ancestors in self.ancestors.items():
            for ancestor in ancestors:
                self.descendants[ancestor.id].append(program.types[name])

    def declaration(self, kind: Type | None) -> TypeDeclaration | None:
        return self._program.types.get(kind.name) if isinstance(kind, Declared) else None

    def lineage(self, name: str) -> list[TypeDeclaration]:
        """A type and then its ancestors."""
        return [self._program.types[name], *self.ancestors[name]]

    def inherits(self, name: str, ancestor: str) -> bool:
        return any(each.id == ancestor for each in self.lineage(name))

    def delegates(self, constructor: Function) -> bool:
        """Whether a constructor leaves the setting up to another of its type."""
        calls = (node for node in walk(constructor.body or ()) if isinstance(node, Call))
        called = filter(None, (self._program.functions.get(node.function) for node in calls))
        return any(
            each.kind is FunctionKind.CONSTRUCTOR and each.owner == constructor.owner for each in called
        )

    def family(self, function: Function) -> tuple[Function, ...]:
        """All the methods that one call may reach or stand for, in the program's order."""
        return self._families.get(function.id, (function,))

    @cached_property
    def _families(self) -> dict[str, tuple[Function, ...]]:
        functions = self._program.functions
        graph: nx.Graph[str] = nx.Graph()
        graph.add_edges_from(
            (function.id, other) for function in functions.values() for other in function.overrides
        )
        for name in self._program.types:
            graph.add_edges_from(self._inherited_implementations(name))
        position = {name: number for number, name in enumerate(functions)}
        families: dict[str, tuple[Function, ...]] = {}
        for component in nx.connected_components(graph):
            known = sorted(component & position.keys(), key=position.__getitem__)
            families |= dict.fromkeys(known, tuple(functions[name] for name in known))
        return families

    def _inherited_implementations(self, name: str) -> Iterator[tuple[str, str]]:
        """A class may satisfy an interface with a method of its base, which knows nothing of either."""
        alike: dict[tuple[str, ...], list[Function]] = defaultdict(list)
        for ancestor in self.ancestors[name]:
            for method in methods(ancestor):
                if not method.static:
                    alike[(method.name, *(str(each.type) for each in method.parameters))].append(method)
        classes = (each for each in self.lineage(name) if each.kind is not TypeKind.INTERFACE)
        satisfied = {other for each in classes for method in methods(each) for other in method.overrides}
        for group in alike.values():
            for method in group[1:]:
                is_wanted = self._program.types[method.owner or name].kind is TypeKind.INTERFACE
                if is_wanted and method.id not in satisfied:
                    yield group[0].id, method.id


def functions_of(declaration: TypeDeclaration, kind: FunctionKind) -> list[Function]:
    return [member for member in declaration.members if isinstance(member, Function) and member.kind is kind]


def methods(declaration: TypeDeclaration) -> list[Function]:
    return functions_of(declaration, FunctionKind.METHOD)


def constructors(declaration: TypeDeclaration) -> list[Function]:
    return functions_of(declaration, FunctionKind.CONSTRUCTOR)


def initialisers(declaration: TypeDeclaration, *, static: bool) -> list[Function]:
    return [each for each in functions_of(declaration, FunctionKind.INITIALISER) if each.static == static]


def fields(declaration: TypeDeclaration) -> list[Field]:
    return [member for member in declaration.members if isinstance(member, Field)]
