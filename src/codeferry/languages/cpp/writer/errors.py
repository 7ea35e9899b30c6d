"""Throwing, catching, and cleaning up after either."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from codeferry.languages.braces.code import braced, indented
from codeferry.languages.cpp.writer.shapes import ERROR
from codeferry.languages.planning.error_kinds import is_fatal
from codeferry.pivot.declarations import Role
from codeferry.pivot.expressions import Call, Expression, FieldAccess, Invoke, Lambda, Local, New, Operation
from codeferry.pivot.operations.errors import lineage
from codeferry.pivot.passes.building import mentions
from codeferry.pivot.statements import Assert, Block, Declare, Evaluate, Handler, Throw, Try, Using
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import Builtin, Simple, Type

if TYPE_CHECKING:
    from codeferry.languages.cpp.writer.statements import Statements

_BROAD = ("error.runtime", "error.exception", "error")
_EVERYTHING = "std::exception"


class Errors:
    def __init__(self, statements: "Statements") -> None:
        self._statements, self._expressions, self._plan = statements, statements.expressions, statements.plan
        self._cleanups: list[Block] = []
        self._caught: list[str] = []

    def is_needed_later(self, value: Expression) -> bool:
        """Returning a local moves it, though a `finally` block has yet to read it."""
        return isinstance(value, Local) and any(mentions(each, value.name) for each in self._cleanups)

    def throw(self, node: Throw) -> str:
        unchanged = set(self._caught[-1:]) - self._statements.tracing.rebound
        if isinstance(node.error, Local) and node.error.name in unchanged:
            return "throw;"
        code = self._expressions.emit(node.error)
        if isinstance(node.error, New | Operation) and code.type not in (ERROR, Simple.ANY, Simple.UNKNOWN):
            return f"throw {code.text};"
        held = self._expressions.conversions.fitted(code, ERROR)
        sure = not self._expressions.may_be_null(node.error)
        return f"std::rethrow_exception({self._expressions.conversions.checked(held, sure=sure).text});"

    def attempt(self, node: Try) -> list[str]:
        if node.finally_:
            return self._cleaned_up(
                [], (Try(node.body, node.handlers),) if node.handlers else node.body, node.finally_
            )
        lines = ["try {", *indented(self._statements.block(node.body))]
        for caught, handler in self._clauses(node.handlers):
            if handler is None:
                lines += [f"}} catch (const {caught}&) {{", *indented(["throw;"])]
            else:
                with self._statements.variables.scope():
                    lines += self._clause(caught, handler)
        return [*lines, "}"]

    def using(self, node: Using) -> list[str]:
        with self._statements.variables.scope():
            opened = self._statements.declaration(Declare(node.variable, node.resource), node.body)
            closing = Evaluate(Operation("object.close", (node.variable,), type=Simple.VOID))
            return self._cleaned_up([f"{opened};"], node.body, (closing,))

    def caught_as(self, kind: Type) -> str:
        is_broad = isinstance(kind, Builtin) and kind.name in _BROAD
        return _EVERYTHING if is_broad else self._expressions.class_name(kind)

    def _cleaned_up(self, first: list[str], body: Block, cleanup: Block) -> list[str]:
        """A destructor must not throw while the stack unwinds, so a cleanup that may is run before that."""
        statements = self._statements
        with statements.variables.scope():
            name = statements.variables.fresh("cleanup")
            guard = braced(f"support::Finally {name}([&]", statements.block(cleanup), "});")
            self._cleanups.append(cleanup)
            lines = statements.block(body)
            self._cleanups.pop()
        if any(isinstance(each, Call | New | Invoke | Operation | Throw | Assert) for each in walk(cleanup)):
            lines = [
                "try {",
                *indented(lines),
                "} catch (...) {",
                *indented([f"{name}.run();", "throw;"]),
                "}",
            ]
        return braced("", [*first, *guard, *lines])

    def _clauses(self, handlers: tuple[Handler, ...]) -> Iterator[tuple[str, Handler | None]]:
        """All errors derive from one class, so those that a broad handler must miss are taken before it."""
        broad: dict[str, Handler] = {}
        for handler in handlers:
            for kind in handler.caught:
                if self.caught_as(kind) == _EVERYTHING:
                    broad.setdefault(str(kind), handler)
                else:
                    yield self.caught_as(kind), handler
        if not broad:
            return
        widest = broad.get("error")
        usual = broad.get("error.exception", widest)
        narrowest = broad.get("error.runtime", usual)
        if narrowest is not widest and self._may_be_fatal():
            yield "support::FatalError", widest
        if narrowest is not usual and any(_is_checked(each) for each in self._thrown_kinds()):
            yield "support::CheckedError", usual
        yield _EVERYTHING, narrowest

    def _may_be_fatal(self) -> bool:
        plan = self._plan
        asserts = any(type(node) is Assert for body in plan.lowered.values() for node in walk(body))
        return (
            plan.role(self._statements.tracing.function) is Role.TEST
            or asserts
            or any(map(is_fatal, self._thrown_kinds()))
        )

    def _thrown_kinds(self) -> set[Type]:
        return self._plan.mentioned_types | {
            each.base for each in self._plan.program.types.values() if each.base
        }

    def _clause(self, caught: str, handler: Handler) -> list[str]:
        statements, name = self._statements, handler.variable.name
        declared, first = f"const {caught}&", []
        if self._is_only_read(handler):
            kind = self._expressions.types.error_class(handler.variable.type)
            declared = f"{caught}& {statements.variables.declare(name, kind).text}"
        elif mentions(handler.body, name):
            first = [f"auto {statements.variables.declare(name, ERROR).text} = std::current_exception();"]
        self._caught.append(name)
        body = statements.block(handler.body)
        self._caught.pop()
        return [f"}} catch ({declared}) {{", *indented([*first, *body])]

    def _is_only_read(self, handler: Handler) -> bool:
        """Whether the caught object will do, with no pointer to it."""
        variable, uses = handler.variable, 0
        for node in walk(handler.body):
            if isinstance(node, Lambda | Handler) and mentions(node, variable.name):
                return False
            match node:
                case Operation("error.message" | "error.print", (Local(variable.name),)) | Throw(
                    Local(variable.name)
                ):
                    uses += 1
                case Call(receiver=Local(variable.name)) | FieldAccess(_, Local(variable.name)) if (
                    len(handler.caught) == 1
                ):
                    uses += 1
        return 0 < uses == mentions(handler.body, variable.name)


def _is_checked(kind: Type) -> bool:
    kinds = lineage(kind.name) if isinstance(kind, Builtin) else []
    return "error.exception" in kinds and "error.runtime" not in kinds
