"""`try`, whose clauses may have filters, and whose types the pivot does not all nest as .NET does."""

from codeferry.languages.csharp.reader.facts import Node
from codeferry.languages.csharp.reader.scope import Scope, pushed
from codeferry.languages.reading.building import all_of, any_of
from codeferry.pivot.expressions import Cast, Expression, IsInstance
from codeferry.pivot.statements import Block, Handler, If, Throw, Try
from codeferry.pivot.types import Builtin, Simple, Type

_EVERYTHING = Builtin("error.exception")
# ArgumentNullException and ArgumentOutOfRangeException are the pivot's errors of null and of index.
_ALSO: dict[Type, tuple[Type, ...]] = {
    Builtin("error.argument"): (Builtin("error.null"), Builtin("error.index"))
}


def caught_as(kind: Type) -> tuple[Type, ...]:
    return (_EVERYTHING,) if kind is Simple.ANY else (kind, *_ALSO.get(kind, ()))


def _try(scope: Scope, node: Node) -> Block:
    body, clauses = scope.statement(node["Body"]), node.all("Catches")
    kinds = [caught_as(scope.catalogue.type(each.number("ExceptionType"))) for each in clauses]
    listed = [kind for group in kinds for kind in group]
    if any(each.get("Filter") for each in clauses) or len(set(listed)) < len(listed):
        handlers: tuple[Handler, ...] = (_choosing(scope, clauses, kinds),)
    else:
        handlers = tuple(
            _handler(scope, clause, caught) for clause, caught in zip(clauses, kinds, strict=True)
        )
    return (Try(body, handlers, scope.statement(node.get("Finally"))),)


def _handler(scope: Scope, clause: Node, caught: tuple[Type, ...]) -> Handler:
    with scope.nested():
        kind = caught[0] if len(caught) == 1 else _EVERYTHING
        if (declared := clause.get("ExceptionDeclarationOrExpression")) is None:
            error = scope.fresh("error", kind)
        else:
            error = scope.bind(declared.number("Symbol"), is_cell=False)
        with pushed(scope.caught, error):
            return Handler(caught, error, scope.statement(clause["Handler"]))


def _choosing(scope: Scope, clauses: list[Node], kinds: list[tuple[Type, ...]]) -> Handler:
    """One handler that tries the clauses in turn, and raises again if none takes the error."""

    def tried(position: int) -> Block:
        if position == len(clauses):
            return (Throw(error),)
        clause, caught = clauses[position], kinds[position]
        if declared := clause.get("ExceptionDeclarationOrExpression"):
            scope.aliases[declared.number("Symbol")] = (
                Cast(error, type=caught[0]) if len(caught) == 1 else error
            )
        tests: list[Expression] = [IsInstance(error, kind, type=Simple.BOOL) for kind in caught]
        fits = any_of(tests)
        condition = all_of((fits, scope.value(test))) if (test := clause.get("Filter")) else fits
        return (If(condition, scope.statement(clause["Handler"]), tried(position + 1)),)

    with scope.nested(), pushed(scope.caught, scope.fresh("error", _EVERYTHING)) as error:
        return Handler((_EVERYTHING,), error, scope.declaring(lambda: tried(0)))


STATEMENTS = {"Try": _try}
