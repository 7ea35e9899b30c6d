"""Sorts a folder's files into sources, tests and assets, and makes a project of one text."""

import logging
import re
from pathlib import Path, PurePosixPath

from codeferry.config.settings import Settings
from codeferry.languages.cpp.reader.builds import HEADERS, INCLUDE, UNITS
from codeferry.languages.cpp.testing.frameworks import stand_in
from codeferry.languages.folders import project_files, read_bytes, read_code
from codeferry.records.code import Project
from codeferry.records.errors import CannotRunError

# Bare functions see the whole library, and keep their line numbers.
USUAL_INCLUDES = "#include <bits/stdc++.h>\nusing namespace std;\n"

_BOUND, _USUAL_BOUND = re.compile(r"\[\s*([A-Z][A-Z_\d]*)\s*\]"), 100
_MAIN = re.compile(r"\bmain\s*\(")
_TEST_NAME = re.compile(
    r"(?:^|[_\-./])(?:unit_?)?test(?:s|ing|suite)?(?:[_\-./]|$)|(?-i:[a-z]Tests?\.|(?:^|/)Tests?[A-Z])",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r"examples?|samples?|demos?|bench(?:marks?)?|fuzz(?:ing|ers?)?|docs?|googletest|gtest|catch2?",
    re.IGNORECASE,
)
_LARGEST_ASSET = 8 << 20

_log = logging.getLogger("codeferry")


def find_project(root: Path, settings: Settings) -> Project:
    listed = map(PurePosixPath, project_files(root, settings.exclude, _is_output))
    project = Project(root.resolve().name, {}, {}, {}, {})
    left_out = []
    for file in (each for each in listed if not each.parts[0].startswith(".")):
        if file.suffix not in (*UNITS, *HEADERS):
            if (root / file).stat().st_size <= _LARGEST_ASSET:
                project.assets[str(file)] = read_bytes(root, str(file))
        elif any(map(_ASIDE.fullmatch, file.parent.parts)):
            left_out.append(file)
        elif not stand_in(str(file)):
            text = read_code(root, str(file), settings.encoding)
            is_test = _TEST_NAME.search(str(file)) or any(map(stand_in, INCLUDE.findall(text)))
            (project.tests if is_test else project.sources)[str(file)] = text
    if (commands := root / "build" / "compile_commands.json").is_file():
        project.assets.setdefault(commands.name, read_bytes(root, f"build/{commands.name}"))
    if left_out:
        _log.warning(
            "%d C++ files are examples, benchmarks or a test library, and left out, such as %s.",
            len(left_out),
            left_out[0],
        )
    if not project.sources:
        raise CannotRunError(f"{root} has no C++ sources. Name the project's folder, or check `exclude`.")
    return project


def wrap_text(code: str) -> Project:
    """A text with includes of its own and a `main` is a program. Any other gets the usual includes."""
    is_program = _MAIN.search(code) and INCLUDE.search(code)
    if is_program:
        return Project("program", {"program.cpp": code})
    bounds = [
        name
        for name in dict.fromkeys(_BOUND.findall(code))
        if not re.search(rf"\b{name}\b", _BOUND.sub("", code))
    ]
    if bounds:
        _log.warning(
            "%s only bounds arrays and is not declared, so it is taken as %d.",
            ", ".join(bounds),
            _USUAL_BOUND,
        )
    defined = "".join(f"#ifndef {name}\n#define {name} {_USUAL_BOUND}\n#endif\n" for name in bounds)
    return Project("program", {"program.cpp": f"{USUAL_INCLUDES}{defined}#line 1\n{code}"})


def _is_output(folder: Path) -> bool:
    return folder.name == "CMakeFiles" or (folder / "CMakeCache.txt").is_file()
