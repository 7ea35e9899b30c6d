"""A constant regular expression is rewritten for `re` as it is written, and then needs less support code."""

import re
from dataclasses import replace

from codeferry.languages.python.library.support.regexes import compile_regex
from codeferry.pivot.expressions import Expression, Literal, Operation
from codeferry.pivot.types import Text

_MOST_GROWTH = 400
_MAY_MATCH_NOTHING = re.compile(r"[*?^$]|\{0|\\[AbBzZ]|\|\||^\||\|$")
_RETRIES = re.compile(r"\||[*?}]\?")


def with_native_pattern(operation: Operation) -> Operation:
    match operation:
        case Operation("pattern.new", (Literal(str(source)), Literal(int(flags)) as bits)):
            if native := _rewritten(source, flags):
                rewritten = None if native.pattern == source else native.pattern
                return _native(operation, "pattern", _text(source), _text(rewritten), bits)
        case Operation(_, (text, Operation("pattern.new", (Literal(str(source)), Literal(0))), *rest)):
            if native := _rewritten(source, 0):
                direct = replace(operation, arguments=(text, _text(native.pattern), *rest))
                return _on_constant(direct, source, native) or operation
    return operation


def _on_constant(operation: Operation, source: str, native: re.Pattern[str]) -> Operation | None:
    may_be_empty = not source or _MAY_MATCH_NOTHING.search(source)
    match operation.name, operation.arguments:
        case "text.matches", arguments:
            return _native(operation, "matches", *arguments)
        case "text.split", (text, pattern, Literal(0)) if not (native.groups or may_be_empty):
            return _native(operation, "split", text, pattern)
        case "text.replace_all" | "text.replace_first" as name, (text, pattern, Literal(str(template))):
            is_plain = re.fullmatch(rf"(?:[^$\\]|\$[0-{min(native.groups, 9)}](?![0-9]))*", template)
            # After an empty match, `re` tries for a longer one in the same place.
            if is_plain and not (may_be_empty and _RETRIES.search(source)):
                replacement = _text(re.sub(r"\$([0-9])", r"\\g<\1>", template))
                return _native(operation, name.removeprefix("text."), text, pattern, replacement)
    return None


def _rewritten(source: str, flags: int) -> re.Pattern[str] | None:
    try:
        compiled = compile_regex(source, flags).compiled
    except ValueError:
        return None
    is_usable = len(compiled.pattern) <= len(source) + _MOST_GROWTH and r"\G" not in source
    return compiled if is_usable else None


def _native(operation: Operation, name: str, *arguments: Expression) -> Operation:
    return replace(operation, name=f"native.{name}", arguments=arguments)


def _text(value: str | None) -> Literal:
    return Literal(value, type=Text())
