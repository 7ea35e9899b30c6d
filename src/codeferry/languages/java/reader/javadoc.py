"""Javadoc as plain prose. Code is quoted in backticks, and preformatted text is indented."""

import html
import re
import textwrap
from collections.abc import Callable

from codeferry.pivot.declarations import Doc
from codeferry.pivot.types import Type

_NESTED_BRACES = r"(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*"
_INLINE_TAG = re.compile(rf"\{{@(\w+)[ \t]?({_NESTED_BRACES})\}}")
_BLOCK_TAG = re.compile(r"^[ \t]*@([a-z]\w*)\b[ \t]*", re.MULTILINE)
_PREFORMATTED = re.compile(r"<pre\b[^>]*>(.*?)</pre>", re.DOTALL | re.IGNORECASE)
_REFERENCE = re.compile(r"\s*([^\s(]*(?:\([^)]*\))?)\s*(.*)", re.DOTALL)
_BLOCK_ELEMENTS = "p|ul|ol|dl|table|blockquote|div|h[1-6]|hr"
_OTHER_ELEMENTS = "a|b|i|u|em|strong|span|font|small|big|cite|sub|sup|li|d[dt]|t[dhr]|thead|tbody|caption|img"
_MARKUP = tuple(
    (re.compile(pattern, re.IGNORECASE | re.DOTALL), replacement)
    for pattern, replacement in (
        (r"<!--.*?-->", ""),
        (r'<a\s+href="(https?:[^"]*)"[^>]*>\s*(?!http)(.*?)</a>', r"\2 (\1)"),
        (r"</?(?:code|tt|var|kbd|samp)>", "`"),
        (rf"\s*</?(?:{_BLOCK_ELEMENTS})(?:\s[^>]*)?/?>\s*", "\n\n"),
        (r"\s*<li(?:\s[^>]*)?>\s*", "\n- "),
        (r"\s*<(?:br|tr|dt)(?:\s[^>]*)?/?>\s*", "\n"),
        (r"<sup>", "^"),
        (r"</t[dh]>\s*|<dd>", " "),
        (rf"</?(?:{_OTHER_ELEMENTS})(?:\s[^>]*)?/?>", ""),
        (r"``+", "`"),
    )
)
_NOTES = {"deprecated": "Deprecated. ", "see": "See ", "author": "Author: ", "since": "Since "}
_REMARKS = ("apiNote", "implSpec", "implNote")


def read_javadoc(comment: str, error_named: Callable[[str], Type]) -> Doc | None:
    """`comment` is without its markers. One that only inherits another's text gives None."""
    description, *tagged = _BLOCK_TAG.split(_INLINE_TAG.sub(_inline, comment))
    tags = list(zip(tagged[::2], tagged[1::2], strict=True))
    paragraphs = [_prose(description), *(_note(tag, body) for tag, body in tags)]
    parameters = [_named(body) for tag, body in tags if tag == "param" and not body.startswith("<")]
    errors = [_named(body) for tag, body in tags if tag in ("throws", "exception")]
    doc = Doc(
        "\n\n".join(filter(None, paragraphs)),
        tuple((name, meaning) for name, meaning in parameters if meaning),
        " ".join(_line(body) for tag, body in tags if tag == "return"),
        tuple((error_named(name), meaning) for name, meaning in errors if name),
    )
    return None if doc == Doc() else doc


def _inline(match: re.Match[str]) -> str:
    """As HTML, so that what a tag quotes survives the removal of markup."""
    tag, body = match.groups()
    quoted = html.escape(body, quote=False).replace("@", "&#64;")
    match tag:
        case "code":
            return f"<code>{quoted}</code>"
        case "link" | "linkplain" | "value":
            return _reference(quoted)
        case "return":
            return f"Returns {_INLINE_TAG.sub(_inline, body)}."
    return quoted


def _reference(body: str) -> str:
    target, label = _REFERENCE.findall(body)[0]
    name = target.partition("(")[0].lstrip("#").replace("#", ".")
    return str(_INLINE_TAG.sub(_inline, label) or (name and f"<code>{name}</code>"))


def _note(tag: str, body: str) -> str:
    if tag == "see" and not body.startswith(("<", '"')):
        body = _reference(body.strip())
    if tag in _NOTES:
        return (_NOTES[tag] + _line(body)).strip()
    return _prose(body) if tag in _REMARKS else ""


def _named(body: str) -> tuple[str, str]:
    name, _, meaning = _line(body).partition(" ")
    return name, meaning


def _line(markup: str) -> str:
    return " ".join(_prose(markup).split())


def _prose(markup: str) -> str:
    pieces = _PREFORMATTED.split(markup)
    written = (_preformatted(piece) if index % 2 else _flowing(piece) for index, piece in enumerate(pieces))
    return "\n\n".join(filter(None, written))


def _flowing(markup: str) -> str:
    for pattern, replacement in _MARKUP:
        markup = pattern.sub(replacement, markup)
    lines = "\n".join(line.strip() for line in html.unescape(markup).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", lines).strip()


def _preformatted(markup: str) -> str:
    code = html.unescape(re.sub(r"</?(?:code|b|i|em|strong)>", "", markup))
    return textwrap.indent(textwrap.dedent(code).strip("\n").rstrip(), "    ")
