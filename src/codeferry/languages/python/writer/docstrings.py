"""Documentation comments as docstrings, in Google's style."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping

from codeferry.languages.python.writer.blocks import INDENT
from codeferry.languages.python.writer.hints import Hints
from codeferry.pivot.declarations import Doc

_WIDTH = 80


def docstring(doc: Doc | None, hints: Hints, parameters: Mapping[str, str] | None = None) -> list[str]:
    """`parameters` has the Python name for each of the source's."""
    if doc is None:
        return []
    names = parameters or {}
    sections = [
        list(_paragraphs(doc.text)),
        _section(
            "Args", (f"{names[name]}: {text}" for name, text in doc.parameters if name in names and text)
        ),
        _section("Returns", filter(None, [doc.returns])),
        _section("Raises", (f"{_error_name(hints.of(kind))}: {text}" for kind, text in doc.raises if text)),
    ]
    text = "\n\n".join("\n".join(section) for section in sections if section).strip()
    return _quoted(text) if text else []


def _error_name(hint: str) -> str:
    return "Exception" if hint == "Any" else hint


def _paragraphs(text: str) -> Iterator[str]:
    """Prose is filled anew where its lines are too long. Lists and examples keep their lines."""
    for number, paragraph in enumerate(text.strip().split("\n\n") if text.strip() else ()):
        lines = paragraph.split("\n")
        yield from [""] if number else []
        if all(len(line) <= _WIDTH for line in lines):
            yield from lines
        elif not any(line.startswith((" ", "-", "*")) for line in lines):
            yield from _filled(paragraph, "", "")
        else:
            for line in lines:
                yield from [line] if line.startswith(" ") else _filled(line, "", "  ")


def _section(title: str, entries: Iterable[str]) -> list[str]:
    following = INDENT if title == "Returns" else INDENT * 2
    lines = [line for entry in entries for line in _filled(entry, INDENT, following)]
    return [f"{title}:", *lines] if lines else []


def _filled(text: str, first: str, following: str) -> list[str]:
    return textwrap.wrap(
        " ".join(text.split()),
        _WIDTH,
        initial_indent=first,
        subsequent_indent=following,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _quoted(text: str) -> list[str]:
    safe = "".join(each if each.isprintable() or each == "\n" else " " for each in text).replace('"""', "'''")
    opening = 'r"""' if "\\" in safe else '"""'
    lines = [line.rstrip() for line in safe.split("\n")]
    if len(lines) == 1 and not safe.endswith(('"', "\\")):
        return [f'{opening}{safe}"""']
    starts_with_section = lines[0] in ("Args:", "Returns:", "Raises:")
    return [opening, *lines, '"""'] if starts_with_section else [opening + lines[0], *lines[1:], '"""']
