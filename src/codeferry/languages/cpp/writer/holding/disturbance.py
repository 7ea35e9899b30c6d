"""What a piece of code may replace or change, which decides whether a reference outlasts it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import networkx as nx

from codeferry.languages.cpp.writer.holding.places import Place, changed_by, item, items_of
from codeferry.languages.cpp.writer.holding.tracing import Tracing
from codeferry.languages.planning.hierarchy import initialisers
from codeferry.languages.planning.layout import Layout
from codeferry.pivot.declarations import FunctionKind
from codeferry.pivot.expressions import Assign, Call, Expression, New, Operation
from codeferry.pivot.statements import Block
from codeferry.pivot.traversal import walk


@dataclass(frozen=True)
class Disturbance:
    """The values in `replaced` places may be gone, and `resized` containers may have moved theirs."""

    replaced: frozenset[Place] = frozenset()
    resized: frozenset[Place] = frozenset()

    def reaches(self, tracing: Tracing, value: Expression) -> bool:
        return any(not self.replaced.isdisjoint(each.path) for each in tracing.origins(value))


def _union(parts: Iterable[Disturbance]) -> Disturbance:
    every = list(parts)
    return Disturbance(
        frozenset().union(*(each.replaced for each in every)),
        frozenset().union(*(each.resized for each in every)),
    )


class Disturbances:
    def __init__(self, layout: Layout, tracings: Mapping[str, Tracing]) -> None:
        self._layout = layout
        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_nodes_from(layout.program.functions)
        graph.add_edges_from(
            (name, callee) for name, each in tracings.items() for callee in self._called(each.body)
        )
        groups = nx.condensation(graph)
        found: dict[int, Disturbance] = {}
        for group in reversed(list(nx.topological_sort(groups))):
            own = (
                self._lasting(tracings[name]) for name in groups.nodes[group]["members"] if name in tracings
            )
            found[group] = _union([*own, *(found[callee] for callee in groups.successors(group))])
        self._of_function = {name: found[group] for name, group in groups.graph["mapping"].items()}

    def of(self, tracing: Tracing, block: Block) -> Disturbance:
        return _union([*_direct(tracing, block), *(self._of_function[name] for name in self._called(block))])

    def of_call(self, function: str) -> Disturbance:
        return _union(self._of_function[name] for name in self._targets(function))

    def _called(self, block: Block) -> set[str]:
        calls = (node for node in walk(block) if isinstance(node, Call | New))
        named = {node.function if isinstance(node, Call) else node.constructor for node in calls}
        return {
            each for name in named & self._layout.program.functions.keys() for each in self._targets(name)
        }

    def _targets(self, name: str) -> Iterator[str]:
        function = self._layout.program.functions[name]
        yield from (each.id for each in self._layout.hierarchy.family(function))
        if function.kind is FunctionKind.CONSTRUCTOR:
            yield from (each.id for each in initialisers(self._layout.owner(function), static=False))

    def _lasting(self, tracing: Tracing) -> Disturbance:
        """A caller cannot refer to a function's variables, or to the fields of an object being made."""
        whole = _union(_direct(tracing, tracing.body))
        is_making = tracing.function.kind is not FunctionKind.METHOD
        hidden = {"local", "parameter", *(["field"] if is_making else [])}
        return Disturbance(
            frozenset(each for each in whole.replaced if each.kind not in hidden),
            frozenset(each for each in whole.resized if each.kind != "local"),
        )


def _direct(tracing: Tracing, block: Block) -> Iterator[Disturbance]:
    def places_of(value: Expression) -> frozenset[Place]:
        return frozenset(each.place for each in tracing.origins(value) if each.place)

    for node in walk(block):
        if isinstance(node, Assign):
            yield Disturbance(places_of(node.target))
        elif isinstance(node, Operation) and (container := changed_by(node)):
            keeps_size = node.name.startswith("array.") or node.name in ("list.set", "list.swap")
            resized = frozenset() if keeps_size else places_of(container)
            yield Disturbance(frozenset(map(item, items_of(container.type))), resized)
