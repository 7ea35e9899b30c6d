"""Rewriting the declarations of a program."""

from collections.abc import Callable, Collection
from dataclasses import replace

from codeferry.pivot.declarations import Declaration, Role, TypeDeclaration
from codeferry.pivot.program import Program


def map_test_code(program: Program, rule: Callable[[Declaration], Declaration]) -> Program:
    return map_declarations(program, rule, (Role.TEST,))


def map_declarations(
    program: Program, rule: Callable[[Declaration], Declaration], roles: Collection[Role] = tuple(Role)
) -> Program:
    """Applies a rule to each declaration of some modules, a type before its members."""

    def visit(declaration: Declaration) -> Declaration:
        changed = rule(declaration)
        if isinstance(changed, TypeDeclaration):
            return replace(changed, members=tuple(map(visit, changed.members)))
        return changed

    modules = (
        replace(module, members=tuple(map(visit, module.members))) if module.role in roles else module
        for module in program.modules
    )
    return replace(program, modules=tuple(modules))
