"""Finds the instance fields whose default value the program may get to see."""

from codeferry.languages.planning.hierarchy import Hierarchy, constructors, fields, initialisers
from codeferry.pivot.declarations import Field, Function, FunctionKind, TypeDeclaration
from codeferry.pivot.expressions import Assign, Call, Current, FieldAccess, This
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Block, Evaluate, If, Return, Statement, Throw
from codeferry.pivot.traversal import Node, children, walk


class UnsetFields:
    def __init__(self, program: Program, hierarchy: Hierarchy) -> None:
        self._program, self._hierarchy = program, hierarchy

    def of(self, declaration: TypeDeclaration) -> set[str]:
        own = [field for field in fields(declaration) if not field.static and not field.synthetic]
        inherited = (
            function for base in self._hierarchy.ancestors[declaration.id] for function in _making(base)
        )
        if any(
            self._lets_object_out(node, only_virtual=True)
            for each in inherited
            for node in walk(each.body or ())
        ):
            return {field.id for field in own}
        first = tuple(
            statement for each in initialisers(declaration, static=False) for statement in each.body or ()
        )
        roots = [
            first + (each.body or ())
            for each in constructors(declaration)
            if not self._hierarchy.delegates(each)
        ]
        return {field.id for field in own if not all(self._sets(body, field) for body in roots)}

    def _sets(self, body: Block, field: Field) -> bool | None:
        """Whether every path stores in the field before anything can read it. None: it does neither."""
        for statement in body:
            if (outcome := self._statement_sets(statement, field)) is not None:
                return outcome
        return None

    def _statement_sets(self, statement: Statement, field: Field) -> bool | None:
        match statement:
            case Evaluate(Assign(FieldAccess(field.id, This()), value)):
                return not any(
                    isinstance(node, Current) or self._may_read(node, field) for node in walk(value)
                )
            case Throw() if not any(self._may_read(node, field) for node in walk(statement)):
                return True
            case If(condition, then, otherwise) if not any(self._may_read(n, field) for n in walk(condition)):
                outcomes = {self._sets(then, field), self._sets(otherwise, field)}
                return False if False in outcomes else True if outcomes == {True} else None
        return (
            False if any(isinstance(n, Return) or self._may_read(n, field) for n in walk(statement)) else None
        )

    def _may_read(self, node: Node, field: Field) -> bool:
        return (isinstance(node, FieldAccess) and node.field == field.id) or self._lets_object_out(node)

    def _lets_object_out(self, node: Node, *, only_virtual: bool = False) -> bool:
        if isinstance(node, Call) and (callee := self._program.functions.get(node.function)):
            if callee.kind is FunctionKind.CONSTRUCTOR:
                return False
            if only_virtual and isinstance(node.receiver, This):
                return len(self._hierarchy.family(callee)) > 1 or _calls_on_this(callee)
        return not isinstance(node, FieldAccess) and any(isinstance(child, This) for child in children(node))


def _making(declaration: TypeDeclaration) -> list[Function]:
    return [*constructors(declaration), *initialisers(declaration, static=False)]


def _calls_on_this(function: Function) -> bool:
    return any(
        isinstance(node, Call) and isinstance(node.receiver, This) for node in walk(function.body or ())
    )
