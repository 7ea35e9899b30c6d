"""Values as text, by a stream's first format or by one of `printf`'s."""

import re
from collections.abc import Iterator, Sequence

from codeferry.languages.cpp.reader.arithmetic import ordinal
from codeferry.languages.cpp.reader.conversions import constant, converted, fitted, joined, text
from codeferry.languages.cpp.reader.facts import Node
from codeferry.languages.cpp.reader.kinds import BYTE, SIZE, TEXT
from codeferry.languages.cpp.reader.scope import Scope
from codeferry.languages.reading.building import choice, helper, number, operation
from codeferry.languages.reading.prelude import PACKAGE
from codeferry.languages.reading.unreadable import UnreadableError
from codeferry.pivot.expressions import (
    Call,
    Concatenate,
    Conditional,
    Expression,
    Literal,
    Operation,
    Unsupported,
)
from codeferry.pivot.types import F64, I32, Array, Builtin, Char, Declared, Float, Int, Simple, Text

FORMAT = re.compile(r"%([-+ 0#]*)(\*|\d*)(?:\.(\*|\d*))?(hh|h|ll|l|L|z|j|t)?(.)", re.DOTALL)
_WIDTHS = {None: 32, "hh": 8, "h": 16}
_REALS = {"f": "fixed", "e": "scientific", "g": "general"}
_RADIXES = {"x": 16, "o": 8}
_FROM_UNICODE = "Bytes.encoded(string)"


def string_literal(node: Node) -> Expression:
    """A text has one character for each byte."""
    content = bytes.fromhex(node.word)
    try:
        words = content.decode()
    except UnicodeDecodeError:
        return text(content.decode("latin-1"))
    return text(words) if words.isascii() else helper(_FROM_UNICODE, TEXT, text(words))


def shown(scope: Scope, value: Expression) -> Expression:
    match value.type:
        case Text() | Char():
            return value
        case Array(Char()) | Builtin("entry"):
            return fitted(value, TEXT)
        case Simple.BOOL:
            return choice(value, text("1"), text("0"))
        case Float():
            return scope.helper("Formats.general", value, number(6))
        case Declared():
            return shown(scope, ordinal(value))
        case Int():
            return (
                text(str(value.value)) if isinstance(value, Literal) else operation("value.text", TEXT, value)
            )
    if isinstance(value, Unsupported):
        return value
    raise UnreadableError("an address as text")


def for_console(scope: Scope, whole: Expression) -> Expression:
    """Bytes as the characters that they spell."""
    parts = whole.parts if isinstance(whole, Concatenate) else (whole,)
    if not scope.catalogue.habits.has_wide_text:
        return whole
    plain = [
        each.arguments[0] if isinstance(each, Call) and each.function.endswith(_FROM_UNICODE) else each
        for each in parts
    ]
    is_known = all(new is not old or _is_ascii(old) for new, old in zip(plain, parts, strict=True))
    return joined(*plain) if is_known else scope.helper("Bytes.decoded", whole)


def _is_ascii(part: Expression) -> bool:
    match part:
        case Literal(words):
            return str(words).isascii()
        case Conditional(_, then, otherwise):
            return _is_ascii(then) and _is_ascii(otherwise)
        case Operation("value.text", (value,)):
            return isinstance(value.type, Int)
        case Call(function, (value, *_)):
            return function.startswith(f"{PACKAGE}.Formats.") and isinstance(value.type, Int | Float)
    return False


def constant_format(scope: Scope, node: Node) -> str:
    while node.kind == "Cast" or (node.kind == "Name" and scope.named(node).const and scope.named(node).body):
        node = node[0] if node.kind == "Cast" else scope.named(node).body
    if node.kind != "String":
        raise UnreadableError("a format that is not a constant")
    return bytes.fromhex(node.word).decode("latin-1")


def formatted(scope: Scope, nodes: Sequence[Node]) -> Expression:
    """What `printf` makes of a format and its arguments."""
    pattern, values = constant_format(scope, nodes[0]), map(scope.value, nodes[1:])
    parts: list[Expression] = []
    position = 0
    try:
        for found in FORMAT.finditer(pattern):
            parts += (text(pattern[position : found.start()]), _field(scope, found, values))
            position = found.end()
    except StopIteration:
        raise UnreadableError("a format with too few arguments") from None
    return joined(*parts, text(pattern[position:]))


def _field(scope: Scope, found: re.Match[str], values: Iterator[Expression]) -> Expression:
    flags, width, precision, length, letter = found.groups()
    if letter == "%":
        return text("%")
    least = next(values) if width == "*" else number(int(width or 0))
    digits = None if precision is None else next(values) if precision == "*" else number(int(precision or 0))
    made = _converted(scope, letter.lower(), length, digits, next(values))
    if "#" in flags:
        raise UnreadableError("the flag # in a format")
    if letter.isupper():
        made = operation("text.upper", TEXT, made)
    if sign := next((each for each in "+ " if each in flags and letter in "difeEgG"), ""):
        made = scope.helper("Formats.with_sign", made, text(sign))
    if not width:
        return made
    if "0" in flags and "-" not in flags:
        return scope.helper("Formats.zero_padded", made, least)
    return scope.helper("Formats.left" if "-" in flags else "Formats.right", made, least, constant(32, BYTE))


def _converted(
    scope: Scope, letter: str, length: str | None, digits: Expression | None, value: Expression
) -> Expression:
    if letter in _REALS and isinstance(value.type, Float):
        return scope.helper(f"Formats.{_REALS[letter]}", converted(value, F64), digits or number(6))
    if letter == "s" and isinstance(value.type, Text | Array):
        value = fitted(value, TEXT)
        return value if digits is None else scope.helper("Strings.substr", value, number(0), digits)
    if letter == "c" and isinstance(value.type, Int):
        return converted(value, BYTE)
    if letter not in "diuxo" or not isinstance(value.type, Int):
        raise UnreadableError(f"the format %{letter} for a value of type {value.type}")
    value = converted(value, Int(_WIDTHS.get(length, 64), signed=letter in "di"))
    if letter in _RADIXES:
        made = scope.helper("Formats.in_radix", converted(value, SIZE), number(_RADIXES[letter]))
    else:
        made = shown(scope, value)
    return made if digits is None else scope.helper("Formats.with_digits", made, converted(digits, I32))
