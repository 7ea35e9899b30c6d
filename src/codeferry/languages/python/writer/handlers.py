"""`except` clauses that catch what the source's did, though Python's exceptions are related otherwise."""

import ast
from collections.abc import Callable, Iterator

from codeferry.languages.planning.error_kinds import is_fatal
from codeferry.languages.python.writer import idioms
from codeferry.languages.python.writer.hints import Hints
from codeferry.languages.python.writer.plan import Plan
from codeferry.languages.python.writer.variables import Variables
from codeferry.pivot.expressions import Operation
from codeferry.pivot.statements import Assert, Block, Try
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import Builtin, Type

_FATAL = Builtin("error.fatal")
_ASSERTION = Builtin("error.assertion")
# In Python the classes for these take in the fatal errors too.
_TOO_WIDE = (Builtin("error.exception"), Builtin("error.runtime"))


class Handlers:
    def __init__(self, plan: Plan, variables: Variables, block: Callable[[Block], list[ast.stmt]]) -> None:
        self._plan, self._variables, self._block = plan, variables, block

    def of(self, node: Try) -> Iterator[ast.ExceptHandler]:
        caught: set[str] = set()
        for position, handler in enumerate(node.handlers):
            if any(kind in _TOO_WIDE for kind in handler.caught) and (escaping := self._escaping(node)):
                yield from self._passed_on(escaping, node, position, caught)
            if classes := self._classes(handler.caught, caught):
                yield idioms.handler(
                    classes, self._variables[handler.variable.name], self._block(handler.body)
                )

    def _passed_on(
        self, kind: Type, node: Try, position: int, caught: set[str]
    ) -> Iterator[ast.ExceptHandler]:
        """A fatal error goes to a later handler that names its kind, or else on up."""
        for later in node.handlers[position + 1 :]:
            wanted = [
                kind if each == Builtin("error") else each for each in later.caught if self._is_fatal(each)
            ]
            if classes := self._classes(tuple(wanted), caught):
                yield idioms.handler(classes, self._variables[later.variable.name], self._block(later.body))
        if classes := self._classes((kind,), caught):
            yield ast.ExceptHandler(classes, None, [ast.Raise(None, None)])

    def _is_fatal(self, kind: Type) -> bool:
        declaration = self._plan.hierarchy.declaration(kind)
        bases = (
            [each.base for each in self._plan.hierarchy.lineage(declaration.id)] if declaration else [kind]
        )
        return kind == Builtin("error") or any(map(is_fatal, bases))

    def _escaping(self, node: Try) -> Type | None:
        if self._plan.has_fatal_errors:
            return _FATAL
        checks = (each for each in walk(node.body) if isinstance(each, Assert | Operation))
        asserts = any(isinstance(each, Assert) or each.name.startswith("assert.") for each in checks)
        return _ASSERTION if asserts and any(_TOO_WIDE[0] in each.caught for each in node.handlers) else None

    def _classes(self, kinds: tuple[Type, ...], caught: set[str]) -> ast.expr | None:
        """The classes for these kinds that no earlier clause has."""
        named = {ast.unparse(each): each for kind in kinds for each in Hints(self._plan).tested(kind)}
        new = {name: each for name, each in named.items() if name not in caught}
        caught.update(new)
        if len(new) > 1:
            # A name in capitals is a tuple of classes, and `except` takes no tuple within a tuple.
            return ast.Tuple([ast.Starred(each) if name.isupper() else each for name, each in new.items()])
        return next(iter(new.values()), None)
