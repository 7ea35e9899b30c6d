"""What to mend first: the failures and the missing mappings that hold up the most."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from codeferry.records.accounts import Fate, Item
from codeferry.records.reports import FunctionReport, Report
from codeferry.records.verdicts import Category, Status


class Blocker(Struct, frozen=True):
    function: str
    blocks: int
    entry_points: int


class MissingMember(Struct, frozen=True):
    """`functions` counts those that use the member, and those that they block."""

    member: str
    functions: int


def blockers(report: Report) -> list[Blocker]:
    waiting = _waiting(report)
    found = [
        Blocker(f.id, len(waiting[f.id]), sum(each.entry_point for each in (f, *waiting[f.id])))
        for f in report.functions
        if f.status is Status.FAILED
    ]
    return sorted(found, key=lambda blocker: (-blocker.entry_points, -blocker.blocks, blocker.function))


def missing_members(report: Report) -> list[MissingMember]:
    waiting = _waiting(report)
    held_up: dict[str, set[str]] = defaultdict(set)
    for function in report.functions:
        for member in function.unmapped:
            held_up[member] |= {function.id, *(each.id for each in waiting[function.id])}
    found = [MissingMember(member, len(functions)) for member, functions in held_up.items()]
    return sorted(found, key=lambda missing: (-missing.functions, missing.member))


def failures_by_category(report: Report) -> dict[Category, list[FunctionReport]]:
    """The commonest category first, and within each, the failure that blocks the most."""
    functions = {function.id: function for function in report.functions}
    groups: dict[Category, list[FunctionReport]] = defaultdict(list)
    for blocker in blockers(report):
        function = functions[blocker.function]
        groups[function.category or Category.HARNESS_ERROR].append(function)
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))


def for_a_person(items: Iterable[Item]) -> dict[str, list[Item]]:
    """By concern, the largest first, and code before files."""
    groups: dict[str, list[Item]] = defaultdict(list)
    for item in items:
        if item.fate is Fate.NEEDS_A_PERSON:
            groups[item.concern].append(item)
    return dict(sorted(groups.items(), key=lambda group: (group[1][0].kind == "file", -len(group[1]))))


def of_category(report: Report, category: Category) -> Report:
    return replace(
        report, functions=tuple(failures_by_category(report).get(category, ())), scenarios=(), items=()
    )


def _waiting(report: Report) -> dict[str, list[FunctionReport]]:
    waiting: dict[str, list[FunctionReport]] = defaultdict(list)
    for function in report.functions:
        for blocker in function.blocked_on:
            waiting[blocker].append(function)
    return waiting
