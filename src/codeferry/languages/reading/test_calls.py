"""Calls into test libraries, which reach the pivot as `Unsupported`."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from codeferry.languages.tables.reading import CONSTRUCTOR
from codeferry.pivot import expressions as pivot
from codeferry.pivot.expressions import (
    Cast,
    Expression,
    Invoke,
    Lambda,
    Literal,
    Local,
    Operation,
    TypeLiteral,
    Unsupported,
)
from codeferry.pivot.passes.building import code
from codeferry.pivot.statements import Block, Declare, Evaluate, Return, Statement, Using
from codeferry.pivot.testing import EXPECTATION, Caught
from codeferry.pivot.traversal import Node, walk
from codeferry.pivot.types import Builtin, Simple, Type

NOTHING = Literal(None, type=Simple.NULL)


@dataclass(frozen=True)
class LibraryCall:
    """A receiver is the first of `arguments`, and has no entry in `parameters`."""

    owner: str
    name: str
    parameters: tuple[str, ...]
    arguments: tuple[Expression, ...]
    result: Type

    @property
    def receiver(self) -> Expression | None:
        return self.arguments[0] if len(self.arguments) > len(self.parameters) else None

    @property
    def own_arguments(self) -> tuple[Expression, ...]:
        return self.arguments[len(self.arguments) - len(self.parameters) :]


def library_call(node: Node | None, *packages: str) -> LibraryCall | None:
    """The call that a node stands for, if it goes into one of these packages."""
    while isinstance(node, Cast):
        node = node.value
    if not (isinstance(node, Unsupported) and node.member and node.member.startswith(packages)):
        return None
    path, bracket, listed = node.member.removesuffix(")").partition("(")
    owner, _, name = path.rpartition(".")
    parameters = tuple(listed.split(",")) if listed else ()
    name = CONSTRUCTOR if name == "<init>" else name
    return LibraryCall(owner, name, parameters, node.operands, node.type) if bracket else None


def chain(last: LibraryCall, *packages: str) -> list[LibraryCall]:
    """The calls of `a().b().c()`, from the first that is in these packages."""
    links = [last]
    while earlier := library_call(links[0].receiver, *packages):
        links.insert(0, earlier)
    return links


class Locals:
    """Makes locals for one function."""

    def __init__(self, taken: Iterable[str], body: Block) -> None:
        self._taken = {*taken, *(node.name for node in walk(body) if isinstance(node, Local))}

    def fresh(self, stem: str, type_: Type) -> Local:
        choices = (stem if number == 1 else f"{stem}{number}" for number in count(1))
        name = next(choice for choice in choices if choice not in self._taken)
        self._taken.add(name)
        return Local(name, type=type_)

    def saved(self, value: Expression, statements: list[Statement]) -> Expression:
        """Something that has this value however often it is evaluated."""
        if isinstance(value, Local | Literal):
            return value
        variable = self.fresh("actual", value.type)
        statements.append(Declare(variable, value))
        return variable


def operation(name: str, *arguments: Expression, type_: Type = Simple.VOID) -> Operation:
    return Operation(name, arguments, type=type_)


def steps(statements: Iterable[Statement], value: Expression = NOTHING) -> Expression:
    return pivot.Sequence(tuple(statements), value, type=value.type)


def expecting(kind: Expression, body: Block, names: Locals) -> tuple[Using, Expression]:
    """A statement that fails unless the body raises, and then the error."""
    caught = Caught(kind.named, type=kind.type) if isinstance(kind, TypeLiteral) else kind
    outcome = names.fresh("raised", EXPECTATION)
    error = operation(
        "test.raised", outcome, type_=kind.named if isinstance(kind, TypeLiteral) else Builtin("error")
    )
    return Using(outcome, operation("test.raising", caught, type_=EXPECTATION), body), error


def run(function: Expression) -> Block:
    """Statements that do what calling a function without parameters does."""
    if isinstance(function, Lambda):
        match code(function.body):
            case (Return(Expression() as value),):
                return (Evaluate(value),)
        if not any(isinstance(node, Return) for node in walk(function.body)):
            return function.body
    return (Evaluate(Invoke(function, type=Simple.VOID)),)
