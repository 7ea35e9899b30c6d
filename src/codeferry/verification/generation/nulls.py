"""Which parameters the original is prepared to receive as null."""

from collections.abc import Iterator
from functools import cached_property

from codeferry.pivot.expressions import (
    Assign,
    Call,
    Cast,
    Compare,
    Convert,
    Expression,
    FieldAccess,
    IsInstance,
    Literal,
    Local,
    New,
    Operation,
)
from codeferry.pivot.traversal import Node
from codeferry.verification.survey import Survey

_NULL_SAFE = ("object.require", "value.equals")


class Nulls:
    """A parameter may be null if it is tested for it: here, in a callee, or in the field that keeps it."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._known: dict[tuple[str, int], bool] = {}

    def handled(self, function: str, position: int) -> bool:
        if (function, position) not in self._known:
            self._known[function, position] = False  # the answer along a cycle
            self._known[function, position] = self._find(function, position)
        return self._known[function, position]

    def _find(self, function: str, position: int) -> bool:
        declaration = self._survey.functions.get(function)
        if declaration is None or position >= len(declaration.parameters):
            return False
        if declaration.protocol == "equals":
            return True
        name = declaration.parameters[position].name

        def is_parameter(expression: Expression) -> bool:
            inner = _unwrapped(expression)
            return isinstance(inner, Local) and inner.name == name

        for node in self._survey.body(function).nodes:
            match node:
                case Assign(FieldAccess(field), value) if (
                    is_parameter(value) and field in self._tested_fields
                ):
                    return True
                case Call(callee, arguments) | New(callee, arguments):
                    if any(
                        is_parameter(each) and self.handled(callee, at) for at, each in enumerate(arguments)
                    ):
                        return True
            if any(map(is_parameter, _tested_by(node))):
                return True
        return False

    @cached_property
    def _tested_fields(self) -> set[str]:
        nodes = (node for function in self._survey.functions for node in self._survey.body(function).nodes)
        tested = (each for node in nodes if isinstance(node, Compare) for each in _tested_by(node))
        return {each.field for each in map(_unwrapped, tested) if isinstance(each, FieldAccess)}


def _tested_by(node: Node) -> Iterator[Expression]:
    match node:
        case Compare(_, tested, Literal(None)) | Compare(_, Literal(None), tested) | IsInstance(tested):
            yield tested
        case Operation(name, arguments) if name in _NULL_SAFE:
            yield from arguments


def _unwrapped(expression: Expression) -> Expression:
    return _unwrapped(expression.value) if isinstance(expression, Cast | Convert) else expression
