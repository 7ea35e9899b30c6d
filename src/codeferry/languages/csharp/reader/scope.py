"""What is in reach while one function's body is read."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from codeferry.languages.csharp.reader.catalogue import Catalogue
from codeferry.languages.csharp.reader.facts import Node, Symbol
from codeferry.languages.csharp.reader.survey import referenced
from codeferry.languages.csharp.reader.variables import Variables
from codeferry.languages.reading.building import content
from codeferry.languages.reading.comments import without_markers
from codeferry.languages.reading.naming import unused
from codeferry.languages.reading.scopes import DeclaringScope
from codeferry.languages.reading.unreadable import UnreadableError, unsupported
from codeferry.pivot.expressions import (
    ArrayLiteral,
    Call,
    Expression,
    FieldAccess,
    Literal,
    Local,
    NewArray,
    This,
    Unsupported,
)
from codeferry.pivot.statements import Block, Comment, Declare, Statement
from codeferry.pivot.types import I32, Array, Type

Item = TypeVar("Item")

UNAWAITED = "a task that is not awaited at once"
COPY = "<copy>()"
# These give a value that nothing else holds.
_NEW_VALUES = frozenset(
    {"ObjectCreation", "DefaultValue", "With", "Conditional", "SwitchExpression", "Throw", "Binary", "Unary"}
)


@dataclass(frozen=True)
class Rules:
    """How to read each kind of operation. `effects` are for expressions whose value is dropped.

    `filled` gives a field its default value, from the type that it is declared with and the one that it has.
    """

    expressions: Mapping[str, Callable[[Scope, Node], Expression]]
    effects: Mapping[str, Callable[[Scope, Node], Block]]
    statements: Mapping[str, Callable[[Scope, Node], Block]]
    filled: Callable[[Scope, Expression, int, int], Expression]


@dataclass(eq=False)
class Exit:
    """A loop or a switch that is being read. A switch that became a chain of tests is left by its label.

    A loop that `is_made` for a `goto` is one that the source's `break` and `continue` know nothing of.
    """

    is_loop: bool = True
    is_native: bool = True
    is_made: bool = False
    label: str | None = None


class Scope(DeclaringScope):
    def __init__(self, rules: Rules, catalogue: Catalogue, member: Symbol, variables: Variables) -> None:
        super().__init__()
        self.rules = rules
        self.catalogue = catalogue
        self.member = member
        self.owner = catalogue.symbol(member.owner)
        while self.owner.kind not in ("Class", "Struct", "Interface", "Enum"):
            self.owner = catalogue.symbol(self.owner.owner)
        self.variables = variables
        self.receivers: list[Expression] = []  # of object initialisers
        self.tested: list[Expression] = []  # what stands before each `?.`
        self.caught: list[Local] = []
        self.exits: list[Exit] = []
        self.gotos: dict[int, Callable[[], Block]] = {}  # what stands for a jump to each label
        self.aliases: dict[int, Expression] = {}  # variables that only give a local another type
        self._locals: dict[int, Local] = {}
        self._cells: set[int] = set()
        self._in_use: list[str] = []
        self._taken = set(re.findall(r"\w+", member.source.text if member.source else ""))

    @property
    def this(self) -> This:
        return This(type=self.catalogue.type(self.owner.type))

    def type_of(self, node: Node) -> Type:
        return self.catalogue.type(node.type)

    def place(self, node: Node) -> Expression:
        """A struct as it is where it is stored, so that changing it changes the original."""
        try:
            if (rule := self.rules.expressions.get(node.kind)) is None:
                raise UnreadableError(f"the C# construct {node.kind}")
            return rule(self, node)
        except UnreadableError as error:
            return Unsupported(str(error), type=self.type_of(node))

    def value(self, node: Node) -> Expression:
        value = self.place(node)
        if isinstance(value, FieldAccess) and node.kind in ("FieldReference", "PropertyReference"):
            value = self.rules.filled(self, value, self.catalogue.symbol(referenced(node)).type, node.type)
        is_own_result = node.kind == "Invocation" and self.catalogue.symbol(node.number("TargetMethod")).ours
        return value if node.kind in _NEW_VALUES or is_own_result else self.copied(value, node.type)

    def copied(self, value: Expression, type_number: int) -> Expression:
        if not self.catalogue.needs_copying(type_number):
            return value
        return Call(f"{self.catalogue.class_of(type_number).id}.{COPY}", (), value, type=value.type)

    def effect(self, node: Node) -> Block:
        return self.rules.effects.get(node.kind, self.rules.effects[""])(self, node)

    def statement(self, node: Node | None) -> Block:
        if node is None:
            return ()
        statements = self.declaring(lambda: self._statement(node))
        return (
            *comments(node.above),
            *statements,
            *comments(node.below),
            *comments(node.beside, trailing=True),
        )

    @contextmanager
    def nested(self) -> Iterator[None]:
        """The names that are declared within are free again afterwards."""
        outside = len(self._in_use)
        try:
            yield
        finally:
            del self._in_use[outside:]

    def fresh(self, name: str, kind: Type) -> Local:
        return Local(self._claim(unused(name, (*self._taken, *self._in_use))), type=kind)

    def saved(self, value: Expression, steps: list[Statement], name: str = "value") -> Expression:
        """Something that has this value however often it is evaluated."""
        if isinstance(value, Local | Literal | This):
            return value
        steps.append(Declare(holder := self.fresh(name, value.type), value))
        return holder

    def bind(self, number: int, *, is_cell: bool) -> Local:
        """Gives a variable its name in the pivot, which is its own unless that would hide another."""
        variable = self.catalogue.symbol(number)
        name = re.sub(r"^\W+|h__|\W", "", variable.name) or "unused"
        kind = self.catalogue.held_type(variable.type)
        kind = Array(kind) if is_cell else kind
        self._cells = self._cells | {number} if is_cell else self._cells - {number}
        self._locals[number] = (
            self.fresh(name, kind) if name in self._in_use else Local(self._claim(name), type=kind)
        )
        return self._locals[number]

    def declared(self, number: int, value: Expression | None) -> Declare:
        if self.catalogue.symbol(number).passing and self.catalogue.symbol(number).kind == "Local":
            raise UnreadableError("a ref local")
        if self.catalogue.holds_task(self.catalogue.symbol(number).type):
            raise UnreadableError(UNAWAITED)
        local = self.bind(number, is_cell=number in self.variables.cells)
        if number not in self._cells:
            return Declare(local, value)
        empty = NewArray((Literal(1, type=I32),), type=local.type)
        return Declare(local, empty if value is None else ArrayLiteral((value,), type=local.type))

    def declare_ahead(self, number: int) -> Expression:
        """Declares, before the statement that is being read, a variable that an expression introduces."""
        self._declarations.append(self.declared(number, None))
        return self.variable(number)

    def ahead(self, name: str, kind: Type) -> Local:
        """A new variable, declared before the statement that is being read."""
        self._declarations.append(Declare(made := self.fresh(name, kind)))
        return made

    @property
    def changing(self) -> set[str]:
        """The names of the variables that are assigned after their declaration."""
        return {local.name for number, local in self._locals.items() if number in self.variables.written}

    def holder(self, number: int) -> Expression:
        """The variable itself, or its cell."""
        if number in self.aliases:
            return self.aliases[number]
        if number not in self._locals:
            raise UnreadableError(f"a use of {self.catalogue.symbol(number).name} before its declaration")
        return self._locals[number]

    def knows(self, number: int) -> bool:
        return number in self._locals

    def is_cell(self, number: int) -> bool:
        return number in self._cells

    def variable(self, number: int) -> Expression:
        return content(self.holder(number)) if self.is_cell(number) else self.holder(number)

    def _claim(self, name: str) -> str:
        self._in_use.append(name)
        return name

    def _statement(self, node: Node) -> Block:
        try:
            if (rule := self.rules.statements.get(node.kind)) is None:
                raise UnreadableError(f"the C# construct {node.kind}")
            return rule(self, node)
        except UnreadableError as error:
            return unsupported(str(error))


@contextmanager
def pushed(stack: list[Item], item: Item) -> Iterator[Item]:
    stack.append(item)
    try:
        yield item
    finally:
        stack.pop()


def comments(written: list[str], *, trailing: bool = False) -> Block:
    return tuple(Comment(text, trailing) for each in written if (text := without_markers(each)))
