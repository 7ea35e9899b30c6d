"""Small changes to scripts that already reach somewhere."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from codeferry.pivot.declarations import Function, FunctionKind
from codeferry.pivot.types import Array, Builtin, Float, Int, Nullable, Simple, Type
from codeferry.records.cases import Script, Step
from codeferry.records.values import Char, Entries, Handle, Items, Library, Real, Sized, Value, parts
from codeferry.verification.generation import traps
from codeferry.verification.generation.catalogue import type_made_by
from codeferry.verification.generation.composer import Composer, Stock
from codeferry.verification.generation.scalars import Scalars, fitted
from codeferry.verification.scripts import relabelled, starts_from_snapshot, without_steps
from codeferry.verification.values import real, with_parts

_MOST_STEPS = 9
_TEXT_HOLDERS = ("builder", "text_reader", "optional")


@dataclass(frozen=True)
class Slot:
    """A place among a script's arguments. None lies inside an object, whose fields are never made up."""

    step: int
    path: tuple[int, ...]
    value: Value
    type: Type

    def filled(self, script: Script, value: Value) -> Script:
        step = script.steps[self.step]
        changed = replace(step, arguments=tuple(_replaced(step.arguments, self.path, value)))
        return replace(script, steps=(*script.steps[: self.step], changed, *script.steps[self.step + 1 :]))


def _replaced(values: Sequence[Value], path: Sequence[int], new: Value) -> list[Value]:
    changed = list(values)
    old = changed[path[0]]
    changed[path[0]] = with_parts(old, _replaced(parts(old), path[1:], new)) if path[1:] else new
    return changed


def slots(script: Script, function_named: Callable[[str], Function | None]) -> Iterator[Slot]:
    """The last step's come first."""
    for index, step in reversed(list(enumerate(script.steps))):
        if function := function_named(step.function):
            for position, (parameter, value) in enumerate(
                zip(function.parameters, step.arguments, strict=False)
            ):
                yield from _slots_in(index, (position,), value, parameter.type)


def _slots_in(step: int, path: tuple[int, ...], value: Value, kind: Type) -> Iterator[Slot]:
    kind = kind.inner if isinstance(kind, Nullable) else kind
    if isinstance(value, bool | int | str | Sized | Real | Char | Items):
        yield Slot(step, path, value, kind)
    is_sequence = isinstance(value, Items) and value.kind in ("array", "list", "deque")
    if is_sequence or (isinstance(value, Library) and value.kind in _TEXT_HOLDERS):
        inner = kind.arguments[0] if isinstance(kind, Builtin) and kind.arguments else Simple.ANY
        for position, part in enumerate(parts(value)[:12]):
            yield from _slots_in(
                step, (*path, position), part, kind.element if isinstance(kind, Array) else inner
            )
    elif isinstance(value, Entries):
        inner = kind.arguments[-1] if isinstance(kind, Builtin) and kind.arguments else Simple.ANY
        for position, (_, part) in enumerate(value.entries[:4]):
            yield from _slots_in(step, (*path, 2 * position + 1), part, inner)


def mutated(script: Script, stock: Stock, scalars: Scalars) -> Script:
    """Changes a value somewhere in the script, or gives its last call something new."""
    functions = stock.catalogue.survey.functions
    scalars.remember(script.inputs)
    places = list(slots(script, functions.get))
    if places and (scalars.chance(0.6) or len(script.steps) > _MOST_STEPS):
        last = [each for each in places if each.step == len(script.steps) - 1]
        slot = scalars.pick(last if last and scalars.chance(0.6) else places)
        return relabelled(slot.filled(script, _nudged(slot, scalars)), script)
    return _recomposed(script, stock, scalars)


def _recomposed(script: Script, stock: Stock, scalars: Scalars) -> Script:
    *before, last = script.steps
    function = stock.catalogue.survey.functions[last.function]
    composer = Composer(
        stock, scalars, snapshots=starts_from_snapshot(script), start=script, steps=len(before)
    )
    receiver, arguments = last.receiver, list(last.arguments)
    place = scalars.between(-1 if receiver is not None else 0, len(arguments) - 1)
    old = receiver if place < 0 else arguments[place] if arguments else None
    made_by = (
        stock.catalogue.survey.functions.get(before[old.step].function) if isinstance(old, Handle) else None
    )
    if made_by and (made := type_made_by(made_by)) and scalars.chance(0.6):
        composer.change(old, made, exact=made_by.kind is FunctionKind.CONSTRUCTOR)
        old = None
    elif place < 0:
        receiver = composer.receiver(function)
    elif arguments:
        arguments[place] = composer.argument(function, place, receiver)
    composer.add(Step(last.function, tuple(arguments), receiver))
    whole = relabelled(composer.script, script)
    pruned = without_steps(whole, {old.step}) if isinstance(old, Handle) else whole
    return pruned if pruned.steps and pruned.steps[-1].function == last.function else whole


def _nudged(slot: Slot, scalars: Scalars) -> Value:
    match slot.value:
        case bool(flag):
            return not flag
        case int(number):
            return _other_integer(number, slot.type if isinstance(slot.type, Int) else Int(), scalars)
        case Sized(number, bits):
            return Sized(_other_integer(number, Int(bits or None), scalars), bits)
        case str(text):
            return scalars.edited(text) if scalars.chance(0.8) else scalars.text()
        case Char():
            return Char(ord(scalars.character()))
        case Real(text, bits):
            near = float(text) * scalars.pick((1, -1, 2, 0.5)) + scalars.pick((0, 0.5, -1))
            return real(
                traps.rounded(near, Float(bits)) if scalars.chance(0.5) else scalars.floating(Float(bits)),
                bits,
            )
        case Items(items=items, padding=0) if items:
            edited = list(items)
            one, other = (scalars.between(0, len(items) - 1) for _ in range(2))
            match scalars.between(0, 3 if slot.value.kind in ("array", "list") else 0):
                case 0:
                    del edited[one]
                case 1:
                    edited.insert(other, edited[one])
                case 2:
                    edited[one] = edited[other]
                case _:
                    edited[one], edited[other] = edited[other], edited[one]
            return replace(slot.value, items=tuple(edited))
    return slot.value


def _other_integer(number: int, kind: Int, scalars: Scalars) -> int:
    if scalars.chance(0.4):
        return scalars.integer(kind)
    return fitted(scalars.pick((number + 1, number - 1, number + 2, number * 2, number // 2, -number)), kind)
