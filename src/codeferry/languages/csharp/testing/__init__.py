"""Reads tests written with xUnit, NUnit and FluentAssertions into the pivot's neutral description."""

from dataclasses import replace
from functools import partial

from codeferry.languages.csharp.testing.assertions import without_test_libraries
from codeferry.languages.csharp.testing.suites import is_test, suite_of, with_providers
from codeferry.pivot.declarations import Declaration, Function, Role, TypeDeclaration, Visibility
from codeferry.pivot.passes.declarations import map_test_code
from codeferry.pivot.program import Program


def with_tests(program: Program) -> Program:
    program = map_test_code(program, partial(_as_plain_code, program))
    classes = (each for each in program.types.values() if program.module_of[each.id].role is Role.TEST)
    suites = (suite_of(program, each) for each in classes if not each.abstract)
    return replace(program, suites=tuple(each for each in suites if each.tests))


def _as_plain_code(program: Program, declaration: Declaration) -> Declaration:
    if isinstance(declaration, TypeDeclaration):
        return with_providers(program, declaration)
    if isinstance(declaration, Function) and declaration.body:
        # xUnit runs private tests too, and other frameworks do not.
        visibility = Visibility.PUBLIC if is_test(declaration) else declaration.visibility
        return replace(declaration, body=without_test_libraries(declaration), visibility=visibility)
    return declaration
