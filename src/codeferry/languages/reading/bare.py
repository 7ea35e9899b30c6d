"""Bare functions, which a reader wraps in a class after the usual imports."""

from dataclasses import replace

from codeferry.pivot.program import Program
from codeferry.records.code import Project


def unwrapped(program: Program, project: Project, usual_imports: str) -> Program:
    """Marks the class around bare functions as one that the user never wrote. Other programs stay."""
    if [code.startswith(usual_imports) for code in project.sources.values()] != [True]:
        return program
    module, *prelude = program.modules
    members = tuple(replace(each, synthetic=True) for each in module.members)
    return replace(program, modules=(replace(module, members=members), *prelude), bare=True)
