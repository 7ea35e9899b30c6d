"""Lambdas, which in Java may capture only variables that are never assigned again."""

from typing import TYPE_CHECKING

from codeferry.languages.braces.code import Binding, Code, braced
from codeferry.languages.java.writer.plan import Plan
from codeferry.languages.java.writer.types import boxed, held, plain
from codeferry.pivot.expressions import Assign, Lambda, Local
from codeferry.pivot.statements import Block, Declare, Evaluate, ForEach, ForRange, Return
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import Declared, Signature, Simple, Type, Variable

if TYPE_CHECKING:
    from codeferry.languages.java.writer.statements import Statements


class Lambdas:
    def __init__(self, plan: Plan, statements: "Statements", body: Block) -> None:
        self._plan, self._statements = plan, statements
        self._changing = {name for node in walk(body) if (name := _changed(node))}
        self._copies: set[str] = set()

    def write(self, node: Lambda, typed: bool) -> Code:
        statements, variables = self._statements, self._statements.variables
        captured = self._captured(node)
        copies = self._copied(captured)
        stores = set(map(_changed, walk(node.body)))
        assigned = [each for each in captured if each.name in stores]
        outer = statements.result
        with variables.scope():
            for name, copy in copies.items():
                variables.bind(name, copy)
            kinds = [
                held(each.type) if isinstance(node.type, Declared) else boxed(held(each.type))
                for each in node.parameters
            ]
            names = [
                variables.declare(each.name, kind).text
                for each, kind in zip(node.parameters, kinds, strict=True)
            ]
            statements.result = self._result(node)
            own = [f"{statements.declaration(Declare(each, each), ())};" for each in assigned]
            lines = [*own, *statements.body(node.body)]
            statements.result = outer
        spelled = (
            [
                f"{statements.expressions.types.of(kind)} {name}"
                for kind, name in zip(kinds, names, strict=True)
            ]
            if typed
            else names
        )
        head = spelled[0] if len(spelled) == 1 and not typed else f"({', '.join(spelled)})"
        if len(lines) == 1 and isinstance(node.body[0], Return | Evaluate) and lines[0].endswith(";"):
            return Code(
                f"{head} -> {lines[0].removeprefix('return ')[:-1]}", held(node.type), Binding.ASSIGNMENT
            )
        return Code(
            "\n".join(braced(f"{head} ->", lines)) if lines else f"{head} -> {{ }}",
            held(node.type),
            Binding.ASSIGNMENT,
        )

    def _result(self, node: Lambda) -> Type:
        if isinstance(node.type, Signature):
            return boxed(plain(held(node.type.result)))
        method = (
            self._statements.expressions.members.called_by_invoking(node.type)
            if isinstance(node.type, Declared)
            else None
        )
        values = [each.value for each in node.body if isinstance(each, Return) and each.value]
        if method and not isinstance(method.result, Variable):
            return method.result
        returns = any(isinstance(each, Return) and each.value for each in walk(node.body))
        return boxed(held(values[0].type)) if values else Simple.ANY if returns else Simple.VOID

    def _captured(self, node: Lambda) -> list[Local]:
        """Those that some code assigns. A lambda has their values, and what it stores is its own."""
        declared = (
            each.variable for each in walk(node.body) if isinstance(each, Declare | ForEach | ForRange)
        )
        own = {each.name for each in (*node.parameters, *declared)}
        used = {each.name: each for each in walk(node.body) if isinstance(each, Local)}
        return [
            each
            for name, each in used.items()
            if name in self._changing - own and name in self._statements.variables
        ]

    def _copied(self, captured: list[Local]) -> dict[str, Code]:
        statements, copies = self._statements, {}
        for each in captured:
            if (original := statements.variables[each.name]).text not in self._copies:
                copy = copies[each.name] = Code(
                    statements.variables.fresh(f"current_{each.name}"), original.type
                )
                self._copies.add(copy.text)
                statements.ahead.append(
                    f"{statements.expressions.types.of(copy.type)} {copy.text} = {original.text};"
                )
        return copies


def _changed(node: object) -> str | None:
    match node:
        case Assign(Local(name)) | ForRange(Local(name)):
            return name
    return None
