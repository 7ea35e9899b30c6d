"""How what is known of one place passes to another."""

import math

from codeferry.languages.python.reader.inference.cells import Cell, Kind, Structure
from codeferry.pivot.types import Builtin


def flow(source: Cell, target: Cell) -> None:
    given, known = source.known, target.known
    if given is known:
        return
    known.nullable |= given.nullable
    if source.is_pending:
        if target.is_pending:
            known.sources.add(source)
            known.kind = max(known.kind, given.kind)
        elif not target.kind.is_number:
            source.hint(target.kind)
        return
    if target.is_pending:
        for earlier in known.sources:
            earlier.hint(*(() if source.kind.is_number else (source.kind,)))
    if given.low < known.low:  # a bound that falls twice is given up, or a loop would lower it for ever
        known.low = given.low if known.low == math.inf else 0 if given.low >= 0 else -math.inf
    _widen(target, source)


def merge(one: Cell, other: Cell) -> None:
    """From now on the two are one place."""
    kept, dropped = one.known, other.known
    if kept is dropped:
        return
    before = Cell(dropped.kind, structure=dropped.structure, owner=dropped.owner, library=dropped.library)
    dropped.merged_into = kept
    kept.nullable, kept.narrow = kept.nullable or dropped.nullable, kept.narrow or dropped.narrow
    kept.wide, kept.low = kept.wide or dropped.wide, min(kept.low, dropped.low)
    kept.hints |= dropped.hints
    kept.sources |= dropped.sources
    kept.guessed_item = kept.guessed_item or dropped.guessed_item
    if not before.is_pending or one.is_pending:
        _widen(one, before)


def loosen(structure: Structure) -> None:
    """A tuple that is used as a sequence has one type for all its positions."""
    parts, structure.parts = structure.parts or [], None
    for part in parts:
        merge(structure.item, part)


def fits(source: Cell, target: Cell) -> bool:
    """Whether a flow would leave the target with a type of its own."""
    if source.is_pending or target.is_pending or target.kind is Kind.ANY:
        return True
    if source.kind.is_number and target.kind.is_number:
        return source.kind <= Kind.BIG or target.kind > Kind.BIG
    if source.kind is not target.kind or not source.kind.is_collection:
        return source.kind is target.kind
    ours, theirs = source.structure, target.structure
    if ours.parts and theirs.parts and len(ours.parts) == len(theirs.parts):
        return all(map(fits, ours.parts, theirs.parts))
    items = all(
        fits(one, other) for one in ours.parts or [ours.item] for other in theirs.parts or [theirs.item]
    )
    return items and fits(ours.key, theirs.key)


def _widen(target: Cell, source: Cell) -> None:
    known, given, kind = target.known, source.known, source.kind
    if target.is_pending:
        known.kind = max(known.kind, kind)
        known.structure, known.owner, known.library = given.structure, given.owner, given.library
    elif known.kind.is_number and kind.is_number:
        known.kind = max(known.kind, kind)
    elif known.kind is kind and known.structure:
        _unite(target.structure, source.structure, functions=kind is Kind.FUNCTION)
    elif known.owner and given.owner and (common := known.owner.common_base(given.owner)):
        known.owner = common
    elif _is_error(target) and _is_error(source):
        if known.library != given.library or known.owner:
            known.kind, known.owner, known.library = Kind.LIBRARY, None, Builtin("error.exception")
    elif known.kind is not kind or known.owner or known.library != given.library:
        known.kind, known.structure, known.owner, known.library = Kind.ANY, None, None, None


def _is_error(cell: Cell) -> bool:
    known = cell.known
    return bool(known.owner and known.owner.error_kind) or str(known.library).startswith("error")


def _unite(kept: Structure, dropped: Structure, *, functions: bool) -> None:
    if kept is dropped:
        return
    dropped.merged_into = kept
    kept.is_tuple, kept.wants_array = (
        kept.is_tuple or dropped.is_tuple,
        kept.wants_array or dropped.wants_array,
    )
    kept.grows, kept.counts = kept.grows or dropped.grows, kept.counts or dropped.counts
    kept.default = kept.default or dropped.default
    if kept.parts is not None and dropped.parts is not None and len(kept.parts) == len(dropped.parts):
        for ours, theirs in zip(kept.parts, dropped.parts, strict=True):
            merge(ours, theirs)
    elif functions:
        kept.parts = dropped.parts if kept.parts is None else kept.parts
    else:
        loosen(kept)
        loosen(dropped)
    merge(kept.item, dropped.item)
    merge(kept.key, dropped.key)
