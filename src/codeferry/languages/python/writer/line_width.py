"""The line width for the output, after the one that the source was written to."""

from collections.abc import Iterable

_USUAL_WIDTHS = (88, 100, 120)
_TOLERATED_SHARE = 0.01


def line_width(sources: Iterable[str]) -> int:
    lengths = [len(line) for text in sources for line in text.split("\n") if line.strip()]
    fitting = (
        width
        for width in _USUAL_WIDTHS
        if sum(each > width for each in lengths) <= _TOLERATED_SHARE * len(lengths)
    )
    return next(fitting, _USUAL_WIDTHS[-1])
