"""What is in reach while one function's body is read."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from tree_sitter import Node

from codeferry.languages.java.reader.catalogue import Capture
from codeferry.languages.java.reader.comments import content, is_trailing
from codeferry.languages.java.reader.conversions import convert, literal
from codeferry.languages.java.reader.facts import NONE, Place, VariableFact
from codeferry.languages.java.reader.source_file import SourceFile
from codeferry.languages.java.reader.syntax import parts
from codeferry.languages.reading.naming import unused
from codeferry.languages.reading.scopes import DeclaringScope
from codeferry.languages.reading.unreadable import UnreadableError, unsupported
from codeferry.pivot.expressions import Expression, FieldAccess, Local, This, Unsupported
from codeferry.pivot.statements import Block, Comment, Declare
from codeferry.pivot.types import Simple, Type


@dataclass(frozen=True)
class Rules:
    """How to read each type of node. Passing them in lets the rules for each part live in their own file."""

    expressions: Mapping[str, Callable[[Scope, Node], Expression]]
    statements: Mapping[str, Callable[[Scope, Node], Block]]


@dataclass
class Jump:
    """A loop or a switch that is being read. `deliver` is what a `yield` does with its value."""

    label: str | None = None
    deliver: Callable[[Expression], Block] | None = None


class Scope(DeclaringScope):
    def __init__(
        self, rules: Rules, file: SourceFile, owner: int, place: Place, *, in_constructor: bool = False
    ) -> None:
        super().__init__()
        self.file = file
        self.catalogue = file.catalogue
        self.owner = owner
        self.result: Type = Simple.VOID
        self.jumps: list[Jump] = []
        self.aliases: dict[int, Expression] = {}
        self._rules = rules
        self._place = place
        self._in_constructor = in_constructor
        self._commented_to = place.at

    def value(self, node: Node, target: Type | None = None) -> Expression:
        try:
            if (rule := self._rules.expressions.get(node.type)) is None:
                raise UnreadableError(f"the expression {node.type}")
            value = rule(self, node)
        except UnreadableError as error:
            return Unsupported(str(error), type=target or self._known_type(node))
        return value if target is None else convert(value, target)

    def type_of(self, node: Node) -> Type:
        return self.catalogue.type(self.file.fact(node).type)

    def statement(self, node: Node) -> Block:
        """With the comments before it, and those within it that no inner statement took."""
        before = self.comments_before(node.start_byte)
        statements = self.declaring(lambda: self._statement(node))
        within = (Comment(comment.text) for comment in self.comments_before(node.end_byte))
        return (*before, *within, *statements)

    def statements(self, nodes: list[Node]) -> Block:
        return tuple(statement for node in nodes for statement in self.statement(node))

    def block(self, node: Node) -> Block:
        return (*self.statements(parts(node)), *self.comments_before(node.end_byte))

    def comments_before(self, offset: int) -> tuple[Comment, ...]:
        found = self.file.comments_between(self._commented_to, offset)
        self.skip_comments(offset)
        return tuple(Comment(text, is_trailing(each)) for each in found if (text := content(each)))

    def skip_comments(self, offset: int) -> None:
        self._commented_to = max(self._commented_to, offset)

    def declare(self, variable: Local) -> None:
        """Declares a variable just before the statement that is being read."""
        self._declarations.append(Declare(variable))

    @contextmanager
    def inside(self, jump: Jump) -> Iterator[Jump]:
        self.jumps.append(jump)
        try:
            yield jump
        finally:
            self.jumps.pop()

    @contextmanager
    def returning(self, result: Type) -> Iterator[None]:
        around, self.result = self.result, result
        try:
            yield
        finally:
            self.result = around

    def fresh(self, name: str) -> str:
        """A name that the function uses nowhere else."""
        self._words.add(name := unused(name, self._words))
        return name

    def release(self, names: Iterable[str]) -> None:
        """Lets fresh names be used again, once their scope has ended."""
        self._words.difference_update(names)

    def declared(self, name: Node) -> Local:
        """The variable that is declared under this name."""
        variable = self.catalogue.symbol(self.file.fact(name).symbol, VariableFact)
        return Local(variable.name, type=self.catalogue.type(variable.type))

    def variable(self, number: int) -> Expression:
        """A local variable, which may be one that a hoisted class has captured."""
        variable = self.catalogue.symbol(number, VariableFact)
        kind = self.catalogue.type(variable.type)
        if variable.owner == self.owner:
            return self.aliases.get(number) or Local(variable.name, type=kind)
        if variable.constant is not None:
            return literal(variable.constant, kind)
        return self._captured(number)

    def instance(self, class_number: int = NONE) -> Expression:
        """This object, or the instance of an enclosing class that it belongs to."""
        if class_number in (NONE, self.owner):
            return This(type=self.catalogue.self_type(self.owner))
        return self._captured(class_number)

    def _captured(self, symbol: int) -> Expression:
        holder, owner = self.instance(), self.owner
        while True:
            captures = self.catalogue.captures(owner)
            if found := next((each for each in captures.all if each.symbol == symbol), None):
                return self._load(found, holder)
            if not captures.outer:
                raise UnreadableError("a use of something outside the class")
            holder, owner = self._load(captures.outer[0], holder), captures.outer[0].symbol

    def _load(self, capture: Capture, holder: Expression) -> Expression:
        # A constructor may need what is captured before the fields are set.
        if self._in_constructor and isinstance(holder, This):
            return Local(capture.name, type=capture.type)
        return FieldAccess(capture.id, holder, type=capture.type)

    def _statement(self, node: Node) -> Block:
        try:
            if (rule := self._rules.statements.get(node.type)) is None:
                raise UnreadableError(f"the statement {node.type}")
            return rule(self, node)
        except UnreadableError as error:
            return unsupported(str(error))

    def _known_type(self, node: Node) -> Type:
        fact = self.file.find(node.start_byte, node.end_byte)
        return self.catalogue.type(fact.type if fact else NONE)

    @cached_property
    def _words(self) -> set[str]:
        captured = (capture.name for capture in self.catalogue.captures(self.owner).all)
        return {*re.findall(r"[\w$]+", self.file.text(self._place)), *captured}
