"""Comments as the languages with braces write them."""

import re
import textwrap

_STARS = re.compile(r"^[ \t]*\*+", re.MULTILINE)


def without_markers(comment: str) -> str:
    if comment.startswith("//"):
        return comment.lstrip("/").removeprefix(" ").rstrip()
    opening, _, rest = comment[2:-2].strip("*").partition("\n")
    lines = f"{opening.strip()}\n{textwrap.dedent(_STARS.sub('', rest))}".split("\n")
    return "\n".join(line.rstrip() for line in lines).strip("\n")
