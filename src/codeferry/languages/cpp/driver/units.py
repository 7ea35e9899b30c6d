"""Which files are compiled together, and the file that does so."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

import networkx as nx

from codeferry.languages.cpp.reader.builds import INCLUDE, UNITS

MAIN = re.compile(r"\bint\s+main\s*\(")
_DEFINED = re.compile(r"^[ \t]*#[ \t]*define[ \t]+(\w+)", re.MULTILINE)


class Includes:
    """Which of a project's files include which, going by the ends of their paths."""

    def __init__(self, files: Mapping[str, str]) -> None:
        self._files = files
        self._graph: nx.DiGraph[str] = nx.DiGraph()
        self._graph.add_nodes_from(files)
        by_name: dict[str, list[str]] = {}
        for path in files:
            by_name.setdefault(PurePosixPath(path).name, []).append(path)
        for path, text in files.items():
            for name in INCLUDE.findall(text):
                ending = "/" + name.rpartition("./")[2]
                alike = by_name.get(PurePosixPath(name).name, ())
                self._graph.add_edges_from(
                    (path, each) for each in alike if f"/{each}".endswith(ending) and each != path
                )

    def reached(self, roots: Iterable[str]) -> set[str]:
        return {each for root in roots for each in (root, *nx.descendants(self._graph, root))}

    def roots(self, among: Iterable[str], needed: Iterable[str] = ()) -> list[str]:
        """The translation units among some files, and then whatever else it takes to reach the `needed`."""
        units = [each for each in among if each.endswith(UNITS)]
        found = [each for each in units if nx.ancestors(self._graph, each).isdisjoint(units)]
        seen = self.reached(found)
        headers = sorted(each for each in set(needed) if each in self._files)
        for header in sorted(headers, key=lambda each: -len(self.reached([each]))):
            if header not in seen:
                found.append(header)
                seen |= self.reached([header])
        return found

    def macros(self, roots: Iterable[str]) -> list[str]:
        return sorted({name for path in self.reached(roots) for name in _DEFINED.findall(self._files[path])})


@dataclass(frozen=True)
class Unit:
    """A translation unit: some of the project's files, and then a line of glue for each of `joints`."""

    number: int
    roots: Sequence[str]
    macros: Sequence[str] = ()
    joints: Sequence[int] = ()

    @property
    def path(self) -> str:
        return f".unit{self.number}.cpp"

    @cached_property
    def _head(self) -> list[str]:
        """A project's macros, such as `int` for `long long`, must not reach the glue."""
        return [
            *(f'#include "{root}"' for root in self.roots),
            *(f"#undef {name}" for name in self.macros),
            f"template <> void CodeferryGlue::describe<{self.number}>() {{",
        ]

    def text(self, glue: Sequence[str]) -> str:
        call = f"CodeferryGlue::describe<{self.number}>();"
        entry = f'extern "C" void codeferry_describe_{self.number}() {{ {call} }}'
        return "\n".join([*self._head, *(glue[joint] for joint in self.joints), "}", entry, ""])

    def joint_at(self, line: int) -> int | None:
        index = line - 1 - len(self._head)
        return self.joints[index] if 0 <= index < len(self.joints) else None
