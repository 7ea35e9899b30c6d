"""Lambdas. One that may outlive its statement has copies of what it captures, and keeps its object alive."""

from typing import TYPE_CHECKING

from codeferry.languages.braces.code import Code, braced, called
from codeferry.languages.cpp.writer import shapes
from codeferry.languages.planning.captures import captured, changed
from codeferry.pivot.expressions import Lambda, This
from codeferry.pivot.statements import Return
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import Builtin, Declared, Signature, Type

if TYPE_CHECKING:
    from codeferry.languages.cpp.writer.expressions import Expressions
    from codeferry.languages.cpp.writer.statements import Statements

GENERATOR = "support::Generator"
_LONGEST_INLINE = 70


def lambda_class(name: str) -> str:
    """The class that implements an interface by a function."""
    return f"{name}Function"


class Lambdas:
    def __init__(self, expressions: "Expressions", statements: "Statements") -> None:
        self._expressions, self._statements, self._types = expressions, statements, expressions.types

    def write(self, node: Lambda, into: Type) -> Code:
        plan = self._expressions.plan
        if isinstance(node.type, Declared) and (method := plan.called_method(node.type.name)):
            kind, signatures = self._types.declared(node.type), plan.signatures
            signature = signatures.seen_in(kind, method)
            changing = [each.changes for each in signatures.parameters(method)]
            name = self._types.spelled(Builtin(lambda_class(plan.names[kind.name]), kind.arguments))
            return called(
                f"std::make_shared<{name}>", [self._written(node, signature, changing)], shapes.shared(kind)
            )
        results = (each.value.type for each in walk(node.body) if isinstance(each, Return) and each.value)
        result = node.type.result if isinstance(node.type, Signature) else next(results, shapes.VOID)
        taken = tuple(self._types.stored(each.type) for each in node.parameters)
        own = (*taken, self._types.stored(result))
        if isinstance(into, Signature) and len(into.parameters) == len(taken):
            wanted = zip((*into.parameters, into.result), own, strict=True)
            own = tuple(natural if each is shapes.AUTO else each for each, natural in wanted)
        return self._written(node, Signature(own[:-1], own[-1]))

    def generator(self, node: Lambda, item: Type) -> Code:
        return self._written(node, Signature((), Builtin(GENERATOR, (item,))))

    def _written(self, node: Lambda, kind: Signature, changing: list[bool] | None = None) -> Code:
        statements, variables = self._statements, self._expressions.variables
        assigned, outer = changed(node.body), statements.result
        is_mutable = shapes.name_of(kind.result) == GENERATOR or any(
            each.name in assigned for each in captured(node)
        )
        captures = self._captures(node, copies=is_mutable)
        with variables.scope(), self._expressions.texts.apart():
            listed = []
            for position, (each, taken) in enumerate(zip(node.parameters, kind.parameters, strict=True)):
                spelled = self._types.spelled(taken) if each.name in assigned else self._types.taken(taken)
                spelled = f"{self._types.spelled(taken)}&" if changing and changing[position] else spelled
                listed.append(f"{spelled} {variables.declare(each.name, taken).text}")
            statements.result = kind.result
            lines = statements.body(node.body)
            statements.result = outer
        result = "" if kind.result is shapes.VOID else f" -> {self._types.spelled(kind.result)}"
        head = f"[{captures}]({', '.join(listed)}){' mutable' * is_mutable}{result}"
        is_short = len(lines) == 1 and len(lines[0]) <= _LONGEST_INLINE and lines[0].endswith(";")
        return Code(f"{head} {{ {lines[0]} }}" if is_short else "\n".join(braced(head, lines)), kind)

    def _captures(self, node: Lambda, *, copies: bool) -> str:
        takes_variables = any(each.name in self._expressions.variables for each in captured(node))
        takes_object = any(isinstance(each, This) for each in walk(node.body))
        if not copies and not self._expressions.tracing.escapes(node):
            return "&" if takes_variables or takes_object else ""
        return ", ".join(["="] * takes_variables + ["this", "keeper = support::self(this)"] * takes_object)
