"""Traces the expressions of one body back to the places that their values come from."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from codeferry.languages.cpp.writer.holding import places
from codeferry.languages.cpp.writer.holding.last_uses import last_uses
from codeferry.languages.cpp.writer.holding.places import Origin, Place, is_container, item, kind_name
from codeferry.languages.planning.captures import captured, changed
from codeferry.languages.planning.generics import plain
from codeferry.languages.planning.layout import Layout
from codeferry.pivot import expressions as e
from codeferry.pivot.declarations import Function
from codeferry.pivot.operations import traits
from codeferry.pivot.passes.building import code
from codeferry.pivot.statements import Block, Declare, Return
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import Nullable, Signature, Variable


def root_of(layout: Layout, function: Function) -> Function:
    """The method whose signature all that override it must have."""
    family = layout.hierarchy.family(function)
    ids = {each.id for each in family}
    return next((each for each in family if ids.isdisjoint(each.overrides)), family[0])


def parameter_place(layout: Layout, function: Function, position: int) -> Place:
    return Place("parameter", root_of(layout, function).id, str(position))


def result_place(layout: Layout, function: Function) -> Place:
    return Place("result", root_of(layout, function).id)


def lent_field(layout: Layout, function: Function) -> str | None:
    """The container that a getter gives a reference to."""
    match code(function.body or ()):
        case (Return(e.FieldAccess(field, e.This() | None, type=kind)),) if kind == function.result:
            stands_alone = len(layout.hierarchy.family(function)) == 1 and function.protocol is None
            return field if stands_alone and is_container(kind) else None
    return None


class Tracing:
    def __init__(self, layout: Layout, function: Function, body: Block) -> None:
        self._layout, self.function, self.body = layout, function, body
        self._parameters = {
            each.name: parameter_place(layout, function, position)
            for position, each in enumerate(function.parameters)
        }
        self.rebound = changed(body)

    def place(self, name: str) -> Place:
        return self._parameters.get(name) or Place("local", self.function.id, name)

    def guard(self, node: e.Operation) -> Place:
        return Place("guard", self.function.id, f"{node.name} {node.type}")

    def is_move(self, node: e.Expression) -> bool:
        return isinstance(node, e.Local) and node.name in self._movable and id(node) in self._last_uses

    def is_own(self, node: e.Expression) -> bool:
        """Whether it is a local that holds its value itself."""
        return isinstance(node, e.Local) and node.name in self._owners

    def is_steady(self, node: e.Expression) -> bool:
        return all(each.steady for each in self.origins(node) if each.place != places.MISSING)

    def origins(self, node: e.Expression) -> list[Origin]:
        found = list(self._origins(node))
        return [replace(each, not_null=True) for each in found] if node.facts.not_null else found

    def escapes(self, node: e.Lambda) -> bool:
        """Whether it may be called after the statement that makes it."""
        return id(node) not in self._passing_lambdas

    def _origins(self, node: e.Expression) -> Iterator[Origin]:
        match node:
            case e.Literal(None):
                yield Origin(places.NULL)
            case e.Local(name):
                yield Origin(self.place(name), moved=self.is_move(node), steady=True)
            case e.FieldAccess(field, target):
                yield self._inside(Place("field", field), target)
            case e.Index(array):
                yield self._inside(item(node.type), array)
            case e.Conditional(_, then, otherwise):
                yield from (
                    replace(each, steady=False) for part in (then, otherwise) for each in self.origins(part)
                )
            case e.Cast(value) if is_container(node.type) and not is_container(value.type):
                yield Origin(item(node.type))
                yield from (replace(each, steady=False) for each in self.origins(value))
            case e.Cast(value) | e.Convert(value, type=Nullable()):
                yield from self.origins(value)
            case e.Call(callee) if callee in self._layout.program.functions:
                yield from self._returned(node, self._layout.program.functions[callee])
            case e.Invoke():
                yield Origin(item(node.type), moved=True)
            case e.Operation():
                yield from self._given(node)
            case _:
                yield Origin(None, kind_name(node.type))

    def _inside(self, place: Place, holder: e.Expression | None) -> Origin:
        if holder is None or isinstance(holder, e.This):
            return Origin(place, steady=True)
        within = frozenset().union(*(each.path for each in self.origins(holder)))
        return Origin(place, within=within - {places.MISSING}, steady=self.is_steady(holder))

    def _returned(self, node: e.Call, callee: Function) -> Iterator[Origin]:
        if field := lent_field(self._layout, callee):
            yield self._inside(Place("field", field), node.receiver)
            return
        yield Origin(result_place(self._layout, callee), moved=True)
        if isinstance(plain(root_of(self._layout, callee).result), Variable) and is_container(node.type):
            yield Origin(item(node.type))

    def _given(self, node: e.Operation) -> Iterator[Origin]:
        if node.name in places.PASSING:
            passed = node.arguments[node.name == "matcher.append_tail"]
            yield from (replace(each, not_null=True) for each in self.origins(passed))
        elif node.name in places.VIEWS:
            within = self._inside(item(node.type), node.arguments[0]).within
            yield Origin(Place("view", self.function.id, node.name), "ordered_set", within, moved=True)
        elif node.name.endswith(places.GUARDING):
            yield Origin(self.guard(node), kind_name(node.type), moved=True)
        elif node.name in places.LENDING:
            yield self._inside(item(node.type), node.arguments[0])
        elif places.gives_item(node) and not node.name.startswith(("stream.collect", "object.", "error.")):
            yield Origin(item(node.type), moved=node.name in places.TAKING)
        else:
            yield Origin(None, kind_name(node.type))
        if node.name in ("map.get_or", "optional.or_else"):
            yield from (each for each in self.origins(node.arguments[-1]) if each.place == places.NULL)
        if places.may_miss(node):
            yield Origin(places.MISSING)

    @cached_property
    def _last_uses(self) -> set[int]:
        return last_uses(self.body)

    @cached_property
    def _owners(self) -> set[str]:
        """Any other local may turn out to be a reference."""
        owners, others = set[str](), set[str]()
        for node in (each for each in walk(self.body) if isinstance(each, Declare)):
            name, source = node.variable.name, node.value
            takes_over = (
                isinstance(source, e.Local) and source.name in owners and id(source) in self._last_uses
            )
            may_refer = name not in self.rebound and self._may_be_steady(source) and not takes_over
            (others if may_refer else owners).add(name)
        return owners - others

    @cached_property
    def _movable(self) -> set[str]:
        """Nothing refers into these."""
        lent: set[str] = set()
        for node in walk(self.body):
            match node:
                case Declare(e.Local(name, type=kind), e.Expression() as value) if name not in self._owners:
                    lent |= {
                        each.name for each in walk(value) if isinstance(each, e.Local) and is_container(kind)
                    }
                case e.Lambda():
                    lent |= {each.name for each in captured(node)}
        return self._owners - lent

    @cached_property
    def _passing_lambdas(self) -> set[int]:
        def within(node: e.Expression) -> Iterator[int]:
            if isinstance(node, e.Lambda):
                yield id(node)
            elif isinstance(node, e.Operation) and places.is_deferred(node.type):
                yield from (each for part in node.arguments for each in within(part))

        found: set[int] = set()
        for node in walk(self.body):
            if isinstance(node, e.Operation) and not places.is_deferred(node.type):
                pairs = zip(node.arguments, traits(node.name).signature.parameters, strict=False)
                used_up = (
                    each for each, kind in pairs if isinstance(kind, Signature) or places.is_deferred(kind)
                )
                found.update(each for part in used_up for each in within(part) if ".ordered" not in node.name)
        return found

    def _may_be_steady(self, node: e.Expression | None) -> bool:
        match node:
            case e.Operation(name, (first, *_)) if name in places.PASSING:
                return self._may_be_steady(first)
            case e.Operation(name):
                return name in places.LENDING
            case e.Cast(value):
                return self._may_be_steady(value)
            case e.Call(callee) if callee in self._layout.program.functions:
                return lent_field(self._layout, self._layout.program.functions[callee]) is not None
        return isinstance(node, e.Local | e.FieldAccess | e.Index)
