"""Lambdas, which in Java may capture only variables that are never assigned again."""

from typing import TYPE_CHECKING

from codeferry.languages.braces.code import Binding, Code, braced
from codeferry.languages.braces.resumption import Resumption
from codeferry.languages.braces.variables import Variables
from codeferry.languages.java.writer.names import KEYWORDS
from codeferry.languages.java.writer.plan import Plan
from codeferry.languages.java.writer.types import boxed, held
from codeferry.languages.planning import captures
from codeferry.languages.planning.generics import plain
from codeferry.languages.planning.words import camel_case
from codeferry.pivot.declarations import Role
from codeferry.pivot.expressions import Lambda, Local
from codeferry.pivot.statements import Block, Declare, Evaluate, Return
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import Builtin, Declared, Signature, Simple, Type, Variable

if TYPE_CHECKING:
    from codeferry.languages.java.writer.statements import Statements


class Lambdas:
    def __init__(self, plan: Plan, statements: "Statements", body: Block) -> None:
        self._plan, self._statements = plan, statements
        self._changing = captures.changed(body)
        self._copies: set[str] = set()

    def write(self, node: Lambda, typed: bool) -> Code:
        statements, variables = self._statements, self._statements.variables
        captured = self._captured(node)
        copies = self._copied(captured)
        stores = captures.changed(node.body)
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
            lines = self._plan.checked.guarded(node.body, [*own, *statements.body(node.body)])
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

    def steps(self, node: Lambda, element: Type) -> Code:
        """A generator's body, as a function that makes its variables and returns a step that uses them."""
        statements, variables, types = (
            self._statements,
            self._statements.variables,
            self._statements.expressions.types,
        )
        resumption = Resumption(node.body, element, self._is_iterator, is_closed=self._plan.closes_generators)
        captured = self._captured(node)
        copies, stores = self._copied(captured), captures.changed(node.body)
        self._changing |= {each.name for each in resumption.kept}
        with variables.scope():
            holder, names, declared = variables.fresh("kept"), Variables(camel_case, KEYWORDS), []
            for name, copy in copies.items():
                variables.bind(name, copy)
            for each in (*resumption.kept, *(each for each in captured if each.name in stores)):
                name = names.fresh(each.name)
                first = "" if each in resumption.kept else f" = {variables[each.name].text}"
                declared.append(f"{types.of(each.type)} {name}{first};")
                variables.bind(each.name, Code(f"{holder}.{name}", held(each.type)))
            give, outer = (
                variables.declare(resumption.give.name, held(resumption.give.type)),
                statements.result,
            )
            statements.result = Simple.BOOL
            lines = self._plan.checked.guarded(node.body, statements.body(resumption.body))
            step = braced(f"return {give.text} ->", lines, "};")
            statements.result = outer
        made = braced(f"var {holder} = new Object()", declared, "};")
        return Code("\n".join(braced("() ->", [*made, *step])), Simple.ANY, Binding.ASSIGNMENT)

    def _is_iterator(self, kind: Type) -> bool:
        """The prelude's resources are all ways of iterating."""
        module = self._plan.program.module_of.get(kind.name) if isinstance(kind, Declared) else None
        return (
            module.role is Role.PRELUDE if module else isinstance(kind, Builtin) and kind.name == "iterator"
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
        known = (each for each in captures.captured(node) if each.name in self._statements.variables)
        return [each for each in known if each.name in self._changing]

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
