"""Finds a class's tests, and what runs around them."""

from dataclasses import replace

from codeferry.languages.csharp.testing.marks import EXPECTED, is_test, marks, positional
from codeferry.languages.csharp.testing.rows import rows_of
from codeferry.languages.reading.building import NULL, operation
from codeferry.languages.reading.test_calls import Locals, expecting
from codeferry.pivot.declarations import (
    Declaration,
    Function,
    FunctionKind,
    Parameter,
    TypeDeclaration,
    Visibility,
)
from codeferry.pivot.expressions import Lambda, Literal, Local, New
from codeferry.pivot.passes.building import Names
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Block, Declare, Return
from codeferry.pivot.testing import Check, Suite, Test
from codeferry.pivot.traversal import Node, map_children
from codeferry.pivot.types import Declared, Simple, Text

# NUnit runs these once, on one instance for all tests. Here each test has its own.
_FIRST, _LAST = ("OneTimeSetUp", "TestFixtureSetUp"), ("OneTimeTearDown", "TestFixtureTearDown")


def as_test(test: Function) -> Function:
    """It checks by itself what its attributes expect. xUnit runs private tests too, and others do not."""
    body, names = test.body or (), Locals((), test.body or ())
    for mark in marks(test, "ExpectedException"):
        body = (expecting(positional(mark)[0], body, names)[0],)
    if test.result is not Simple.VOID and test.parameters:
        expected = Names(test).fresh("expectedResult", test.result)
        body = map_children(body, lambda node: _comparing(node, expected))
        added = Parameter(expected.name, expected.type, annotations=(EXPECTED,))
        test = replace(test, parameters=(*test.parameters, added), result=Simple.VOID)
    return replace(test, body=body, visibility=Visibility.PUBLIC)


def _comparing(node: Node, expected: Local) -> Node | Block:
    if isinstance(node, Return) and node.value:
        return Check(operation("check.equal", Simple.BOOL, expected, node.value)), Return()
    return node if isinstance(node, Lambda) else map_children(node, lambda each: _comparing(each, expected))


def with_own_fixtures(program: Program, constructor: Function) -> Function:
    """A constructor of tests that makes the fixtures which xUnit would give it, and needs no log."""

    def given(parameter: Parameter) -> Declare:
        kind = parameter.type
        made = f"{kind.name}.<init>()" if isinstance(kind, Declared) else ""
        return Declare(
            Local(parameter.name, type=kind), New(made, type=kind) if made in program.functions else NULL
        )

    return replace(
        constructor, parameters=(), body=(*map(given, constructor.parameters), *(constructor.body or ()))
    )


def suite_of(program: Program, named: TypeDeclaration) -> Suite:
    lineage = [*reversed(program.ancestors(named.id)), named]
    methods = [each for owner in lineage for each in owner.members if isinstance(each, Function)]
    replaced = {other for each in methods for other in each.overrides}
    methods = [each for each in methods if each.id not in replaced]

    def marked(*names: str, static: bool | None = None) -> tuple[str, ...]:
        found = (each for each in methods if marks(each, *names) and not each.parameters)
        return tuple(each.id for each in found if static in (None, each.static))

    own = (each for each in methods if each.owner == named.id and each.kind is FunctionKind.CONSTRUCTOR)
    closing = (each.id for each in methods if each.protocol == "close")
    return Suite(
        type=named.id,
        tests=tuple(
            Test(each.id, rows_of(program, each), _skipped(each)) for each in methods if is_test(each)
        ),
        constructor=next((each.id for each in own if not each.parameters), None),
        before_all=marked(*_FIRST, static=True),
        before_each=marked(*_FIRST, static=False) + marked("SetUp", "TestInitialize"),
        after_each=(*reversed(marked("TearDown", "TestCleanup")), *marked(*_LAST, static=False), *closing),
        after_all=marked(*_LAST, static=True),
        skipped=_skipped(named),
    )


def _skipped(declaration: Declaration) -> str | None:
    reasons = [dict(each.arguments).get("Skip") for each in marks(declaration, "Fact", "Theory")]
    switches = marks(declaration, "Ignore", "Explicit")
    reasons += [dict(each.arguments).get("0", Literal("", type=Text())) for each in switches]
    return next((str(each.value) for each in reasons if isinstance(each, Literal)), None)
