"""Lambdas, which in C# capture variables and not their values, and iterators."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from codeferry.languages.braces.code import Binding, Code, braced, called
from codeferry.languages.csharp.writer.types import iterable
from codeferry.languages.planning.captures import captured, changed
from codeferry.languages.planning.refusals import UnwritableError
from codeferry.pivot.expressions import Lambda, Operation
from codeferry.pivot.statements import Block, Declare, Evaluate, Return, Try
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import Declared, Signature, Simple, Type

if TYPE_CHECKING:
    from codeferry.languages.csharp.writer.statements import Statements


class Lambdas:
    def __init__(self, statements: "Statements", body: Block) -> None:
        self._statements, self._variables, self._changing = statements, statements.variables, changed(body)
        self._copies: set[str] = set()

    def write(self, node: Lambda, wanted: Type | None, *, is_strict: bool = False) -> Code:
        """What a strict one returns has exactly its result's type, since the compiler infers that."""
        expressions = self._statements.expressions
        own = expressions.types.held(node.type)
        if isinstance(own, Declared):
            return self._implementation(
                node, wanted if isinstance(wanted, Declared) and wanted.name == own.name else own
            )
        is_guided = isinstance(wanted, Signature) and len(wanted.parameters) == len(node.parameters)
        kind = wanted if is_guided else own
        if not isinstance(kind, Signature):
            raise UnwritableError(f"C# has no delegate for {node.type}")
        code = self._delegate(node, kind, is_strict=is_strict)
        return code if is_guided else called(f"new {expressions.types.of(kind)}", [code], kind)

    def generator(self, node: Lambda, element: Type) -> Code:
        """A local function, whose call runs anew for each enumeration."""
        statements = self._statements
        name = self._variables.fresh("generate")
        with self._inside(node) as own:
            lines = [*own, *self.iterator(node.body, element)]
        statements.ahead += braced(f"{statements.expressions.types.of(iterable(element))} {name}()", lines)
        return Code(f"{name}()", iterable(element))

    def iterator(self, body: Block, element: Type) -> list[str]:
        guarded = (
            each for node in walk(body) if isinstance(node, Try) and node.handlers for each in walk(node)
        )
        if any(map(_gives, guarded)):
            raise UnwritableError("C# cannot yield inside a block that catches")
        with self._statements.giving(element, yields=True):
            lines = self._statements.block(body)
        return lines if any("yield " in line for line in lines) else [*lines, "yield break;"]

    def _implementation(self, node: Lambda, kind: Declared) -> Code:
        expressions = self._statements.expressions
        method = expressions.plan.left_to_a_lambda(kind)
        if method is None:
            raise UnwritableError(f"{kind.name} has no method for a lambda to be")
        shape = expressions.plan.shapes.seen_from(kind, method)
        code = self._delegate(node, Signature(shape.parameters, shape.result), is_strict=False)
        name = expressions.types.applied(
            expressions.plan.names.implementation(kind.name, expressions.types.owner), kind.arguments
        )
        return called(f"new {name}", [code], kind)

    def _delegate(self, node: Lambda, kind: Signature, *, is_strict: bool) -> Code:
        statements = self._statements
        with self._inside(node) as own, statements.giving(kind.result, is_strict=is_strict):
            names, taken = statements.parameters(node.parameters, kind.parameters, node.body)
            lines = [*taken, *own, *statements.body(node.body)]
        head = names[0] if len(names) == 1 else f"({', '.join(names)})"
        is_lone = len(lines) == 1 and isinstance(node.body[0], Return | Evaluate) and lines[0].endswith(";")
        if is_lone and (lines[0].startswith("return ") or kind.result is Simple.VOID):
            return Code(f"{head} => {lines[0].removeprefix('return ')[:-1]}", kind, Binding.ASSIGNMENT)
        return Code(
            "\n".join(braced(f"{head} =>", lines)) if lines else f"{head} => {{ }}", kind, Binding.ASSIGNMENT
        )

    @contextmanager
    def _inside(self, node: Lambda) -> Iterator[list[str]]:
        """Variables that change are copied first. The lines declare those that the lambda assigns."""
        statements, variables = self._statements, self._variables
        moving = [each for each in captured(node) if each.name in self._changing and each.name in variables]
        copies = {}
        for each in (each for each in moving if variables[each.name].text not in self._copies):
            copy = copies[each.name] = Code(
                variables.fresh(f"current_{each.name}"), variables[each.name].type
            )
            self._copies.add(copy.text)
            statements.ahead.append(f"var {copy.text} = {variables[each.name].text};")
        with variables.scope():
            for name, copy in copies.items():
                variables.bind(name, copy)
            assigned = changed(node.body)
            yield [
                f"{statements.declaration(Declare(each, each), ())};"
                for each in moving
                if each.name in assigned
            ]


def _gives(node: object) -> bool:
    return isinstance(node, Operation) and node.name == "generator.give"
