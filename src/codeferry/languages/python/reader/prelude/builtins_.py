"""The built-in functions."""

import operator

import formats
from intrinsics import (
    Collection,
    Constant,
    Fractional,
    Iterable,
    Length,
    NewList,
    Number,
    Parsed,
    Position,
    op,
    static,
)


def len(items: Iterable) -> Length:
    if static.has(items, "TEXT"):
        return op.text.code_point_count(items)
    if static.has(items, "ARRAY"):
        return op.array.length(items)
    if static.has(items, "MAP"):
        return op.map.size(items)
    if static.has(items, "LIST SET DEQUE"):
        return op.collection.size(items)
    return items.__len__()


def bool(value=False) -> bool:
    if value is None:
        return False
    if static.has(value, "BOOL"):
        return static.present(value)
    if static.has(value, "NUMBER"):
        return static.present(value) != 0
    if static.has(value, "TEXT"):
        return not op.text.is_empty(value)
    if static.has(value, "LIST SET DEQUE"):
        return len(value) > 0 if static.has(value, "ARRAY") else not op.collection.is_empty(value)
    if static.has(value, "MAP") or static.defines(value, "__len__"):
        return len(value) > 0
    if static.defines(value, "__bool__"):
        return value.__bool__()
    if static.has(value, "ANY"):
        return _truth_of_anything(value)
    return True


def _truth_of_anything(value):
    if static.is_(value, "bool?"):
        return static.as_(value, "BOOL")
    if static.is_(value, "number"):
        return static.as_(value, "FLOAT") != 0
    if static.is_(value, "text"):
        return bool(static.as_(value, "TEXT"))
    if static.is_(value, "collection"):
        return not op.collection.is_empty(static.as_(value, "collection<any>"))
    return not static.is_(value, "map") or op.map.size(static.as_(value, "map<any, any>")) > 0


def int(value: Parsed = 0, base: Position = 10) -> int:
    if static.has(value, "TEXT"):
        # A number that is too long must not look malformed, which the code may be ready to catch.
        return static.as_(op.big.parse(formats.bare_number(value), base), "I64")
    if static.has(value, "BOOL"):
        return static.as_(value, "I32")
    if static.has(value, "INTEGER"):
        return static.present(value)
    if static.has(value, "NUMBER"):
        return _truncated(static.present(value))
    if static.has(value, "ANY"):
        return int(static.as_(value, "TEXT")) if static.is_(value, "text") else _cut_anything(value)
    return value.__int__()


def _cut_anything(value):
    return op.number.to_int(static.as_(value, "number"), 64)


def _truncated(value: float):
    if op.float.is_nan(value):
        raise ValueError("cannot convert float NaN to integer")
    if op.float.abs(value) >= 9.223372036854775807e18:
        raise OverflowError("the number needs more than 64 bits")
    return static.cut(value)


def float(value: Fractional = 0) -> float:
    if static.has(value, "TEXT"):
        return formats.parsed_float(formats.bare_number(value).lower())
    if static.has(value, "ANY"):
        return float(static.as_(value, "TEXT")) if static.is_(value, "text") else static.as_(value, "FLOAT")
    return static.as_(value, "FLOAT")


def str(value="") -> str:
    if value is None:
        return "None"
    if static.has(value, "TEXT"):
        return static.present(value)
    if static.has(value, "BOOL"):
        return "True" if static.present(value) else "False"
    if static.has(value, "INTEGER"):
        return op.value.text(static.present(value))
    if static.has(value, "WHOLE"):
        return formats.whole(value)
    if static.has(value, "FLOAT"):
        return formats.shortest(value)
    if static.defines(value, "__str__") or static.defines(value, "__repr__"):
        return op.value.text(value)
    if static.has(value, "ERROR"):
        return op.error.message(value) or ""
    if static.has(value, "ANY"):
        return static.as_(value, "TEXT") if static.is_(value, "text") else formats.anything(value)
    return formats.collection(static.present(value))


def repr(value) -> str:
    if value is None:
        return "None"
    if static.has(value, "TEXT"):
        return formats.quoted(value)
    if static.defines(value, "__repr__"):
        return value.__repr__()
    if static.has(value, "ANY"):
        return formats.anything(value)
    return str(static.present(value))


def hash(value) -> Length:
    return op.value.hash(value)


def abs(value: Number):
    if static.has(value, "INTEGER"):
        return op.math.abs(static.as_(value, "I64") if static.has(value, "I32") else value)
    return static.like(op.float.abs(value), value)


