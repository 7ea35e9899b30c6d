"""The three ways of formatting text, where the template is a constant."""

import ast
import re
import string
from collections.abc import Iterable, Iterator, Sequence

from codeferry.languages.python.reader.bodies import containers, names
from codeferry.languages.python.reader.bodies.conversions import constant
from codeferry.languages.python.reader.bodies.frames import Arguments, Frame, UntranslatableError, Value
from codeferry.languages.python.reader.inference.cells import Cell, Kind
from codeferry.languages.python.reader.source import Field
from codeferry.pivot.expressions import Concatenate, Expression, Literal
from codeferry.pivot.types import Text

_SPECIFICATION = re.compile(
    r"(?:(.)?([<>^]))?([+ ])?(#)?(0)?(\d*)([,_])?(?:\.(\d+))?([bdeEfFgGosxX%])?", re.DOTALL
)
_PERCENT = re.compile(r"%([-+ 0]*)(\d*)(\.\d+)?(.)", re.DOTALL)
_RADIXES = {"b": 2, "o": 8, "x": 16, "X": 16}


def concatenated(parts: Iterable[Value]) -> Value:
    codes: list[Expression] = []
    for code in (inner for part in parts for inner in getattr(part.code, "parts", (part.code,))):
        if codes and isinstance(last := codes[-1], Literal) and isinstance(code, Literal):
            codes[-1] = constant(f"{last.value}{code.value}").code
        elif code != constant("").code:
            codes.append(code)
    code = (
        Concatenate(tuple(codes), type=Text()) if len(codes) > 1 else codes[0] if codes else constant("").code
    )
    return Value(code, Cell(Kind.TEXT))


def text_of(frame: Frame, value: Value, conversion: str | None = None) -> Value:
    return frame.library("builtins.repr" if conversion == "r" else "builtins.str", value)


def interpolated(frame: Frame, node: ast.JoinedStr) -> Value:
    def part(each: ast.expr) -> Value:
        if not isinstance(each, ast.FormattedValue):
            return frame.value(each)
        specification = frame.value(each.format_spec).constant if each.format_spec else ""
        if not isinstance(specification, str):
            return _computed(frame, frame.value(each.value), getattr(each.format_spec, "values", []))
        return formatted(
            frame,
            frame.value(each.value),
            specification,
            chr(each.conversion) if each.conversion > 0 else None,
        )

    return concatenated(map(part, node.values))


def _computed(frame: Frame, value: Value, parts: list[ast.expr]) -> Value:
    """A specification whose width or precision is a variable."""
    match parts:
        case [ast.Constant("."), ast.FormattedValue(places), ast.Constant("f")]:
            return frame.library("formats.fixed", value, frame.value(places))
        case [*start, ast.FormattedValue(width)] | [
            *start,
            ast.FormattedValue(width),
            ast.Constant("d" | "s"),
        ]:
            given = "".join(str(getattr(each, "value", "")) for each in start)
            if found := re.fullmatch(r"(?:(.)?([<>^]))?(0)?", given):
                return _padded(frame, value, text_of(frame, value), frame.value(width), *found.groups(""))
    raise UntranslatableError("a format specification that is computed")


def known_text(frame: Frame, value: Value) -> str | None:
    """A literal, or a constant of the project that is one."""
    named = names.reference(frame, value.node) if isinstance(value.node, ast.expr) else None
    if isinstance(named, Field) and named.initialiser and not named.reassigned:
        text = getattr(getattr(named.node, "value", None), "value", None)
        return text if isinstance(text, str) else None
    return value.constant if isinstance(value.constant, str) else None


def format_method(frame: Frame, receiver: Value, arguments: Arguments) -> Value:
    template = known_text(frame, receiver)
    if template is None or arguments.spread or arguments.mapping:
        return _formatted_when_run(frame, receiver, arguments)

    def parts() -> Iterator[Value]:
        given = {str(position): value for position, value in enumerate(arguments.positional)} | dict(
            arguments.keywords
        )
        given = {
            name: frame.stable("argument", value) if len(given) > 1 else value
            for name, value in given.items()
        }
        automatic = map(str, range(len(given) + 1))
        for text, name, specification, conversion in string.Formatter().parse(template):
            yield constant(text)
            if name is not None:
                if (key := name or next(automatic)) not in given:
                    raise UntranslatableError(f"the format field {{{name}}}")
                yield formatted(frame, given[key], specification or "", conversion)

    try:
        return frame.sequence(lambda: concatenated(parts()))
    except ValueError as error:
        raise UntranslatableError(f"a malformed template ({error})") from error


