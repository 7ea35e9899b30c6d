"""Numbers and collections as Python prints them."""

from intrinsics import Constant, Position, op, static


def bare_number(text: str) -> str:
    """Without the spaces around it and the underscores between its digits."""
    bare = text.strip()
    is_grouped = not ("__" in bare or bare.startswith("_") or bare.endswith("_"))
    return op.text.replace(bare, "_", "") if is_grouped else bare


def parsed_float(text: str) -> float:
    word = text.lstrip("+-")
    if word == "inf" or word == "infinity" or word == "nan":
        return float("nan") if word == "nan" else float("-inf") if text.startswith("-") else float("inf")
    if text.endswith("f") or text.endswith("d") or "x" in text:
        raise ValueError("could not convert string to float: " + quoted(text))
    return op.float.parse(text)


def prefixed(digits: str, prefix: str) -> str:
    return "-" + prefix + digits[1:] if digits.startswith("-") else prefix + digits


def in_radix(number, radix: Position) -> str:
    return op.int.text(number, radix)


def whole(number: float) -> str:
    return str(static.cut(number)) if op.float.abs(number) < 1e16 else shortest(number)


def shortest(number: float) -> str:
    """The fewest digits that read back as the same number."""
    if not op.float.is_finite(number):
        return "nan" if op.float.is_nan(number) else "inf" if number > 0 else "-inf"
    sign = "-" if op.float.copy_sign(1.0, number) < 0 else ""
    if number == 0:
        return sign + "0.0"
    exact = op.decimal.of_float(op.float.abs(number))
    rounded = exact
    for precision in range(1, 18):
        rounded = op.decimal.round(exact, op.decimal.context(precision, op.rounding.half_even()))
        if op.float.parse(op.decimal.plain_text(rounded)) == op.float.abs(number):
            break
    rounded = op.decimal.normalise(rounded)
    digits = str(op.decimal.unscaled(rounded))
    exponent = len(digits) - op.decimal.scale(rounded) - 1
    if -4 <= exponent < 16:
        plain = op.decimal.plain_text(rounded)
        return sign + plain + ("" if "." in plain else ".0")
    mantissa = (
        digits if len(digits) == 1 else op.text.substring(digits, 0, 1) + "." + op.text.suffix(digits, 1)
    )
    return (
        sign
        + mantissa
        + ("e-" if exponent < 0 else "e+")
        + ("0" if abs(exponent) < 10 else "")
        + str(abs(exponent))
    )


def fixed(number: float, places: Position) -> str:
    if not op.float.is_finite(number):
        return shortest(number)
    exact = op.decimal.rescale(op.decimal.of_float(op.float.abs(number)), places, op.rounding.half_even())
    return ("-" if op.float.copy_sign(1.0, number) < 0 else "") + op.decimal.plain_text(exact)


def percentage(number: float, places: Position) -> str:
    return fixed(number * 100, places) + "%"


def grouped(number: str, separator: str) -> str:
    start = 1 if number.startswith("-") else 0
    end = number.index(".") if "." in number else len(number)
    for place in range(end - 3, start, -3):
        number = number[:place] + separator + number[place:]
    return number


def signed(number: str, sign: str) -> str:
    return number if number.startswith("-") else sign + number


def centred(text: str, width: Position, fill: str) -> str:
    return (fill * ((width - len(text)) // 2) + text).ljust(width, fill)


def quoted(text: str) -> str:
    quote = '"' if "'" in text and '"' not in text else "'"
    return quote + "".join([_escaped(character, quote) for character in text]) + quote


def _escaped(character: str, quote: str) -> str:
    code = ord(character)
    if character == quote or character == "\\":
        return "\\" + character
    if character in "\t\n\r":
        return "\\t" if code == 9 else "\\n" if code == 10 else "\\r"
    if character.isprintable():
        return character
    if code < 0x100:
        return "\\x" + in_radix(code, 16).zfill(2)
    return "\\u" + in_radix(code, 16).zfill(4) if code < 0x10000 else "\\U" + in_radix(code, 16).zfill(8)


def collection(items) -> str:
    if static.has(items, "MAP"):
        return "{" + ", ".join([repr(key) + ": " + repr(value) for key, value in items.items()]) + "}"
    if not static.has(items, "LIST SET DEQUE"):
        static.refuse("the text of a {}, which is its address", items)
    listed = _parts(items, 0) if static.has(items, "PARTS") else ", ".join([repr(item) for item in items])
    if static.has(items, "SET"):
        return "{" + listed + "}" if items else "set()"
    if static.has(items, "DEQUE"):
        return "deque([" + listed + "])"
    if static.has(items, "TUPLE"):
        return "(" + listed + (",)" if len(items) == 1 else ")")
    return "[" + listed + "]"


def _parts(row, index: Constant) -> str:
    if index + 1 == static.arity(row):
        return repr(row[index])
    return repr(row[index]) + ", " + _parts(row, index + 1)


def anything(value) -> str:
    """For a value whose type is known only when it runs."""
    if value is None:
        return "None"
    if static.is_(value, "text"):
        return quoted(static.as_(value, "TEXT"))
    if static.is_(value, "bool?"):
        return str(static.as_(value, "BOOL"))
    if static.is_(value, "f64?"):
        return shortest(static.as_(value, "FLOAT"))
    return op.value.text(value)
