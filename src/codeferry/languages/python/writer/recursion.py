"""Room for recursion: Python's usual limit is a tenth of the depth that the source's runtime allows."""

import networkx as nx

from codeferry.languages.planning.hierarchy import Hierarchy
from codeferry.languages.planning.references import References
from codeferry.pivot.declarations import Role
from codeferry.pivot.program import Program

# A program owns its process, so it takes more room than a library should.
PROGRAM_LIMIT = "sys.setrecursionlimit(100_000)"
LIBRARY_LIMIT = [
    "# Some functions here recurse deeper than Python allows by default.",
    "sys.setrecursionlimit(max(sys.getrecursionlimit(), 20_000))",
]


def is_recursive(program: Program, hierarchy: Hierarchy, references: References) -> bool:
    functions = program.functions
    calls: nx.DiGraph[str] = nx.DiGraph()
    for function in functions.values():
        if program.module_of[function.id].role is Role.SOURCE:
            for name in references.uses(function).called:
                reached = hierarchy.family(functions[name])
                # A call of the method that a function overrides is most often one up the hierarchy.
                callees = [functions[name]] if name in function.overrides else reached
                calls.add_edges_from((function.id, callee.id) for callee in callees)
    return not nx.is_directed_acyclic_graph(calls)
