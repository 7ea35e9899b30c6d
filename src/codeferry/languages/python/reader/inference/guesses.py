"""Types for the places that no value reaches, from how they are used."""

import math
import re

from codeferry.languages.python.reader.inference.cells import Cell, Kind, Use
from codeferry.languages.python.reader.inference.flows import flow

# Where use cannot tell text from a list or a number, a name often can.
_TEXT_NAME = re.compile(
    r"([stSTXY]|st|txt|pat|pattern|expr?|line|name|message|prefix|suffix|chars|\w*(?i:str|string|text|word))[_\d]*"
)
_TEXTS_NAME = re.compile(r"(?i)\w*(lines|names|strings|strs|texts|words)\d*")
_CHARACTER_NAME = re.compile(r"ch|char|character|letter")
MOST_DOUBT = 4
_SLIGHT = {Use.SLICED, Use.COPIED, Use.WORD}
_BY_METHOD = (Kind.MAP, Kind.SET, Kind.DEQUE)


def doubt(cell: Cell, name: str) -> int:
    """How little is known. A surer guess goes first, since it may show what the others must be."""
    hints, item = cell.known.hints - _SLIGHT, cell.known.guessed_item
    if item is None:
        return 0 if hints & {Kind.TEXT, Kind.I64} else 2 if hints - {Use.MATCHED} else MOST_DOUBT
    if Kind.TEXT in hints | item.known.hints:
        return 0
    return 1 if item.known.hints - {Use.MATCHED} else 3 if _TEXT_NAME.fullmatch(name) else MOST_DOUBT


def guess(cell: Cell, name: str = "", *, arrays: bool = False) -> None:
    """With `arrays`, as for a function that stands alone, a list of integers is a 32-bit array."""
    if cell.is_pending:
        flow(_guessed(cell, name, arrays, is_item=False), cell)


def _guessed(cell: Cell, name: str, arrays: bool, *, is_item: bool) -> Cell:
    known = cell.known
    hints, item = known.hints - _SLIGHT - {Use.MATCHED}, known.guessed_item
    if known.guessed_owner:
        return Cell(Kind.OBJECT, owner=known.guessed_owner)
    if Use.SORTED_OUT in hints and is_item:
        return Cell(Kind.ANY)
    if kind := next((each for each in _BY_METHOD if each in hints), None):
        return _collection(kind, item, arrays=False)
    if item and re.search(r"(?i)dict|map(ping)?$", name):
        return _collection(Kind.MAP, item, arrays=False)
    if Kind.FUNCTION in hints:
        return Cell(Kind.FUNCTION)
    if Kind.TEXT in hints or (item and Kind.LIST not in hints and _holds_characters(cell, item, name)):
        return Cell(Kind.TEXT)
    if item or Kind.LIST in hints:
        if (
            item
            and _TEXTS_NAME.fullmatch(name)
            and not any(each.is_number for each in item.known.hints - {Kind.BOOL})
        ):
            item.hint(Kind.TEXT)
        return _collection(Kind.LIST, item, arrays=arrays)
    if hints == {Kind.BOOL} and not is_item and len(name) > 1 and not _TEXT_NAME.fullmatch(name):
        return Cell(Kind.BOOL)
    if Kind.FLOAT in hints and Kind.I64 not in hints and not is_item:
        return Cell(Kind.FLOAT)
    if not hints - {Kind.BOOL, Kind.ANY, Use.PARSED} and _TEXT_NAME.fullmatch(name) and len(name) > 1:
        return Cell(Kind.TEXT)
    if not any(each.is_number for each in hints) and (cell.kind is Kind.NONE or Kind.ANY in hints):
        return Cell(Kind.ANY)
    return Cell(Kind.TEXT if not hints and name == "s" else Kind.I64, low=-math.inf)


def hint_by_name(items: Cell, item: Cell, name: str) -> None:
    """What a loop calls each item says what they are."""
    if _CHARACTER_NAME.fullmatch(name):
        items.hint(Kind.TEXT)
    elif _TEXT_NAME.fullmatch(name) and name != "t":
        items.hint(Kind.LIST)
        item.hint(Kind.TEXT)


def _holds_characters(cell: Cell, item: Cell, name: str) -> bool:
    hints = item.known.hints
    if _TEXTS_NAME.fullmatch(name) or (item.known.guessed_item and Use.PARSED not in cell.known.hints):
        return False
    if Kind.TEXT in hints:
        is_assigned = Kind.ANY in hints and Use.COPIED not in cell.known.hints
        return not is_assigned and Use.WORD not in hints and not re.search(r"(?i)list|lst|arr", name)
    is_parsed = Use.PARSED in hints | cell.known.hints
    is_matched = Use.MATCHED in hints and len(name) == 1
    return not hints - {Kind.BOOL, Use.PARSED, Use.MATCHED} and (
        is_parsed or is_matched or bool(_TEXT_NAME.fullmatch(name))
    )


def _collection(kind: Kind, item: Cell | None, *, arrays: bool) -> Cell:
    cell = Cell(kind)
    cell.structure.wants_array = cell.structure.item.known.narrow = arrays
    if item and kind is Kind.MAP:
        cell.structure.key.hint(*item.known.hints & {Kind.TEXT})
        cell.structure.item.hint(Kind.ANY)
    elif item:
        item.known.hints.discard(Kind.ANY)
        flow(_guessed(item, "", arrays, is_item=True), cell.structure.item)
    return cell
