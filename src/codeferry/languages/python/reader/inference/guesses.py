"""Types for the places that no value reaches, from how they are used."""

import math
import re

from codeferry.languages.python.reader.inference.cells import Cell, Kind
from codeferry.languages.python.reader.inference.flows import flow

# Where use cannot tell text from a list, a name often can.
_TEXT_NAME = re.compile(
    r"(?i)(s|t|p|x|y|str|st|string|text|txt|word|pat|pattern|exp|expr|line|name)[_\d]*|.*_?(str|string|text)\d*"
)
MOST_DOUBT = 4
PARSED = Kind.BIG  # the hint that a value goes to `int`, as a digit of a text would
_BY_METHOD = (Kind.MAP, Kind.SET, Kind.DEQUE)


def doubt(cell: Cell, name: str) -> int:
    """How little is known. A surer guess goes first, since it may show what the others must be."""
    hints, item = cell.known.hints, cell.known.guessed_item
    if item is None:
        return 0 if hints & {Kind.TEXT, Kind.I64} else 2 if hints else MOST_DOUBT
    if Kind.TEXT in hints | item.known.hints:
        return 0
    return 1 if item.known.hints else 3 if _TEXT_NAME.fullmatch(name) else MOST_DOUBT


def guess(cell: Cell, name: str = "", *, arrays: bool = False) -> None:
    """With `arrays`, as for a function that stands alone, a list of integers is a 32-bit array."""
    if cell.is_pending:
        flow(_guessed(cell, name, arrays, is_item=False), cell)


def _guessed(cell: Cell, name: str, arrays: bool, *, is_item: bool) -> Cell:
    known = cell.known
    hints, item = known.hints, known.guessed_item
    if known.guessed_owner:
        return Cell(Kind.OBJECT, owner=known.guessed_owner)
    if kind := next((each for each in _BY_METHOD if each in hints), None):
        return _collection(kind, item, arrays=False)
    if Kind.FUNCTION in hints:
        return Cell(Kind.FUNCTION)
    if Kind.TEXT in hints or (item and Kind.LIST not in hints and _holds_characters(item, name)):
        return Cell(Kind.TEXT)
    if item or Kind.LIST in hints:
        return _collection(Kind.LIST, item, arrays=arrays)
    if Kind.FLOAT in hints and Kind.I64 not in hints and not is_item:
        return Cell(Kind.FLOAT)
    if not any(each.is_number for each in hints) and (cell.kind is Kind.NONE or Kind.ANY in hints):
        return Cell(Kind.ANY)
    if not hints and re.fullmatch(r"s|st(r|ring)?\d*|text|word|name|message", name):
        return Cell(Kind.TEXT)
    return Cell(Kind.BOOL if hints == {Kind.BOOL} and not is_item else Kind.I64, low=-math.inf)


def _holds_characters(item: Cell, name: str) -> bool:
    hints = item.known.hints
    if Kind.TEXT in hints:
        return Kind.ANY not in hints and not re.search(r"(?i)words|strs|strings|names|list|arr|lines", name)
    if hints - {Kind.BOOL, PARSED} or item.known.guessed_item:
        return False
    return PARSED in hints or bool(_TEXT_NAME.fullmatch(name))


def _collection(kind: Kind, item: Cell | None, *, arrays: bool) -> Cell:
    cell = Cell(kind)
    cell.structure.wants_array = cell.structure.item.known.narrow = arrays
    if item and kind is not Kind.MAP:
        item.known.hints.discard(Kind.ANY)
        flow(_guessed(item, "", arrays, is_item=True), cell.structure.item)
    return cell
