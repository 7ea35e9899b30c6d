"""Comprehensions, and the functions that consume one as it goes."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from codeferry.languages.python.reader.bodies import containers, names, subscripts
from codeferry.languages.python.reader.bodies.conditions import condition, truth
from codeferry.languages.python.reader.bodies.conversions import as_kind, boolean, constant, negation, stored
from codeferry.languages.python.reader.bodies.frames import Callee, Frame, UntranslatableError, Value
from codeferry.languages.python.reader.bodies.iteration import Item, Loops, packed
from codeferry.languages.python.reader.bodies.placement import first_value
from codeferry.languages.python.reader.bodies.targets import assign, store
from codeferry.languages.python.reader.inference.cells import Cell, Kind
from codeferry.pivot.expressions import Expression, Local
from codeferry.pivot.statements import Break, Declare, If, Labelled, Throw


@dataclass(frozen=True)
class Comprehensions:
    frame: Frame
    callee: Callable[[ast.expr], Callee]

    def each(self, node: ast.expr, consume: Callable[[Value], object]) -> None:
        """Emits a loop over any iterable."""
        frame = self.frame
        if isinstance(node, ast.GeneratorExp | ast.ListComp | ast.SetComp):
            self._loops(node.generators, lambda: consume(frame.value(node.elt)))
        else:
            Loops(frame, self.callee).over(node, lambda item: consume(packed(frame, item)))

    def collected(self, node: ast.expr, kind: Kind = Kind.LIST) -> Value:
        frame = self.frame
        if kind is Kind.LIST and isinstance(node, ast.ListComp) and (table := self._table(node)):
            return table
        return containers.gathered(
            frame, kind, lambda made: self.each(node, lambda item: containers.add(frame, made, item))
        )

    def spliced(self, nodes: Sequence[ast.expr], kind: Kind) -> Value:
        """A display with starred items."""

        def fill(made: Value) -> None:
            for node in nodes:
                if isinstance(node, ast.Starred):
                    self.each(node.value, lambda item: containers.add(self.frame, made, item))
                else:
                    containers.add(self.frame, made, self.frame.value(node))

        return containers.gathered(self.frame, kind, fill)

    def mapping(self, node: ast.DictComp) -> Value:
        frame = self.frame

        def fill(made: Value) -> None:
            self._loops(
                node.generators,
                lambda: containers.put(frame, made, frame.value(node.key), frame.value(node.value)),
            )

        return containers.gathered(frame, Kind.MAP, fill)

    def quantified(self, node: ast.expr, *, every: bool) -> Value:
        """`all` and `any`, which stop as soon as they know."""
        frame = self.frame

        def search() -> Value:
            answer, label = (
                frame.temporary("every" if every else "some", constant(every)),
                frame.claim("search"),
            )

            def test(item: Value) -> None:
                decides = negation(truth(frame, item)) if every else truth(frame, item)
                frame.emit(
                    If(
                        decides,
                        (*frame.collect(lambda: store(frame, answer, constant(not every))), Break(label)),
                    )
                )

            frame.emit(Labelled(label, frame.collect(lambda: self.each(node, test))))
            return boolean(answer.code)

        return frame.sequence(search)

    def first(self, node: ast.expr, default: Value | None) -> Value:
        """`next` of something that is made on the spot."""
        frame = self.frame

        def search() -> Value:
            cell, label = frame.cell("first"), frame.claim("search")
            start = default if default and not default.is_pending else None
            local = Local(frame.claim("found"), type=cell.type)
            frame.emit(Declare(local, stored(frame, start, cell) if start else first_value(cell.type)))
            found = Value(local, cell)

            def take(item: Value) -> None:
                store(frame, found, item)
                frame.emit(Break(label))

            def whole() -> None:
                self.each(node, take)
                if default is None:
                    frame.emit(Throw(frame.library("builtins.exhausted").code))

            frame.emit(Labelled(label, frame.collect(whole)))
            return frame.pending(cell=cell) if cell.is_pending else found

        return frame.sequence(search)

    def summed(self, node: ast.expr, add: Callable[[Value, Value], Value]) -> Value:
        frame = self.frame

        def total() -> Value:
            cell = frame.cell("total", lambda: Cell(wide=True))
            zero = as_kind(frame, constant(0), Kind.BIG if frame.outgrows else Kind.I32)
            running = frame.temporary("total", Value(stored(frame, zero, cell), cell))
            self.each(node, lambda item: store(frame, running, add(running, item)))
            return running

        return frame.sequence(total)

    def _loops(self, generators: Sequence[ast.comprehension], innermost: Callable[[], object]) -> None:
        frame, (first, *rest) = self.frame, generators
        if first.is_async:
            raise UntranslatableError("an asynchronous comprehension")

        def guarded(tests: Sequence[ast.expr]) -> None:
            if tests:
                test: Expression = condition(frame, tests[0])
                frame.emit(If(test, frame.collect(lambda: guarded(tests[1:]))))
            elif rest:
                self._loops(rest, innermost)
            else:
                innermost()

        def body(item: Item) -> None:
            assign(frame, first.target, item, scoped=True)
            guarded(first.ifs)

        with frame.scope():
            Loops(frame, self.callee, first.target).over(first.iter, body)

    def _table(self, node: ast.ListComp) -> Value | None:
        """One item for each index of a range, as an array if it can be one."""
        frame, (first, *rest) = self.frame, node.generators
        match first.iter:
            case ast.Call(function, [size]) if names.external(frame, function) == "range" and not (
                rest or first.ifs
            ):
                cell = containers.table(frame)
            case _:
                return None
        if not cell.is_array:
            return self._into(node, cell)

        def fill() -> Value:
            length = subscripts.position(frame, size)
            length.cell.hint(Kind.I64)
            made = (
                frame.pending(cell=cell) if length.is_pending else containers.new_array(frame, cell, length)
            )
            if isinstance(node.elt, ast.Constant) and not length.is_pending:
                item = Value(stored(frame, frame.value(node.elt), cell.structure.item), cell.structure.item)
                if containers.is_default(item) and not item.cell.is_pending:
                    return made
            made = frame.temporary("table", made)

            def put(index: Item) -> None:
                assign(frame, first.target, index, scoped=True)
                subscripts.put(frame, made, packed(frame, index), frame.value(node.elt))

            Loops(frame, self.callee, first.target).count(
                frame.cell("index"), constant(0), subscripts.length(made), constant(1), put
            )
            return made

        return frame.sequence(fill)

    def _into(self, node: ast.ListComp, cell: Cell) -> Value:
        def fill() -> Value:
            made = self.frame.temporary("items", containers.empty(cell))
            self.each(node, lambda item: containers.add(self.frame, made, item))
            return made

        return self.frame.sequence(fill)
