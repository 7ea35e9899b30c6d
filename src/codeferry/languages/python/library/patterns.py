"""A constant regular expression is rewritten for `re` as it is written, and then needs no support code."""

import re
from dataclasses import replace

from codeferry.languages.python.library.support.regexes import Regex
from codeferry.pivot.expressions import Expression, Literal, Operation

_LONGEST = 120
_MAY_MATCH_NOTHING = re.compile(r"[*?^$]|\{0|\\[AbBzZ]|\|\||^\||\|$")


def with_native_pattern(operation: Operation) -> Operation:
    match operation.name, operation.arguments:
        case "text.matches", (text, Literal(str(source)) as pattern) if native := _rewritten(source):
            return _native(operation, text, replace(pattern, value=native.pattern))
        case "text.replace_all" | "text.replace_first", (
            text,
            Literal(str(source)) as pattern,
            Literal(str(template)) as replacement,
        ) if (native := _rewritten(source)) and _replaces_alike(source, template, native):
            groups = re.sub(r"\$([0-9])", r"\\g<\1>", template)
            return _native(
                operation, text, replace(pattern, value=native.pattern), replace(replacement, value=groups)
            )
        case "text.split", (text, Literal(str(source)) as pattern, Literal(0)) if (
            native := _rewritten(source)
        ) and not (native.groups or _may_match_nothing(source)):
            return _native(operation, text, replace(pattern, value=native.pattern))
    return operation


def _native(operation: Operation, *arguments: Expression) -> Operation:
    return replace(operation, name=operation.name.replace("text.", "native."), arguments=arguments)


def _rewritten(source: str) -> re.Pattern[str] | None:
    try:
        compiled = Regex(source).compiled
    except ValueError:
        return None
    return compiled if source and len(compiled.pattern) <= _LONGEST else None


def _may_match_nothing(source: str) -> bool:
    return _MAY_MATCH_NOTHING.search(source) is not None


def _replaces_alike(source: str, template: str, native: re.Pattern[str]) -> bool:
    """After an empty match `re` tries for a longer one in the same place, which takes a lazy or later branch."""
    plain = re.fullmatch(rf"(?:[^$\\]|\$[0-{min(native.groups, 9)}](?![0-9]))*", template)
    return plain is not None and not (_may_match_nothing(source) and re.search(r"\||[*?}]\?", source))
