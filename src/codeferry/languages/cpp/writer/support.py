"""The namespace `support`, made of those declarations in `support/` that an output uses."""

import re
from functools import cache
from pathlib import Path

from codeferry.languages.braces.members import Member, MemberKind
from codeferry.languages.braces.support import Support

SUMMARY = "// Behaviour of the original's language and library that C++ does not have built in."
_BETWEEN = re.compile(r"\n\n(?=\S)(?!private:)")
_NAME = re.compile(
    r"^(?:concept|using|struct|class|enum class) (\w+)|(\w+)::\w+\(|\b(?!decltype)(\w+)\(", re.MULTILINE
)
_MENTION = r"(?<![\w.:])(?<!->)(?:[a-z]\w*(?=[(<])|is_\w+|(?<=, )\w+(?=\);)|[A-Z]\w*)"


@cache
def helpers() -> Support:
    files = sorted(Path(__file__).with_name("support").glob("*.hpp"))
    texts = (text for file in files for text in _BETWEEN.split(file.read_text("utf-8").strip()))
    return Support(map(_helper, texts), r"\bsupport::(\w+)", _MENTION)


def support_namespace(code: str) -> list[str]:
    """With all that some code needs, or no lines if that is nothing."""
    declarations = helpers().declarations(helpers().used_in(code))
    return (
        [SUMMARY, "\n\n".join(["namespace support {", *declarations, "}  // namespace support"])]
        if declarations
        else []
    )


def _helper(text: str) -> Member:
    comments = tuple(re.findall(r"(?m)^//.*", text))
    code = text.split("\n", len(comments))[-1]
    found = _NAME.search(re.sub(r"(?m)^template <.*>$", "", code))
    assert found
    return Member(MemberKind.OTHER, next(filter(None, found.groups())), code, 0, 0, comments)
