"""A project read in full. The driver needs the same reading, to put its probes in."""

import ast
from collections import deque
from dataclasses import dataclass

from codeferry.languages.python.modules import WRAPPED, module_name
from codeferry.languages.python.reader.analysis import Analysis
from codeferry.languages.python.reader.assembly import Assembly
from codeferry.languages.python.reader.indexing import index
from codeferry.languages.python.reader.source import Class, Function, Module
from codeferry.languages.python.reader.suites import normalise, suite_of
from codeferry.pivot.declarations import Role
from codeferry.pivot.program import Program
from codeferry.records.code import Diagnostic, Project

_last: deque["Reading"] = deque(maxlen=4)


@dataclass(frozen=True)
class Reading:
    project: Project
    analysis: Analysis
    program: Program


def reading_of(project: Project) -> Reading:
    for kept in list(_last):
        if (kept.project.name, kept.project.sources, kept.project.tests) == (
            project.name,
            project.sources,
            project.tests,
        ):
            return kept
    _last.append(reading := _read(project))
    return reading


def _read(project: Project) -> Reading:
    modules: dict[str, Module] = {}
    problems = []
    for path, text in (project.sources | project.tests).items():
        try:
            tree = ast.parse(text)
        except (SyntaxError, ValueError, RecursionError) as error:
            problems.append(
                Diagnostic(path, getattr(error, "lineno", None) or 1, getattr(error, "msg", str(error)))
            )
            continue
        if path in project.tests:
            normalise(tree, module_name(path))
        module = modules[module_name(path)] = Module(
            module_name(path), path, text, tree, Role.TEST if path in project.tests else Role.SOURCE
        )
        index(module)
    members = [each for module in modules.values() for each in module.members]
    stands_alone = not any(
        isinstance(each, Class) or (isinstance(each, Function) and each.style == "main") for each in members
    )
    is_bare = list(project.sources) == [WRAPPED] and stands_alone
    analysis = Analysis(modules, is_bare=is_bare)
    assembly = Assembly(analysis)
    tested = [each for each in analysis.linker.classes if each.module.role is Role.TEST]
    program = Program(
        project.name,
        assembly.modules,
        assembly.symbols,
        tuple(problems),
        bare=is_bare,
        suites=tuple(filter(None, map(suite_of, tested))),
    )
    return Reading(project, analysis, program)