def larger(first: Number, second: Number):
    if static.has(first, "INTEGER") and static.has(second, "INTEGER"):
        return op.math.max(first, second)
    return second if second > first else first


def smaller(first: Number, second: Number):
    if static.has(first, "INTEGER") and static.has(second, "INTEGER"):
        return op.math.min(first, second)
    return second if second < first else first


def max(items: Iterable, key=None, default: Constant = ...):
    row = operator.listed(items)
    if len(row) == 0:
        if static.has(default, "OMITTED"):
            raise ValueError("max() arg is an empty sequence")
        else:
            return default
    best = row[0]
    for item in row:
        if (item > best) if key is None else (key(item) > key(best)):
            best = item
    return best


def min(items: Iterable, key=None, default: Constant = ...):
    row = operator.listed(items)
    if len(row) == 0:
        if static.has(default, "OMITTED"):
            raise ValueError("min() arg is an empty sequence")
        else:
            return default
    best = row[0]
    for item in row:
        if (item < best) if key is None else (key(item) < key(best)):
            best = item
    return best


def sum(items: Iterable, start=0):
    total = start
    for item in items:
        total = total + item
    return total


def round(value: Number, digits: Position = None):
    if static.has(value, "INTEGER"):
        return value if digits is None else static.like(_rounded(value, digits), value)
    return _rounded(value, digits)


def _rounded(value: float, digits: Position):
    if digits is None:
        return _truncated(op.float.round_even(value))
    if not op.float.is_finite(value):
        return value
    exact = op.decimal.rescale(op.decimal.of_float(value), digits, op.rounding.half_even())
    return op.float.copy_sign(op.float.parse(op.decimal.plain_text(exact)), value)


def divmod(dividend: int, divisor: int):
    return dividend // divisor, dividend % divisor


def pow(base: int, exponent: int, modulus: int):
    if modulus == 0:
        raise ValueError("pow() 3rd argument cannot be 0")
    return op.big.modular_power(base, exponent, abs(modulus)) % modulus


def ord(character: str) -> Length:
    if op.text.code_point_count(character) != 1:
        raise TypeError("ord() expected a character")
    return op.text.code_point_at(character, 0)


def chr(code: Position) -> str:
    return op.text.of_code_point(code)


def bin(number: int) -> str:
    return ("-0b" if number < 0 else "0b") + formats.in_radix(abs(number), 2)


def oct(number: int) -> str:
    return ("-0o" if number < 0 else "0o") + formats.in_radix(abs(number), 8)


def hex(number: int) -> str:
    return ("-0x" if number < 0 else "0x") + formats.in_radix(abs(number), 16)


def list(items: Iterable = None) -> NewList:
    if items is None:
        return []
    if static.has(items, "ARRAY") or not static.has(items, "LIST SET DEQUE"):
        copy = []
        for item in items:
            copy.append(item)
        return copy
    return op.list.copy(items)


def tuple(items: Iterable = None) -> Collection:
    if items is None:
        return ()
    return static.mark(op.list.copy(operator.collection(items)), "is_tuple")


def set(items: Iterable = None) -> Collection:
    return static.new("SET") if items is None else op.set.copy(operator.collection(items))


frozenset = set


def dict(pairs=None):
    if pairs is None:
        return {}
    if static.has(pairs, "MAP"):
        return op.map.copy(pairs)
    return {key: value for key, value in pairs}


def sorted(items: Iterable, key=None, reverse: Constant = False) -> NewList:
    copy = op.list.copy(operator.collection(items))
    copy.sort(key=key, reverse=reverse)
    return copy


def backward(items: Iterable):
    copy = op.list.copy(operator.collection(items))
    op.list.reverse(copy)
    return copy


def transposed(rows: Iterable):
    width = min([len(row) for row in rows], default=0)
    return [tuple([row[column] for row in rows]) for column in range(width)]


def input(prompt: str = None) -> str:
    if prompt is not None:
        print_write(prompt)
    line = operator.read_line()
    if line is None:
        raise EOFError("EOF when reading a line")
    return static.present(line)


def open(descriptor: Constant):
    if descriptor == 0:
        return op.console.input()
    static.refuse("opening a file")


def print_line(text: str):
    op.printer.line(op.console.output(), text)


def print_write(text: str):
    op.printer.print(op.console.output(), text)


def print_error_line(text: str):
    op.printer.line(op.console.errors(), text)


def spread(separator: str, items: Iterable, follows: Constant) -> str:
    joined = separator.join([str(item) for item in items])
    return separator + joined if follows and len(items) > 0 else joined


def exit(status: Position = 0):
    op.system.exit(status)


quit = exit
