"""What holds of a field or of a function's result wherever it is used."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, reduce
from operator import or_

from codeferry.pivot.declarations import Field, Visibility
from codeferry.pivot.expressions import Assign, Expression, FieldAccess
from codeferry.pivot.passes.proofs.accumulators import reach
from codeferry.pivot.passes.proofs.intervals import exactly, limits
from codeferry.pivot.passes.proofs.knowledge import NOT_NULL, Value
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Return
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import Int

_HIDDEN = (Visibility.PRIVATE, Visibility.INTERNAL)


class Uses:
    """An index of the whole program."""

    def __init__(self, program: Program) -> None:
        self.program = program

    @cached_property
    def stores(self) -> dict[str, list[Assign]]:
        stores = defaultdict(list)
        for function in self.program.functions.values():
            for node in walk(function.body or ()):
                if isinstance(node, Assign) and isinstance(node.target, FieldAccess):
                    stores[node.target.field].append(node)
        return dict(stores)

    @cached_property
    def initialised(self) -> frozenset[str | None]:
        return frozenset(function.initialises for function in self.program.functions.values())

    @cached_property
    def overridden(self) -> frozenset[str]:
        return frozenset(base for function in self.program.functions.values() for base in function.overrides)


class Summaries:
    """`evaluate` gives an expression's value out of any context. Without it, only constants are known."""

    def __init__(self, uses: Uses, evaluate: Callable[[Expression], Value] | None = None) -> None:
        self._uses = uses
        self._evaluate = evaluate
        self._known: dict[str, Value] = {}

    def field(self, field_id: str) -> Value:
        if field_id not in self._known:
            field = self._uses.program.fields.get(field_id)
            self._known[field_id] = self._of_field(field) if field else Value()
        return self._known[field_id]

    def result(self, function_id: str) -> Value:
        if function_id not in self._known:
            self._known[function_id] = self._of_result(function_id)
        return self._known[function_id]

    def _of_field(self, field: Field) -> Value:
        evaluate = self._evaluate
        stores = self._uses.stores.get(field.id, [])
        if field.enum_member:
            return Value(marks=frozenset({NOT_NULL}))
        if evaluate is None or not (field.final or field.visibility in _HIDDEN):
            return Value()
        if field.constant is not None:
            return _out_of_context(evaluate(field.constant))
        always_set = field.final or field.id in self._uses.initialised
        if always_set and stores and (field.final or not isinstance(field.type, Int)):
            return _out_of_context(reduce(or_, (evaluate(store.value) for store in stores)))
        if isinstance(field.type, Int):
            known = reach(exactly(0), stores, lambda value: evaluate(value).range)
            if known <= limits(field.type) and known != limits(field.type):
                return Value(known)
        return Value()

    def _of_result(self, function_id: str) -> Value:
        function = self._uses.program.functions.get(function_id)
        if self._evaluate is None or function is None or function_id in self._uses.overridden:
            return Value()
        results = [
            node.value for node in walk(function.body or ()) if isinstance(node, Return) and node.value
        ]
        return _out_of_context(reduce(or_, map(self._evaluate, results))) if results else Value()


def _out_of_context(value: Value) -> Value:
    return Value(
        value.range, marks=value.marks & {NOT_NULL}, length=value.length and Value(value.length.range)
    )
