"""Reads tests written with xUnit, NUnit, MSTest and their companions into the pivot's neutral description."""

from dataclasses import replace
from functools import partial

from codeferry.languages.csharp.testing.assertions import without_test_libraries
from codeferry.languages.csharp.testing.marks import is_test
from codeferry.languages.csharp.testing.rows import providers
from codeferry.languages.csharp.testing.suites import as_test, suite_of, with_own_fixtures
from codeferry.pivot.declarations import Declaration, Function, FunctionKind, Role, TypeDeclaration
from codeferry.pivot.passes.declarations import map_test_code
from codeferry.pivot.program import Program


def with_tests(program: Program) -> Program:
    program = map_test_code(program, partial(_as_plain_code, program))
    program = map_test_code(program, partial(_with_providers, program))
    classes = (each for each in program.types.values() if program.module_of[each.id].role is Role.TEST)
    suites = (suite_of(program, each) for each in classes if not each.abstract)
    return replace(program, suites=tuple(each for each in suites if each.tests))


def _as_plain_code(program: Program, declaration: Declaration) -> Declaration:
    if not isinstance(declaration, Function) or not declaration.body:
        return declaration
    function = replace(declaration, body=without_test_libraries(declaration))
    owner = program.types[function.owner or ""]
    if function.kind is FunctionKind.CONSTRUCTOR and not owner.abstract and _tests(owner):
        return with_own_fixtures(program, function)
    return as_test(function) if is_test(function) else function


def _with_providers(program: Program, declaration: Declaration) -> Declaration:
    if not isinstance(declaration, TypeDeclaration):
        return declaration
    made = (each for test in _tests(declaration) for each in providers(program, test))
    return replace(declaration, members=(*made, *declaration.members))


def _tests(named: TypeDeclaration) -> list[Function]:
    return [each for each in named.members if isinstance(each, Function) and is_test(each)]
