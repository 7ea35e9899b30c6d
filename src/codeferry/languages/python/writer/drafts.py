"""A function as the rules write it."""

import ast

from codeferry.languages.planning.refusals import UnwritableError, refuse_unsupported
from codeferry.languages.python.writer import blocks, syntax
from codeferry.languages.python.writer.builders import with_joined_parts
from codeferry.languages.python.writer.members import Site
from codeferry.languages.python.writer.placement import Timing
from codeferry.languages.python.writer.plan import Plan
from codeferry.languages.python.writer.printer import show
from codeferry.languages.python.writer.signatures import Signatures
from codeferry.languages.python.writer.statements import Statements
from codeferry.languages.python.writer.variables import Variables
from codeferry.languages.python.writer.views import with_live_views
from codeferry.pivot.declarations import Field, Function, FunctionKind
from codeferry.pivot.expressions import Assign, Call, Expression, FieldAccess, New, This
from codeferry.pivot.statements import Block, Comment, Evaluate


class Drafts:
    def __init__(self, plan: Plan, signatures: Signatures) -> None:
        self._plan, self._signatures = plan, signatures

    def code(self, function: Function) -> str:
        """Raises `UnwritableError` rather than write something that might behave otherwise."""
        if function.id in self._plan.conventions.folded:
            header = self._signatures.header(self._plan.conventions.target(function.id))
            return "\n".join([*header, f"{blocks.INDENT}..."])
        refuse_unsupported(function)
        body = with_live_views(with_joined_parts(self._plan.lowering.body(function)))
        if function.kind is FunctionKind.INITIALISER:
            return "\n".join(self._initialiser(function, body))
        return "\n".join(self._definition(function, body))

    def _definition(self, function: Function, body: Block) -> list[str]:
        writer = Statements(self._plan, Site(function), Variables(self._plan, function, body))
        is_factory = self._plan.conventions.is_factory(function)
        written = self._factory(function, body, writer) if is_factory else writer.block(body)
        match written:
            case [*before, ast.Return(None)]:
                written = before
        return [*self._signatures.header(function), *blocks.suite(writer.with_declarations(written, body))]

    def _factory(self, constructor: Function, body: Block, writer: Statements) -> list[ast.stmt]:
        this = ast.Name("self")
        if not self._plan.conventions.delegates(constructor):
            made = ast.Assign([this], syntax.call("cls.__new__", ast.Name("cls")))
            return [made, *writer.block(body), ast.Return(this)]
        position, first = next(
            (position, each.expression)
            for position, each in enumerate(body)
            if isinstance(each, Evaluate) and self._is_chaining(each.expression)
        )
        assert isinstance(first, Call)
        before = writer.block(body[:position])
        value = writer.expressions.members.new(New(first.function, first.arguments, type=first.type), "cls")
        before += writer.ahead
        after = writer.block(body[position + 1 :])
        if all(isinstance(each, blocks.Remark) for each in after):
            return [*before, ast.Return(value), *after]
        return [*before, ast.Assign([this], value), *after, ast.Return(this)]

    def _is_chaining(self, node: Expression) -> bool:
        if not (isinstance(node, Call) and isinstance(node.receiver, This)):
            return False
        return self._plan.program.functions[node.function].kind is FunctionKind.CONSTRUCTOR

    def _initialiser(self, function: Function, body: Block) -> list[str]:
        """One assignment if that is all it takes, and otherwise a function for the skeleton to call."""
        field = self._signatures.field_of(function)
        in_place = function.static and self._plan.placement.timing(function) is Timing.IN_PLACE
        match body:
            case (*before, Evaluate(Assign(FieldAccess(stored), value))) if field and stored == field.id:
                site = Site(function, defining=field if in_place else None)
                writer = Statements(self._plan, site, Variables(self._plan, function, body))
                written = writer.block(tuple(before))
                assignment = self._assignment(function, field, value, writer)
                written += writer.ahead
                is_simple = all(isinstance(each, Comment) for each in before) and not writer.ahead
                if in_place or (is_simple and ":=" not in assignment):
                    return [*blocks.lines(written), assignment]
        if in_place:
            raise UnwritableError("its value cannot be made while the class is being defined")
        return self._definition(function, body)

    def _assignment(self, function: Function, field: Field, value: Expression, writer: Statements) -> str:
        expressions = writer.expressions
        made = expressions.members.enum_value(value) if field.enum_member and isinstance(value, New) else None
        return f"{self._signatures.left_side(function, field)} = {show(made or expressions.write(value))}"
