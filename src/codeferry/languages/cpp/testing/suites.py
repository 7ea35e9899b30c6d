"""The classes that hold tests, and what runs around those."""

from dataclasses import replace

from codeferry.languages.cpp.reader.catalogue import Catalogue
from codeferry.pivot.declarations import Declaration, Function, FunctionKind, TypeDeclaration, Visibility
from codeferry.pivot.passes.declarations import map_test_code
from codeferry.pivot.program import Program
from codeferry.pivot.testing import Suite, Test

_DISABLED = "DISABLED_"


def with_suites(program: Program, catalogue: Catalogue) -> Program:
    tests = {catalogue.naming.id(each) for each in catalogue.own if catalogue.tests.is_test(each)}
    program = map_test_code(program, _opened)
    holders = (each for each in program.types.values() if any(member.id in tests for member in each.members))
    return replace(program, suites=tuple(_suite(program, each, tests) for each in holders))


def _opened(declaration: Declaration) -> Declaration:
    """A test is a subclass of its fixture in C++, and a part of it here."""
    return replace(declaration, visibility=Visibility.PUBLIC)


def _suite(program: Program, holder: TypeDeclaration, tests: set[str]) -> Suite:
    lineage = [holder, *program.ancestors(holder.id)]
    functions = [each for owner in lineage for each in owner.members if isinstance(each, Function)]

    def named(*names: str) -> tuple[str, ...]:
        return tuple(each.id for each in functions if each.name in names)[:1]

    def skipped(name: str) -> str | None:
        return "" if name.startswith(_DISABLED) else None

    own = [each for each in functions if each.owner == holder.id]
    constructors = (each.id for each in own if each.kind is FunctionKind.CONSTRUCTOR and not each.parameters)
    return Suite(
        type=holder.id,
        tests=tuple(
            Test(each.id, skipped=skipped(each.name), is_program=each.name == "main")
            for each in own
            if each.id in tests
        ),
        constructor=next(constructors, None),
        before_all=named("SetUpTestSuite", "SetUpTestCase"),
        before_each=named("SetUp"),
        after_each=named("TearDown") + named("destroy"),
        after_all=named("TearDownTestSuite", "TearDownTestCase"),
        skipped=skipped(holder.name),
    )
