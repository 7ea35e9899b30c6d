"""Gives each dependency that no table maps one typed module, which holds just the members in use.

The code that calls them is then translated whole, and a person fills the module in.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from codeferry.languages.conventions import Conventions
from codeferry.migration.adapters.declaring import AWAITS, Declarer
from codeferry.migration.adapters.rewiring import rewired
from codeferry.migration.adapters.uses import Uses
from codeferry.pivot.call_graph import CallGraph
from codeferry.pivot.program import Program
from codeferry.records.code import Project, Symbols
from codeferry.records.reports import Adapter
from codeferry.records.verdicts import Status, Verdict

_LAYOUT = re.compile(r'[\s"+]')


class Adapters:
    """Only writers see `program`. Cases are made from the program as it was read."""

    def __init__(self, read: Program, conventions: Conventions) -> None:
        self._read = read
        self._conventions = conventions
        self._uses = Uses(read, conventions)

    @cached_property
    def program(self) -> Program:
        if not self._uses.members:
            return self._read
        declarer = Declarer(self._read, self._uses, self._conventions)
        return rewired(self._read, self._uses, declarer)

    @cached_property
    def calls(self) -> dict[str, tuple[str, ...]]:
        """For each function, the adapters' members that it calls."""
        found: dict[str, list[str]] = defaultdict(list)
        for member in self._uses.members.values():
            for caller in member.callers:
                found[caller].append(member.id)
        return {caller: tuple(sorted(members)) for caller, members in found.items()}

    def summaries(self, graph: CallGraph, project: Project, symbols: Symbols) -> tuple[Adapter, ...]:
        """Those that hold up the most come first."""
        empty = still_empty(self._uses.members, project)
        by_dependency = defaultdict(list)
        for member in self._uses.members.values():
            by_dependency[self._conventions.dependency_of(member.owner)].append(member)
        found = []
        for dependency, members in by_dependency.items():
            callers = {caller for member in members if member.id in empty for caller in member.callers}
            waiting = callers.union(*map(graph.dependents, callers)) & self._read.units.keys()
            place = symbols.functions.get(members[0].id)
            lacking = tuple(sorted(member.id for member in members if member.id in empty))
            found.append(
                Adapter(dependency, place.container if place else "", len(members), lacking, len(waiting))
            )
        return tuple(sorted(found, key=lambda adapter: (-adapter.functions, adapter.dependency)))


def held_up(
    verdicts: Mapping[str, Verdict], calls: Mapping[str, Collection[str]], project: Project
) -> dict[str, Verdict]:
    """A function that `calls` an empty member is blocked, even if no case gets that far."""
    empty = still_empty({member for name in verdicts for member in calls.get(name, ())}, project)
    judged = dict(verdicts)
    for name, verdict in verdicts.items():
        awaited = tuple(sorted(empty.intersection(calls.get(name, ()))))
        if awaited and verdict.status is not Status.FAILED:
            reason = f"it waits for an adapter: {', '.join(awaited)}"
            judged[name] = Verdict(Status.BLOCKED, reason=reason, cases=verdict.cases, blocked_on=awaited)
    return judged


def still_empty(members: Iterable[str], project: Project) -> set[str]:
    """The members that raise as they were generated to. A writer may have wrapped the message."""
    if not (members := set(members)):
        return members
    code = "".join(_LAYOUT.sub("", text) for text in project.sources.values() if "adapter" in text)
    return {member for member in members if _LAYOUT.sub("", f"{member}: {AWAITS}") in code}
