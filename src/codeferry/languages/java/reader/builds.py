"""What a Maven or Gradle build file says of its module's layout. Neither tool is run."""

import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from posixpath import normpath
from xml.etree import ElementTree

from codeferry.languages.folders import read_bytes

BUILD_FILES = ("pom.xml", "build.gradle", "build.gradle.kts")

_PROPERTY = re.compile(r"\$\{([^}]+)\}")
_GRADLE_ENCODING = re.compile(r"""\bencoding\s*=?\s*["']([\w-]+)["']""")
_GRADLE_FOLDERS = re.compile(r"\b(main|test)\b[\s{.\"')\]]*java[\s{.]*(?:set)?[sS]rcDirs?\b([^\n}]*)")
_QUOTED = re.compile(r"""["']([^"']+)["']""")


@dataclass(frozen=True)
class Build:
    """Folders are relative to the project's root."""

    sources: tuple[PurePosixPath, ...]
    tests: tuple[PurePosixPath, ...]
    encoding: str | None


def read_build(root: Path, file: PurePosixPath) -> Build:
    content = read_bytes(root, str(file))
    sources, tests, encoding = (
        _maven(content) if file.suffix == ".xml" else _gradle(content.decode(errors="replace"))
    )

    def within(folders: list[str]) -> tuple[PurePosixPath, ...]:
        return tuple(PurePosixPath(normpath(file.parent / folder)) for folder in folders)

    return Build(within([*sources, "src/main/java"]), within([*tests, "src/test/java"]), encoding)


def _maven(content: bytes) -> tuple[list[str], list[str], str | None]:
    try:
        pom = ElementTree.fromstring(content)
    except (ElementTree.ParseError, LookupError, ValueError):
        return [], [], None  # Maven will say what is wrong when it is asked for the dependencies
    properties = {each.tag.rpartition("}")[2]: each.text or "" for each in pom.iterfind("{*}properties/*")}
    properties |= {"basedir": ".", "project.basedir": "."}

    def expand(value: str) -> str:
        return _PROPERTY.sub(lambda match: properties.get(match[1], match[0]), value).strip()

    def values(path: str) -> list[str]:
        return [expand(each.text) for each in pom.iterfind(path) if each.text]

    compiler = "{*}build//{*}plugin[{*}artifactId='maven-compiler-plugin']/{*}configuration/{*}encoding"
    encodings = (*values(compiler), expand("${project.build.sourceEncoding}"))
    return (
        values("{*}build/{*}sourceDirectory"),
        values("{*}build/{*}testSourceDirectory"),
        next((each for each in encodings if each and "$" not in each), None),
    )


def _gradle(script: str) -> tuple[list[str], list[str], str | None]:
    folders: dict[str, list[str]] = {"main": [], "test": []}
    for source_set, listed in _GRADLE_FOLDERS.findall(script):
        folders[source_set] += _QUOTED.findall(listed)
    return folders["main"], folders["test"], next(iter(_GRADLE_ENCODING.findall(script)), None)
