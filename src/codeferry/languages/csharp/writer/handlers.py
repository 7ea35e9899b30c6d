"""Throwing and catching. A kind of error that is several classes in C# is caught with a filter."""

from functools import reduce
from typing import TYPE_CHECKING

from codeferry.languages.braces.code import Code, indented, infix
from codeferry.languages.csharp.writer.names import SUPPORT
from codeferry.languages.csharp.writer.types import ERROR
from codeferry.languages.planning.error_kinds import is_fatal
from codeferry.languages.planning.generics import plain
from codeferry.pivot.declarations import Role
from codeferry.pivot.expressions import Local
from codeferry.pivot.passes.building import mentions
from codeferry.pivot.statements import Handler, Throw, Try
from codeferry.pivot.types import Builtin, Declared, Simple, Type

if TYPE_CHECKING:
    from codeferry.languages.csharp.writer.statements import Statements

_ORDINARY = Builtin("error.exception")


class Handlers:
    def __init__(self, statements: "Statements") -> None:
        self._statements, self._expressions = statements, statements.expressions
        self._types, self._plan = self._expressions.types, self._expressions.plan

    def thrown(self, node: Throw) -> str:
        return self._expressions.value(node.error, ERROR).text

    def attempt(self, node: Try) -> list[str]:
        statements, caught = self._statements, list[Type]()
        lines = ["try {", *indented(statements.block(node.body))]
        for handler in node.handlers:
            if all(self._is_covered(kind, caught) for kind in handler.caught):
                continue  # C# refuses a clause that cannot be reached
            with statements.variables.scope():
                head, is_filtered = self._head(handler)
                caught += () if is_filtered else handler.caught
                lines += [
                    f"}} {head} {{",
                    *indented(self._rethrowing(handler, statements.block(handler.body))),
                ]
        if node.finally_ or not node.handlers:
            lines += ["} finally {", *indented(statements.block(node.finally_))]
        return [*lines, "}"]

    def filter(self, error: Code, kind: Type) -> Code | None:
        """The test for a kind of error, unless its class is all that it takes."""
        in_tests = self._plan.role(self._expressions.function) is Role.TEST
        if kind == _ORDINARY and (in_tests or self._plan.has_fatal_errors):
            others = [
                *["Xunit.Sdk.XunitException"] * in_tests,
                *[f"{SUPPORT}.FatalException"] * self._plan.has_fatal_errors,
            ]
            return Code(f"{error.text} is {' and '.join(f'not {each}' for each in others)}", Simple.BOOL)
        if in_tests and is_fatal(kind):
            return Code(
                f"{error.text} is {self._types.exact_class(kind)} or Xunit.Sdk.XunitException", Simple.BOOL
            )
        comparisons = self._expressions.comparisons
        return comparisons.is_instance(error, kind) if comparisons.special_test(kind) else None

    def _head(self, handler: Handler) -> tuple[str, bool]:
        variables, name = self._statements.variables, handler.variable.name
        error = Code(variables.fresh(name), ERROR)
        match handler.caught:
            case (kind,) if self.filter(error, kind) is None:
                variables.bind(name, Code(error.text, plain(self._types.held(kind))))
                named = f" {error.text}" if mentions(handler.body, name) else ""
                return f"catch ({self._types.exact_class(kind)}{named})", False
        variables.bind(name, error)
        tests = (
            self.filter(error, each) or self._expressions.comparisons.is_instance(error, each)
            for each in handler.caught
        )
        any_of = reduce(lambda left, right: infix(left, "||", right, Simple.BOOL), tests)
        return f"catch ({self._types.of(ERROR)} {error.text}) when ({any_of.text})", True

    def _rethrowing(self, handler: Handler, lines: list[str]) -> list[str]:
        """A bare `throw` keeps the stack trace."""
        match handler.body[-1:]:
            case (Throw(Local(handler.variable.name)),) if mentions(handler.body, handler.variable.name) == 1:
                return [*lines[:-1], "throw;"]
        return lines

    def _is_covered(self, kind: Type, caught: list[Type]) -> bool:
        classes = {self._types.exact_class(each) for each in caught}
        own = self._plan.hierarchy.lineage(kind.name) if isinstance(kind, Declared) else []
        above = [
            kind,
            ERROR,
            *(Declared(each.id) for each in own),
            *filter(None, (each.base for each in own)),
        ]
        return not classes.isdisjoint(map(self._types.exact_class, above))
