"""Which parameters, results and fields a program expects to be null at times.

This is evidence and no proof: null is stored there, or the code tests for it.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import TypeAlias

import networkx as nx

from codeferry.pivot.declarations import Declaration, Function, FunctionKind, Parameter
from codeferry.pivot.expressions import (
    ArrayLiteral,
    Assign,
    Call,
    Cast,
    Compare,
    Conditional,
    Expression,
    FieldAccess,
    Index,
    IsInstance,
    Lambda,
    Literal,
    Local,
    New,
    NewArray,
    Operation,
    Sequence,
    This,
)
from codeferry.pivot.operations import traits
from codeferry.pivot.passes.building import code
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Block, Declare, ForEach, If, Return, Throw
from codeferry.pivot.traversal import Node, children, walk
from codeferry.pivot.types import Array, Char, Float, Int, Simple, Text

# A field or a function's result by its id, or a local by its function's id and its name.
Place: TypeAlias = str | tuple[str, str]
_NULL: Place = "null"
_SUSPECT: Place = "null on faint evidence"
_EXAMINED: Place = "a test that null passes through"
_ELEMENTS: Place = "an element of an array of texts"
# Operations that give null only if null was put in.
_GIVE_BACK = (
    *("list.", "stack.", "iterator.", "entry.", "collection.", "optional.or_else", "type.cast", "value."),
    *("deque.first", "deque.last", "deque.remove", "map.get_or", "map.compute_if_absent", "map.merge"),
)


class Nullability:
    def __init__(self, program: Program) -> None:
        self._program = program

    def parameter(self, function: str, position: int) -> bool:
        return _argument(function, position) in self._nullable

    def result(self, function: str) -> bool:
        return function in self._nullable

    def field(self, field: str) -> bool:
        return field in self._nullable

    def may_be_null(self, function: Function, expression: Expression) -> bool:
        """On fainter evidence too, such as a parameter that is passed on to code that tests it."""
        return any(source in self._suspect for source in _sources(expression, function.id, frozenset()))

    @cached_property
    def _graph(self) -> "nx.DiGraph[Place]":
        graph: nx.DiGraph[Place] = nx.DiGraph()
        graph.add_edges_from(flow for each in self._program.functions.values() for flow in _flows(each))
        graph.add_edges_from((_NULL, field) for field in self._unset_fields())
        graph.add_edge(_SUSPECT, _NULL)
        return graph

    @cached_property
    def _nullable(self) -> set[Place]:
        return {_NULL, *nx.descendants(self._graph, _NULL)}

    @cached_property
    def _suspect(self) -> set[Place]:
        graph = self._graph.copy()
        for function in self._program.functions.values():
            graph.add_edges_from((place, _EXAMINED) for place in _examined(function))
        graph.add_node(_EXAMINED)
        passing = nx.subgraph_view(
            graph, filter_edge=lambda source, sink: isinstance(source, tuple) or sink == _EXAMINED
        )
        suspects = [*nx.ancestors(passing, _EXAMINED), *self._given_by_rows()]
        graph.add_edges_from((_SUSPECT, place) for place in suspects)
        return set(nx.descendants(graph, _SUSPECT))

    def _given_by_rows(self) -> Iterator[Place]:
        for test in (test for suite in self._program.suites for test in suite.tests if test.rows):
            parameters = self._program.functions[test.function].parameters
            yield from (_argument(test.function, position) for position in range(len(parameters)))

    def _unset_fields(self) -> Iterator[Place]:
        initialised = {function.initialises for function in self._program.functions.values()}
        for field in self._program.fields.values():
            is_value = isinstance(field.type, Int | Float | Char) or field.type is Simple.BOOL
            if _is_marked(field) or not (
                is_value or field.final or field.id in initialised or self._is_set(field)
            ):
                yield field.id

    def _is_set(self, field: Declaration) -> bool:
        """Whether every constructor sets a field, or hands over to one that does."""
        members = self._program.types[field.owner].members if field.owner in self._program.types else ()
        constructors = {
            m.id: m for m in members if isinstance(m, Function) and m.kind is FunctionKind.CONSTRUCTOR
        }

        def sets(node: Node) -> bool:
            match node:
                case Assign(FieldAccess(target)):
                    return target == field.id
                case Call(callee, receiver=This(), exact=True):
                    return callee in constructors
            return False

        return bool(constructors) and all(
            any(map(sets, walk(each.body or ()))) for each in constructors.values()
        )


def _argument(function: str, position: int) -> Place:
    return function, str(position)


def _is_marked(declaration: Declaration | Parameter) -> bool:
    return any(each.name.endswith(("Nullable", "CheckForNull")) for each in declaration.annotations)


def _flows(function: Function) -> Iterator[tuple[Place, Place]]:
    body = function.body or ()
    tested, rejected = _tested(body), frozenset(_rejected(body))
    for position, parameter in enumerate(function.parameters):
        argument = _argument(function.id, position)
        if parameter.name not in rejected:
            yield argument, (function.id, parameter.name)
            if _is_marked(parameter) or parameter.name in tested:
                yield _NULL, argument
        for base in function.overrides:
            yield _argument(base, position), argument
    yield from ((function.id, base) for base in function.overrides)
    if _is_marked(function):
        yield _NULL, function.id
    for statement in body:
        yield from _flows_in(statement, function.id, frozenset(), returns=True)


def _flows_in(
    node: Node, function: str, checked: frozenset[str], *, returns: bool
) -> Iterator[tuple[Place, Place]]:
    sinks: list[tuple[Expression, Place]] = []
    match node:
        case Declare(Local(name), Expression() as value) | Assign(Local(name), value):
            sinks.append((value, (function, name)))
        case Assign(FieldAccess(field), value):
            sinks.append((value, field))
        case Return(Expression() as value) if returns:
            sinks.append((value, function))
        case Call(callee, arguments) | New(callee, arguments):
            sinks += [(value, _argument(callee, position)) for position, value in enumerate(arguments)]
        case ForEach(Local(name), Expression(type=Array(Text()))):
            yield _ELEMENTS, (function, name)
        case NewArray(type=Array(Text() | Array(Text()))):
            yield _SUSPECT, _ELEMENTS
        case Assign(Index(type=Text()), Literal(None)) | ArrayLiteral(type=Array(Text())) if _holds_null(
            node
        ):
            yield _SUSPECT, _ELEMENTS
        case If(condition) | Conditional(condition):
            checked = checked | _tested(condition)
    for value, sink in sinks:
        yield from ((source, sink) for source in _sources(value, function, checked))
    for child in children(node):
        yield from _flows_in(child, function, checked, returns=returns and not isinstance(node, Lambda))


def _sources(value: Expression, function: str, checked: frozenset[str]) -> Iterator[Place]:
    """The places whose null would be this value. `checked` locals have been tested on the way here."""
    match value:
        case Literal(None):
            yield _NULL
        case Local(name) if name not in checked:
            yield function, name
        case Index(type=Text()):
            yield _ELEMENTS
        case FieldAccess(place) | Call(place):
            yield place
        case Operation(name) if traits(name).may_be_null and not name.startswith(_GIVE_BACK):
            yield _NULL
        case Cast(inner) | Assign(value=inner) | Sequence(value=inner):
            yield from _sources(inner, function, checked)
        case Conditional(condition, then, otherwise):
            checked = checked | _tested(condition)
            yield from _sources(then, function, checked)
            yield from _sources(otherwise, function, checked)


def _tested(tree: Node | Block) -> frozenset[str]:
    tested = set()
    for node in walk(tree):
        match node:
            case Compare(_, Local(name), Literal(None)) | Compare(_, Literal(None), Local(name)):
                tested.add(name)
    return frozenset(tested)


def _examined(function: Function) -> Iterator[Place]:
    """The parameters and fields that a function treats in a way that is safe for null."""
    places: dict[Expression, Place] = {
        Local(each.name, type=each.type): _argument(function.id, position)
        for position, each in enumerate(function.parameters)
    }
    for node in walk(function.body or ()):
        match node:
            case Compare(_, value, Literal(None)) | Compare(_, Literal(None), value) | IsInstance(value):
                values: tuple[Expression, ...] = (value,)
            case Operation(name, values) if name.startswith(
                ("value.require", "object.require", "value.equals")
            ):
                pass
            case _:
                continue
        yield from (places[each] for each in values if each in places)
        yield from (
            each.field for each in values if isinstance(each, FieldAccess) and isinstance(node, Compare)
        )


def _holds_null(node: Node) -> bool:
    return any(isinstance(child, Literal) and child.value is None for child in children(node))


def _rejected(body: Block) -> Iterator[str]:
    """The locals that are tested for null only to raise."""
    for statement in body:
        match statement:
            case If(condition, then, ()) if any(isinstance(each, Throw) for each in code(then)[:1]):
                yield from _tested(condition)
