"""One file, or bare functions, as a project. Every line keeps its number."""

import re

from codeferry.languages.csharp.reader.facts import Outline
from codeferry.languages.reading.naming import unused
from codeferry.records.code import Project

_NAMESPACES = ("", ".Collections.Generic", ".IO", ".Linq", ".Numerics", ".Text", ".Text.RegularExpressions")
USUAL_USINGS = "".join(f"using System{rest}; " for rest in _NAMESPACES)
_NAME = "Program"
# A pasted program may count on the usings that a new project has without saying so.
_BUILD = b"<Project><PropertyGroup><ImplicitUsings>enable</ImplicitUsings></PropertyGroup></Project>"


def wrap_text(code: str, outline: Outline) -> Project:
    kinds = {part.kind for part in outline.parts}
    if "statement" in kinds or "function" not in kinds:
        has_usings = outline.usings_end > 0
        return Project(_NAME, {f"{_NAME}.cs": code}, assets={} if has_usings else {f"{_NAME}.csproj": _BUILD})
    name = unused(_NAME, re.findall(r"\w+", code))
    members = (part for part in outline.parts if part.kind != "type" and not part.is_static)
    edits = [(outline.usings_end, f"public class {name} {{ "), *((part.start, "static ") for part in members)]
    units = code.encode("utf-16-le")
    for offset, added in edits[::-1]:
        units = units[: 2 * offset] + added.encode("utf-16-le") + units[2 * offset :]
    return Project(name, {f"{name}.cs": f"{USUAL_USINGS}{units.decode('utf-16-le')}\n}}\n"})