def _formatted_when_run(frame: Frame, template: Value, arguments: Arguments) -> Value:
    pairs = [
        *((str(position), value) for position, value in enumerate(arguments.positional)),
        *arguments.keywords,
    ]
    given = containers.map_of(frame, [(constant(name), text_of(frame, value)) for name, value in pairs])
    others = (arguments.spread or constant(None), arguments.mapping or constant(None))
    return frame.library("formats.filled", template, given, *others)


def percent(frame: Frame, template: str, values: Sequence[Value]) -> Value:
    parts, rest, end = [], list(values), 0
    for match in _PERCENT.finditer(template):
        flags, width, precision, kind = match.groups("")
        parts.append(constant(template[end : match.start()] + "%" * (kind == "%")))
        end = match.end()
        if kind == "%":
            continue
        if not rest or kind not in "sridefgEGxXo":
            raise UntranslatableError(f"the format {match[0]}")
        value = rest.pop(0)
        value = frame.library("builtins.int", value) if kind in "di" else value
        align = "<" if "-" in flags else "" if "0" in flags else ">"
        specification = f"{align if width else ''}{flags.strip('-0')}{'0' * ('0' in flags)}{width}{precision}"
        parts.append(
            formatted(
                frame, value, specification + kind * (kind in "efgEGxXo"), kind if kind in "sr" else None
            )
        )
    return concatenated([*parts, constant(template[end:])])


def formatted(frame: Frame, value: Value, specification: str, conversion: str | None = None) -> Value:
    if specification and not conversion and (owner := value.cell.known.owner) and owner.method("__format__"):
        return frame.library("formats.by_itself", value, constant(specification))
    if conversion or not specification:
        value = text_of(frame, value, conversion)
    if not specification:
        return value
    if not (match := _SPECIFICATION.fullmatch(specification)):
        raise UntranslatableError(f"the format {specification}")
    fill, align, sign, prefixed, zero, width, grouping, precision, kind = match.groups("")
    if value.is_pending:
        value.cell.hint(
            Kind.FLOAT if kind.lower() in ("e", "f", "g", "%") else Kind.I64 if kind else Kind.TEXT
        )
        return frame.pending(cell=Cell(Kind.TEXT))
    text = _digits(frame, value, kind, precision)
    if prefixed and kind in _RADIXES:
        text = frame.library("formats.prefixed", text, constant(f"0{kind}"))
    if grouping:
        text = frame.library("formats.grouped", text, constant(grouping))
    if sign:
        text = frame.library("formats.signed", text, constant(sign))
    return _padded(frame, value, text, constant(int(width)), fill, align, zero) if width else text


def _padded(frame: Frame, value: Value, text: Value, width: Value, fill: str, align: str, zero: str) -> Value:
    if zero and not align:
        return frame.library("str.zfill", text, width)
    side = align or (">" if value.kind.is_number else "<")
    method = {"<": "str.ljust", ">": "str.rjust", "^": "formats.centred"}[side]
    return frame.library(method, text, width, constant(fill or zero or " "))


def _digits(frame: Frame, value: Value, kind: str, precision: str) -> Value:
    if kind in ("f", "F", "%"):
        return frame.library(
            "formats.percentage" if kind == "%" else "formats.fixed", value, constant(int(precision or 6))
        )
    if kind in ("e", "E", "g", "G"):
        digits = frame.library(
            "formats.scientific" if kind in "eE" else "formats.general", value, constant(int(precision or 6))
        )
        return frame.library("str.upper", digits) if kind.isupper() else digits
    if kind in _RADIXES:
        digits = frame.library("formats.in_radix", value, constant(_RADIXES[kind]))
        return frame.library("str.upper", digits) if kind == "X" else digits
    if not precision:
        return text_of(frame, value)
    if value.kind is not Kind.TEXT:
        raise UntranslatableError("formatting to significant digits")
    return frame.library("operator.sliced", value, *map(constant, (None, int(precision), None)))
