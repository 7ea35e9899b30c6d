"""Finds the tests of a class, and what runs around them."""

from typing import Any

from codeferry.languages.python.reader.bodies.conversions import constant
from codeferry.languages.python.reader.source import Class, Function
from codeferry.languages.python.reader.syntax import decorators
from codeferry.languages.python.reader.testing.normalising import is_test
from codeferry.pivot.expressions import Literal
from codeferry.pivot.testing import Rows, Suite, Test
from codeferry.pivot.types import I64

_SWITCHED_OFF = frozenset({"expectedFailure", "skip", "xfail"})


def suite_of(owner: Class) -> Suite | None:
    methods = {
        name: each
        for ancestor in reversed(owner.lineage)
        for name, each in ancestor.names.items()
        if isinstance(each, Function)
    }
    tests = tuple(
        Test(
            each.id,
            _rows(each),
            skipped=None
            if _SWITCHED_OFF.isdisjoint((*decorators(each.node), *decorators(owner.node)))
            else "",
        )
        for each in methods.values()
        if is_test(each.node)
    )

    def named(*names: str) -> tuple[str, ...]:
        return tuple(methods[name].id for name in names if name in methods)

    if not tests:
        return None
    return Suite(
        type=owner.id,
        tests=tests,
        constructor=methods["__init__"].id,
        before_all=named("setUpClass", "setup_class"),
        before_each=named("setUp", "setup_method"),
        after_each=named("tearDown", "teardown_method"),
        after_all=named("tearDownClass", "teardown_class"),
    )


def _rows(test: Function) -> Rows | None:
    def literal(value: Any) -> Literal:
        return Literal(value, type=I64 if type(value) is int else constant(value).code.type)

    rows = test.module.rows.get(test.node)
    return Rows(tuple(tuple(map(literal, row)) for row in rows)) if rows else None
