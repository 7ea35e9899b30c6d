"""The records of a `CsvSource`. The `csv` module cannot tell its empty text, `''`, from its null."""

import re
from collections.abc import Iterator

from codeferry.languages.java.testing.marks import word, words
from codeferry.languages.reading.test_calls import NOTHING
from codeferry.pivot.declarations import Annotation
from codeferry.pivot.expressions import Literal
from codeferry.pivot.types import Text


def records(source: Annotation) -> list[list[Literal]]:
    block = word(source, "textBlock", "").splitlines()
    lines = words(source) or [line for line in block if line.strip() and not line.lstrip().startswith("#")]
    headers = word(source, "useHeadersInDisplayName", "False") == "True"
    nulls = (None, *words(source, "nullValues"))
    return [
        [NOTHING if cell in nulls else Literal(cell, type=Text()) for cell in _cells(line, source)]
        for line in lines[headers:]
    ]


def _cells(line: str, source: Annotation) -> Iterator[str | None]:
    delimiter = word(source, "delimiter", word(source, "delimiterString", ","))
    quote = word(source, "quoteCharacter", "'")
    trims = word(source, "ignoreLeadingAndTrailingWhitespace", "True") == "True"
    mark, end = re.escape(quote), rf"(?={re.escape(delimiter)}|\Z)"
    cell = re.compile(rf" *{mark}((?:[^{mark}]|{mark}{mark})*){mark} *{end}|(.*?){end}", re.DOTALL)
    start = 0
    while start <= len(line) and (found := cell.match(line, start)):
        quoted, bare = found.groups()
        if quoted is None:
            yield (bare.strip() if trims else bare) or None
        else:
            yield quoted.replace(quote * 2, quote) or word(source, "emptyValue", "")
        start = found.end() + len(delimiter)
