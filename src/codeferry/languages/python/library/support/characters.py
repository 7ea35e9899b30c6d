"""Classes and values of single characters, where Python's own differ."""

import string
import sys
import unicodedata

WHITESPACE = (
    " \t\n\v\f\r\x1c\x1d\x1e\x1f\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a"
    "\u2028\u2029\u205f\u3000"
)
_DIGITS = string.digits + string.ascii_lowercase
_CATEGORIES = "Cn Lu Ll Lt Lm Lo Mn Me Mc Nd Nl No Zs Zl Zp Cc Cf -- Co Cs Pd Ps Pe Pc Po Sm Sc Sk So Pi Pf"


def code_char(code: int) -> str:
    """The character with this code, or a noncharacter where there is none, as for -1."""
    return chr(code) if 0 <= code <= sys.maxunicode else "\U0010ffff"


def is_letter_or_digit(char: str) -> bool:
    return char.isalpha() or char.isdecimal()


def is_alphabetic(char: str) -> bool:
    return char.isalpha() or char.isupper() or char.islower() or unicodedata.category(char) == "Nl"


def is_ignorable(char: str) -> bool:
    category = unicodedata.category(char)
    return category == "Cf" or (category == "Cc" and (char > "~" or not char.isspace()))


def starts_identifier(char: str) -> bool:
    """Letters, currency signs and connectors such as the underscore."""
    return char.isalpha() or unicodedata.category(char) in ("Nl", "Sc", "Pc")


def continues_identifier(char: str) -> bool:
    return starts_identifier(char) or unicodedata.category(char) in ("Nd", "Mc", "Mn") or is_ignorable(char)


def category_number(char: str) -> int:
    return _CATEGORIES.split().index(unicodedata.category(char))


def upper_char(char: str) -> str:
    """Upper case that is never longer than one character."""
    return upper if len(upper := char.upper()) == 1 else title_char(char)


def title_char(char: str) -> str:
    return title if len(title := char.title()) == 1 else char


def digit_value(char: str, radix: int) -> int:
    """The value of a digit or a Latin letter in this radix, or -1."""
    if "\uff21" <= char <= "\uff5a":
        char = unicodedata.normalize("NFKC", char)
    value = _DIGITS.find(char.lower()) if char.isascii() else unicodedata.decimal(char, -1)
    return value if value < radix and 2 <= radix <= 36 else -1


def digit_char(value: int, radix: int) -> str:
    return _DIGITS[value] if 0 <= value < radix and 2 <= radix <= 36 else "\0"


def numeric_value(char: str) -> int:
    """The whole number that a character stands for: -2 for any other number, and -1 for none."""
    if (value := digit_value(char, 36)) >= 0 or unicodedata.name(char, "").startswith("CJK UNIFIED"):
        return value
    number = unicodedata.numeric(char, None)
    return -1 if number is None else int(number) if number.is_integer() and 0 <= number < 2**31 else -2
