"""Calls that show, through the public interface, what a script did to its objects."""

from random import Random

from codeferry.records.cases import Case, Script
from codeferry.records.values import Alias, Handle, Instance, Value
from codeferry.verification.generation.composer import Composer, NoObjectError, Stock
from codeferry.verification.generation.scalars import Scalars
from codeferry.verification.generation.vocabulary import Vocabulary
from codeferry.verification.scripts import outputs
from codeferry.verification.values import by_label

_MOST_OBSERVERS = 6


def observed(case: Case, stock: Stock, random: Random) -> Script:
    """Looks at what the last call returned, and at what it may have changed."""
    script, last = case.script, case.expected.outcomes[-1]
    step, table = script.steps[-1], by_label(outputs(case.expected))
    subjects: list[tuple[Value, Value]] = [(Handle(len(script.steps) - 1), last.returned)]
    if stock.catalogue.changes_objects(step.function):
        subjects += [(step.receiver, last.receiver), *zip(step.arguments, last.arguments, strict=False)]
    scalars = Scalars(random, Vocabulary())
    scalars.remember(script.inputs)
    composer = Composer(stock, scalars, snapshots=False, start=script, steps=len(script.steps))
    seen: set[int] = set()
    for handle, state in subjects:
        state = table.get(state.label) if isinstance(state, Alias) else state
        if isinstance(handle, Handle) and isinstance(state, Instance) and state.label not in seen:
            seen.add(state.label)
            _observe(composer, stock, handle, state.type, _MOST_OBSERVERS // len(seen))
    return composer.script


def _observe(composer: Composer, stock: Stock, handle: Handle, type_id: str, count: int) -> None:
    if type_id not in stock.catalogue.survey.program.types:
        return
    random = composer.scalars.random
    observers = stock.catalogue.methods(type_id, exact=True).observers
    # Its own methods tell more than inherited ones, and those without parameters cannot miss.
    ranked = sorted(
        observers,
        key=lambda each: (
            random.random() + (each.owner != type_id) + len(each.parameters) / 2 - (each.protocol == "text")
        ),
    )
    for observer in ranked[:count]:
        try:
            composer.call(observer, handle)
        except NoObjectError:
            continue
