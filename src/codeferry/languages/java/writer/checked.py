"""Checked exceptions. Those of input and output are checked, as in Java's own library, and no others."""

from collections.abc import Collection, Iterator

from codeferry.languages.braces.code import braced
from codeferry.languages.java.writer.names import SUPPORT
from codeferry.languages.planning.layout import Layout
from codeferry.pivot.declarations import Function, FunctionKind
from codeferry.pivot.expressions import Call, Lambda, New, Operation
from codeferry.pivot.operations.errors import lineage
from codeferry.pivot.statements import Block, Handler, Throw, Try
from codeferry.pivot.traversal import Node, children, walk
from codeferry.pivot.types import Builtin, Type

IO = Builtin("error.io")
# What a handler for everything names. Beside checked exceptions, that has to be `Exception`.
EVERYTHING = (Builtin("error"), Builtin("error.exception"))


class Checked:
    """`operations` are those whose rows throw. `declaring` are the functions with a `throws` clause.

    Where Java allows no such clause, the exception goes on its way unseen by the compiler.
    """

    def __init__(self, layout: Layout, operations: Collection[str]) -> None:
        self._hierarchy, self._operations = layout.hierarchy, operations
        self.declaring: set[str] = set()
        functions = layout.program.functions.values()
        uses = [layout.references.uses(each) for each in functions]
        self.in_use = any(
            not each.operations.isdisjoint(operations) or any(map(self.is_checked, each.tested_types))
            for each in uses
        ) or any(self.is_checked(each.base) for each in layout.program.types.values())
        waiting = [each for each in functions if self._may_declare(each)] if self.in_use else []
        while found := [each for each in waiting if self.escapes(each.body or ())]:
            self.declaring |= {each.id for function in found for each in self._hierarchy.family(function)}
            waiting = [each for each in waiting if each.id not in self.declaring]

    def is_checked(self, kind: Type | None) -> bool:
        if declaration := self._hierarchy.declaration(kind):
            return self.is_checked(declaration.base)
        return isinstance(kind, Builtin) and IO.name in lineage(kind.name)

    def escapes(self, block: Block) -> bool:
        """Whether the compiler may find that a checked exception leaves a block."""
        return any(self._sources(block, surely=False))

    def guarded(self, block: Block, lines: list[str]) -> list[str]:
        """The lines of a block that stands where nothing can be declared."""
        if not self.escapes(block):
            return lines
        return [
            *braced("try", lines)[:-1],
            *braced("} catch (Exception escaped)", [f"throw {SUPPORT}.undeclared(escaped);"]),
        ]

    def needs_pretext(self, node: Try) -> bool:
        """Whether the compiler could refuse a handler, for an exception that it does not see thrown."""
        caught = {kind for each in node.handlers for kind in each.caught if self.is_checked(kind)}
        thrown = set(self._sources(node.body, surely=True)) if caught else set()
        return IO not in thrown and not caught <= thrown

    def _sources(self, tree: Block | Node, *, surely: bool) -> Iterator[Type]:
        for node in tree if isinstance(tree, tuple) else children(tree):
            match node:
                case Lambda():
                    continue
                case Try(_, handlers, finally_) if handlers and (surely or any(map(_takes_all, handlers))):
                    yield from self._sources(finally_, surely=surely)
                    yield from (kind for each in handlers for kind in self._sources(each.body, surely=surely))
                    continue
                case Throw(error) if self.is_checked(error.type) and not (surely and _is_caught_one(node)):
                    yield error.type
                case Call(name) | New(name) if name in self.declaring:
                    yield IO
                case Operation(name) if name in self._operations:
                    yield IO
            yield from self._sources(node, surely=surely)

    def _may_declare(self, function: Function) -> bool:
        family = self._hierarchy.family(function)
        is_ours = all(each.protocol in (None, "main") for each in family)
        return is_ours and function.kind is not FunctionKind.INITIALISER


def _takes_all(handler: Handler) -> bool:
    return any(each in (IO, *EVERYTHING) for each in handler.caught)


def _is_caught_one(node: Throw) -> bool:
    """The compiler follows where a caught exception came from, and may find that none did."""
    return not any(isinstance(each, New | Operation) for each in walk(node))
