"""Names and marks by which pytest finds the tests, and nothing else."""

import re
from dataclasses import replace

from codeferry.languages.planning.hierarchy import Hierarchy
from codeferry.languages.python.testing.decorators import marks_of
from codeferry.pivot.declarations import (
    Declaration,
    Function,
    FunctionKind,
    Module,
    Parameter,
    TypeDeclaration,
    Visibility,
)
from codeferry.pivot.passes.declarations import map_test_code
from codeferry.pivot.program import Program, nested
from codeferry.pivot.testing import Test
from codeferry.pivot.types import I32

_TEST_AFFIX = re.compile(r"^Test(?![a-z])|(?:Tests?|TestCase)$")
_TEST_PREFIX = re.compile(r"^test", re.IGNORECASE)


def discoverable(program: Program) -> Program:
    suites = {suite.type for suite in program.suites}
    tests = {test.function: test for suite in program.suites for test in suite.tests}
    hierarchy = Hierarchy(program)
    named_as_tests = {each.id for test in tests for each in hierarchy.family(program.functions[test])}
    collected = suites | {each.id for suite in suites for each in program.ancestors(suite)}

    def renamed(declaration: Declaration) -> Declaration:
        match declaration:
            case TypeDeclaration(name=name) if declaration.id in suites:
                around = program.types[declaration.owner].name if declaration.owner else ""
                return replace(declaration, name=f"Test{_subject(around)}{_subject(name)}")
            case TypeDeclaration(name=name) if name.startswith("Test") and not declaration.synthetic:
                return replace(declaration, name=f"{name.removeprefix('Test')}ForTests")
            case Function() if declaration.id in named_as_tests:
                return _as_test(
                    declaration, tests.get(declaration.id, Test(declaration.id, skipped="not a test here"))
                )
            case Function(name=name, kind=FunctionKind.METHOD) if (
                declaration.owner in collected or declaration.static
            ):
                return replace(declaration, name=_TEST_PREFIX.sub("check", name))
        return declaration

    def moved(module: Module) -> Module:
        has_suite = any(each.id in suites for each in nested(module.members))
        return replace(module, name=f"Test{_subject(module.name)}") if has_suite else module

    program = map_test_code(program, renamed)
    return replace(program, modules=tuple(map(moved, program.modules)))


def _subject(name: str) -> str:
    return _TEST_AFFIX.sub("", name).rstrip("_")


def _as_test(function: Function, test: Test) -> Function:
    name = function.name if function.name.startswith("test") else f"test_{function.name}"
    parameters = function.parameters or ((Parameter("repetition", I32),) if test.rows else ())
    function = replace(
        function,
        name=name,
        visibility=Visibility.PUBLIC,
        parameters=tuple(replace(each, variadic=False) for each in parameters),
    )
    return replace(function, annotations=marks_of(test))
