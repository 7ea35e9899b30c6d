"""Declarations alone, for a port that is only run. It reads code that does not compile, too."""

from codeferry.languages.python.modules import WRAPPED, module_name
from codeferry.languages.python.reader.outline.declarations import ModuleReader
from codeferry.languages.python.reader.outline.syntax import class_names, parse
from codeferry.pivot.declarations import Role
from codeferry.pivot.program import Program
from codeferry.records.code import Project, Symbols


def outline(project: Project) -> Program:
    trees = {path: parse(text) for path, text in (project.sources | project.tests).items()}
    classes = {
        name: f"{module_name(path)}.{name}" for path, tree in trees.items() for name in class_names(tree)
    }
    symbols = Symbols()
    modules = tuple(
        ModuleReader(path, classes, symbols).read(tree, Role.TEST if path in project.tests else Role.SOURCE)
        for path, tree in trees.items()
    )
    return Program(project.name, modules, symbols, bare=list(trees) == [WRAPPED] and not classes)
