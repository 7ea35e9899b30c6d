"""The `json` module."""

import formats
from intrinsics import op, static


def loads(text: str):
    return JsonReader(text).document()


def load(file):
    return loads(file.read())


def dumps(value, indent: int = None, sort_keys=False, ensure_ascii=True, separators=None) -> str:
    between = ", " if indent is None else ","
    if separators is None:
        return _written(JsonWriter(indent, sort_keys, ensure_ascii, between, ": "), value, 0)
    return _written(JsonWriter(indent, sort_keys, ensure_ascii, separators[0], separators[1]), value, 0)


def dump(value, file, indent: int = None, sort_keys=False, ensure_ascii=True, separators=None):
    file.write(dumps(value, indent, sort_keys, ensure_ascii, separators))


def _written(writer, value, depth: int) -> str:
    return writer.anything(value, depth) if static.has(value, "OPEN") else _by_type(writer, value, depth)


def _by_type(writer, value, depth: int) -> str:
    if value is None:
        return "null"
    if static.holds(value, "TEXT"):
        return writer.quoted(static.as_(value, "TEXT"))
    if static.holds(value, "BOOL"):
        return "true" if static.as_(value, "BOOL") else "false"
    if static.holds(value, "INTEGER"):
        return op.value.text(value)
    if static.holds(value, "FLOAT"):
        return formats.shortest(static.as_(value, "FLOAT")).replace("inf", "Infinity").replace("nan", "NaN")
    if static.holds(value, "LIST"):
        items = [_written(writer, item, depth + 1) for item in static.as_(value, "LIST")]
        return "[" + writer.laid_out(items, depth) + "]"
    if static.holds(value, "MAP"):
        table = static.as_(value, "MAP")
        keys = sorted(table) if writer.sorts else list(table)
        pairs = [_key(writer, key) + writer.colon + _written(writer, table[key], depth + 1) for key in keys]
        return "{" + writer.laid_out(pairs, depth) + "}"
    raise TypeError("the object is not JSON serializable")


def _key(writer, key) -> str:
    text = _written(writer, key, 0)
    return text if text.startswith('"') else '"' + text + '"'


class JsonWriter:
    def __init__(self, indent: int | None, sorts: bool, is_ascii: bool, comma: str, colon: str):
        self.indent = indent
        self.sorts = sorts
        self.is_ascii = is_ascii
        self.comma = comma
        self.colon = colon

    def anything(self, value: object, depth: int) -> str:
        return _by_type(self, value, depth)

    def laid_out(self, parts: list[str], depth: int) -> str:
        if self.indent is None or not parts:
            return self.comma.join(parts)
        inner = "\n" + " " * (self.indent * (depth + 1))
        return inner + (self.comma + inner).join(parts) + "\n" + " " * (self.indent * depth)

    def quoted(self, text: str) -> str:
        return '"' + "".join([self._escaped(each) for each in text]) + '"'

    def _escaped(self, character: str) -> str:
        special, code = '"\\\b\f\n\r\t'.find(character), ord(character)
        if special >= 0:
            return "\\" + '"\\bfnrt'[special]
        if code > 0xFFFF and self.is_ascii:
            return f"\\u{0xD7C0 + (code >> 10):04x}\\u{0xDC00 + code % 1024:04x}"
        return f"\\u{code:04x}" if code < 32 or (code > 126 and self.is_ascii) else character


class JsonReader:
    def __init__(self, text: str):
        self._characters = list(text)
        self._position = 0

    def document(self) -> object:
        value = self._value()
        self._skip(" \t\n\r")
        if self._position < len(self._characters):
            raise self._error("Extra data")
        return value

    def _value(self) -> object:
        if self._accept("{"):
            return self._object()
        if self._accept("["):
            return self._array()
        if self._accept('"'):
            return self._text()
        if self._accept("null"):
            return None
        if self._accept("true"):
            return True
        if self._accept("false"):
            return False
        for word in ["NaN", "Infinity", "-Infinity"]:
            if self._accept(word):
                return float(word)
        return self._number()

    def _object(self):
        table = {}
        while not self._accept("}"):
            if (table and not self._accept(",")) or not self._accept('"'):
                raise self._error("Expecting a property")
            key = self._text()
            if not self._accept(":"):
                raise self._error("Expecting ':' delimiter")
            table[key] = self._value()
        return table

    def _array(self):
        items = []
        while not self._accept("]"):
            if items and not self._accept(","):
                raise self._error("Expecting ',' delimiter")
            items.append(self._value())
        return items

    def _number(self) -> object:
        text = self._skip("+-.0123456789Ee")
        mantissa, mark, exponent = text.lower().removeprefix("-").partition("e")
        whole, point, fraction = mantissa.partition(".")
        if not whole.isdigit() or (whole.startswith("0") and whole != "0") or (point and not fraction):
            raise self._error("Expecting value")
        if point or mark:
            return float(text)
        return int(text)

    def _text(self) -> str:
        pieces = []
        while (character := self._next()) != '"':
            if ord(character) < 32:
                raise self._error("Invalid control character")
            pieces.append(self._escape() if character == "\\" else character)
        return "".join(pieces)

    def _escape(self) -> str:
        letter = self._next()
        if letter in '"\\/bfnrt':
            return '"\\/\b\f\n\r\t'['"\\/bfnrt'.find(letter)]
        if letter != "u":
            raise self._error("Invalid \\escape")
        return op.text.of_code(int("".join([self._next() for _ in range(4)]), 16))

    def _next(self) -> str:
        if self._position == len(self._characters):
            raise self._error("Unterminated string")
        self._position += 1
        return self._characters[self._position - 1]

    def _skip(self, wanted: str) -> str:
        start = self._position
        while self._position < len(self._characters) and self._characters[self._position] in wanted:
            self._position += 1
        return "".join(self._characters[start : self._position])

    def _accept(self, word: str) -> bool:
        self._skip(" \t\n\r")
        is_there = "".join(self._characters[self._position : self._position + len(word)]) == word
        if is_there:
            self._position += len(word)
        return is_there

    def _error(self, problem: str):
        return ValueError(f"{problem}: char {self._position}")
