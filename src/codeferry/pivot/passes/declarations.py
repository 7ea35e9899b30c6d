"""Rewriting the declarations of a program's tests."""

from collections.abc import Callable
from dataclasses import replace

from codeferry.pivot.declarations import Declaration, Role, TypeDeclaration
from codeferry.pivot.program import Program


def map_test_code(program: Program, rule: Callable[[Declaration], Declaration]) -> Program:
    """Applies a rule to each declaration of the test modules, a type before its members."""

    def visit(declaration: Declaration) -> Declaration:
        changed = rule(declaration)
        if isinstance(changed, TypeDeclaration):
            return replace(changed, members=tuple(map(visit, changed.members)))
        return changed

    modules = (
        replace(module, members=tuple(map(visit, module.members))) if module.role is Role.TEST else module
        for module in program.modules
    )
    return replace(program, modules=tuple(modules))
