"""The records of a `CsvSource` or its file. The `csv` module cannot tell empty text, `''`, from null."""

import re
from collections.abc import Iterator

from codeferry.languages.java.testing.marks import word, words
from codeferry.languages.reading.test_calls import NOTHING
from codeferry.pivot.declarations import Annotation
from codeferry.pivot.expressions import Literal
from codeferry.pivot.types import Text

_BLANKS = "".join(map(chr, range(33)))


def records(source: Annotation) -> list[list[Literal]]:
    return _records(source, words(source) or _content(word(source, "textBlock", "")), "'")


def file_records(source: Annotation, text: str) -> list[list[Literal]]:
    """A record that spans lines is not supported."""
    kept = re.split(r"\r?\n", text)[int(word(source, "numLinesToSkip", "0")) :]
    return _records(source, _content("\n".join(kept)), '"')


def _content(text: str) -> list[str]:
    return [line for line in text.split("\n") if line.strip() and not line.lstrip().startswith("#")]


def _records(source: Annotation, lines: list[str], quote: str) -> list[list[Literal]]:
    headers = word(source, "useHeadersInDisplayName", "False") == "True"
    nulls = (None, *words(source, "nullValues"))
    rows = (_cells(line, source, word(source, "quoteCharacter", quote)) for line in lines[headers:])
    return [[NOTHING if cell in nulls else Literal(cell, type=Text()) for cell in cells] for cells in rows]


def _cells(line: str, source: Annotation, quote: str) -> Iterator[str | None]:
    delimiter = word(source, "delimiter", word(source, "delimiterString", ","))
    trims = word(source, "ignoreLeadingAndTrailingWhitespace", "True") == "True"
    mark, end = re.escape(quote), rf"(?={re.escape(delimiter)}|\Z)"
    cell = re.compile(rf" *{mark}((?:[^{mark}]|{mark}{mark})*){mark} *{end}|(.*?){end}", re.DOTALL)
    start = 0
    while start <= len(line) and (found := cell.match(line, start)):
        quoted, bare = found.groups()
        if quoted is None:
            yield (bare.strip(_BLANKS) if trims else bare) or None
        else:
            yield quoted.replace(quote * 2, quote) or word(source, "emptyValue", "")
        start = found.end() + len(delimiter)
