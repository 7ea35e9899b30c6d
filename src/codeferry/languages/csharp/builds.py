"""The files that a build would add to a project's own, since MSBuild is not run on it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

from codeferry.records.code import Project

RESOURCES = "Resources/"
_STAND_INS = Path(__file__).with_name("stand_ins")
_BUILD_FILES = (".csproj", ".props", ".targets")
_IMPLICIT = re.compile(r"<ImplicitUsings>\s*(?:enable|true)", re.IGNORECASE)
_USING = re.compile(r'<Using\s+Include="([\w.]+)"\s*/>')
_IN_FORCE = re.compile(
    r"==\s*'(Release(\|AnyCPU)?|net\d+\.\d+|netcoreapp[\d.]+|netstandard2\.1)'|!=\s*'(Debug|net4\d*)'"
)
_USUAL_NAMESPACES = (
    "",
    ".Collections.Generic",
    ".IO",
    ".Linq",
    ".Net.Http",
    ".Threading",
    ".Threading.Tasks",
)


def added_to_sources(project: Project) -> dict[str, str]:
    """The global usings that the build files ask for, and the symbols that they define."""
    namespaces = [each for each in _namespaces(project) if not has_stand_in(each)]
    symbols = "".join(f"#define {each}\n" for each in _symbols(project))
    return _usings("Usings", namespaces) | ({".codeferry/Symbols.cs": symbols} if symbols else {})


def added_to_tests(project: Project) -> dict[str, str]:
    """Our stand-ins for the test libraries in use. Each folder is named for a part of its namespace."""
    namespaces = [each for each in _namespaces(project) if has_stand_in(each)]
    code = "\n".join([*project.tests.values(), *namespaces])
    used = [name for name in _stand_in_names() if re.search(rf"\b{name}\b", code)]
    files = (file for name in (*used, "Shared") for file in sorted((_STAND_INS / name).glob("*.cs")))
    stand_ins = {f".codeferry/{file.parent.name}/{file.name}": file.read_text("utf-8") for file in files}
    return stand_ins | _usings("TestUsings", namespaces) if used else {}


def build_elements(project: Project, tag: str) -> Iterator[ElementTree.Element]:
    """Those with a tag in all of the build files. One that is not well formed has none."""
    for path, content in project.assets.items():
        if path.endswith((*_BUILD_FILES, "packages.config")):
            with suppress(ElementTree.ParseError):
                yield from ElementTree.fromstring(content).iterfind(f".//{{*}}{tag}")


def _symbols(project: Project) -> list[str]:
    """Those of a release build for the newest framework."""
    symbols: set[str] = set()
    for group in build_elements(project, "PropertyGroup"):
        for each in group.iterfind("{*}DefineConstants"):
            conditions = (group.get("Condition", ""), each.get("Condition", ""))
            if all(not condition or _IN_FORCE.search(condition) for condition in conditions):
                symbols.update(filter(str.isidentifier, map(str.strip, (each.text or "").split(";"))))
    return sorted(symbols - {"DEBUG"})


def has_stand_in(namespace: str) -> bool:
    return not set(namespace.split(".")).isdisjoint(_stand_in_names())


def _stand_in_names() -> list[str]:
    return sorted(folder.name for folder in _STAND_INS.iterdir() if folder.name != "Shared")


def _namespaces(project: Project) -> list[str]:
    builds = b"\n".join(content for path, content in project.assets.items() if path.endswith(_BUILD_FILES))
    text = builds.decode(errors="replace")
    usual = [f"System{rest}" for rest in _USUAL_NAMESPACES] if _IMPLICIT.search(text) else []
    return sorted({*usual, *_USING.findall(text)})


def _usings(name: str, namespaces: list[str]) -> dict[str, str]:
    text = "".join(f"global using {namespace};\n" for namespace in namespaces)
    return {f".codeferry/{name}.cs": text} if text else {}
