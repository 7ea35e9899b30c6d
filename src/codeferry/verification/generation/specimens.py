"""Objects that the original was seen to make, to be used again."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache

from codeferry.records.cases import Case, Script
from codeferry.records.values import (
    Alias,
    Constant,
    Entries,
    Handle,
    Instance,
    Items,
    Labelled,
    Library,
    Stub,
    Token,
    Value,
    parts,
    within,
)
from codeferry.verification.scripts import outputs, returns_normally, starts_from_snapshot
from codeferry.verification.values import by_label, extract, unused

_PER_SHAPE = 2
_PER_TYPE = 120
_LONGEST_RECIPE = 6
_LARGEST = 400  # values in one snapshot


@dataclass(frozen=True)
class Specimen:
    """An object as a snapshot, and as what step `made_by` of a recipe returns, where there is one."""

    snapshot: Instance
    opaque: bool
    recipe: Script | None = None
    made_by: int = 0


class Specimens:
    """Keeps a few objects of each shape: of each way for fields to be empty, short, long or null."""

    def __init__(self) -> None:
        self.snapshots: dict[str, list[Specimen]] = defaultdict(list)
        self.recipes: dict[str, list[Specimen]] = defaultdict(list)
        self._shapes: Counter[Hashable] = Counter()

    def learn_from_inputs(self, script: Script) -> None:
        """From a call that really took place."""
        values = script.inputs
        table = cache(lambda: by_label(values))
        for value in within(values):
            if isinstance(value, Instance):
                self._add(value, table)

    def learn(self, case: Case) -> None:
        """From calls that any user could make."""
        script, outcomes = case.script, case.expected.outcomes
        if not returns_normally(case):
            return
        last = outcomes[-1]
        if not any(isinstance(each, Instance | Alias) for each in (last.returned, last.receiver)):
            return
        table = cache(lambda: by_label(outputs(case.expected)))
        recipe = script if len(script.steps) <= _LONGEST_RECIPE and not starts_from_snapshot(script) else None
        self._add(last.returned, table, recipe, len(outcomes) - 1)
        receiver = script.steps[-1].receiver
        if isinstance(receiver, Handle):
            self._add(last.receiver, table, recipe, receiver.step)
        else:
            self._add(last.receiver, table)

    def _add(
        self,
        value: Value,
        table: Callable[[], dict[int, Labelled]],
        recipe: Script | None = None,
        step: int = 0,
    ) -> None:
        value = table().get(value.label) if isinstance(value, Alias) else value
        if not isinstance(value, Instance):
            return
        shelf = (self.recipes if recipe else self.snapshots)[value.type]
        shape = (recipe is None, _shape(value, 3))
        if (
            self._shapes[shape] >= (_PER_SHAPE if len(shelf) > 12 else 3 * _PER_SHAPE)
            or len(shelf) >= _PER_TYPE
        ):
            return
        self._shapes[shape] += 1
        [snapshot] = extract([value], table())
        held = list(within([snapshot]))
        if any(isinstance(each, Stub) for each in held):
            [snapshot] = extract([unused(snapshot)], by_label([snapshot]))
        if isinstance(snapshot, Instance) and len(held) <= _LARGEST:
            specimen = Specimen(snapshot, any(isinstance(each, Token) for each in held), recipe, step)
            shelf.append(specimen)
            if recipe:
                self.snapshots[value.type].append(specimen)


def _shape(value: Value, depth: int) -> Hashable:
    match value:
        case None | bool():
            return value
        case int():
            return "number", max(-1, min(value, 2))
        case str():
            return "text", min(len(value), 2)
        case Constant(field):
            return field
        case Instance() if depth:
            return value.type, *(_shape(each, depth - 1) for each in value.fields.values())
        case Items() | Entries() | Library() if depth:
            held = parts(value)
            return min(len(held), 4), frozenset(_shape(each, depth - 1) for each in held[-2:])
    return type(value)
