"""pytest asks for a test's rows before it sets the class up, where JUnit asks afterwards."""

from collections import defaultdict
from dataclasses import replace

from codeferry.languages.python.testing.decorators import ONCE
from codeferry.pivot.declarations import Declaration, Function
from codeferry.pivot.expressions import Call
from codeferry.pivot.passes.declarations import map_test_code
from codeferry.pivot.passes.footprints import SHARED, Footprints
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Evaluate
from codeferry.pivot.types import Simple


def with_prepared_providers(program: Program) -> Program:
    """A provider that reads a changing field of its class runs the hooks first, which then run once."""
    footprints = Footprints(program)
    needed: dict[str, dict[Call, None]] = defaultdict(dict)
    for suite in program.suites:
        hooks = [Call(hook, type=Simple.VOID) for hook in suite.before_all]
        fields = {SHARED + each.id for each in program.types[suite.type].members}
        for provider in (each for test in suite.tests if test.rows for each in test.rows.providers if hooks):
            if fields & footprints.of(Call(provider, type=Simple.ANY)).reads:
                needed[provider] |= dict.fromkeys(hooks)
    shared = {hook.function for hooks in needed.values() for hook in hooks}

    def convert(declaration: Declaration) -> Declaration:
        if isinstance(declaration, Function) and declaration.id in needed:
            return replace(
                declaration, body=(*map(Evaluate, needed[declaration.id]), *(declaration.body or ()))
            )
        return replace(declaration, annotations=(ONCE,)) if declaration.id in shared else declaration

    return map_test_code(program, convert)
