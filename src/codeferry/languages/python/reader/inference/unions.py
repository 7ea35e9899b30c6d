"""What a place that holds several types is, where the code takes it for one of them."""

from codeferry.languages.python.reader.inference.cells import Cell, Kind, Structure
from codeferry.languages.python.reader.inference.flows import fits, flow, open_up

_DEEPEST = 4
_OF_ANYTHING = (
    Kind.BOOL,
    Kind.I64,
    Kind.BIG,
    Kind.FLOAT,
    Kind.TEXT,
    Kind.LIST,
    Kind.SET,
    Kind.MAP,
    Kind.OBJECT,
)


def kinds_of(cell: Cell) -> set[Kind]:
    if cell.kind is not Kind.ANY:
        return {cell.kind}
    return set(_OF_ANYTHING) if cell.is_open else {each.kind for each in cell.options}


def numeric_kind(cell: Cell) -> Kind | None:
    """The one type that serves for all the numbers that it holds. Integers beside floats have none."""
    kinds = [kind for kind in kinds_of(cell) if kind.is_number]
    if not kinds or (min(kinds).is_integer and not max(kinds).is_integer):
        return None
    return max(Kind.I64, *kinds) if cell.kind is Kind.ANY else cell.kind


def alternative(cell: Cell, kind: Kind) -> Cell:
    """A cast names one type, so all the collections of that kind which the place holds are given one."""
    held = [each for each in cell.options if each.kind is kind]
    if kind is Kind.OBJECT:
        owners = [each.known.owner for each in held if each.known.owner]
        bases = (each for each in (owners[0].lineage if owners else ()))
        owner = next((base for base in bases if all(base in each.lineage for each in owners)), None)
        return Cell(kind, owner=owner) if owner else cell
    if not kind.is_collection:
        return held[0] if held else Cell(kind)
    is_endless = any(_holds(each, each.structure, _DEEPEST) for each in held)
    if is_endless or not held or not all(fits(each, held[0]) or fits(held[0], each) for each in held):
        for each in (*held, made := Cell(kind)):
            open_up(each)
        return made
    for each in held:
        each.structure.grows = True
        flow(each, held[0])
    return held[0]


def _holds(cell: Cell, wanted: Structure, depth: int) -> bool:
    places = cell.structure.parts or [cell.structure.item]
    inner = [each for place in places for each in (place, *place.options) if each.kind.is_collection]
    return any(each.structure is wanted or (depth and _holds(each, wanted, depth - 1)) for each in inner)
