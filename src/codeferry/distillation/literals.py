"""Literals, in one spelling for all languages."""

import re

_QUOTED = re.compile(r"""(?P<prefix>[\w@$]*)(?P<quote>"{3}|'{3}|["'])(?P<content>.*)(?P=quote)""", re.S)
_ESCAPE = re.compile(r"\\.|\n", re.S)
_PLAIN = {"\\'": "'", '\\"': '"', "\n": "\\n", "\\\n": ""}


def number_text(text: str) -> str:
    digits = re.sub(r"[_'\s]", "", text.lower()).rstrip("ul")
    if "0x" in digits:
        return digits
    is_fraction = digits.endswith(("f", "d", "m", "."))
    digits = digits.rstrip("fdm.")
    digits = f"0{digits}" if digits.startswith(".") else digits
    return f"{digits}.0" if is_fraction and digits.isdigit() else digits


def string_content(text: str) -> str:
    """Its escapes stay, except those of quotes."""
    found = _QUOTED.fullmatch(text)
    prefix, content = (found["prefix"], found["content"]) if found else ("", text)
    if set(prefix) & set("rR@"):
        content = content.replace("\\", "\\\\")
    return _ESCAPE.sub(lambda escape: _PLAIN.get(escape[0], escape[0]), content)


def quoted(content: str, quote: str = "") -> str:
    """Unless a quote is given, one character gets single quotes: some languages have no other characters."""
    quote = quote or ("'" if re.fullmatch(r"\\?.", content) else '"')
    return quote + content.replace(quote, f"\\{quote}") + quote
