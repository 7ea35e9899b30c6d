"""Everything that is decided about a program before any of it is written in C#."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from codeferry.config.settings import Settings
from codeferry.languages.csharp.writer.access import Access
from codeferry.languages.csharp.writer.erasure import Erasure
from codeferry.languages.csharp.writer.initialisers import Initialisers
from codeferry.languages.csharp.writer.library import Library
from codeferry.languages.csharp.writer.member_names import MemberNames
from codeferry.languages.csharp.writer.names import Names
from codeferry.languages.csharp.writer.representation import Representation
from codeferry.languages.csharp.writer.shapes import Shapes
from codeferry.languages.csharp.writer.suites import with_suite_steps
from codeferry.languages.csharp.writer.types import Types
from codeferry.languages.planning.error_kinds import is_fatal
from codeferry.languages.planning.finally_jumps import without_finally_jumps
from codeferry.languages.planning.generics import parts_of, plain
from codeferry.languages.planning.hierarchy import methods
from codeferry.languages.planning.layout import Layout
from codeferry.pivot.declarations import (
    Declaration,
    Field,
    Function,
    FunctionKind,
    TypeDeclaration,
    TypeKind,
    Visibility,
)
from codeferry.pivot.expressions import Operation
from codeferry.pivot.passes.abilities import Abilities
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Assert, Block
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import Builtin, Declared, Type

_DOUBLING = ("mock.new", "mock.spy")


class Plan(Layout):
    abilities = (
        Abilities(
            text_unit="utf16",
            loop_steps=True,
            do_while=True,
            assigns_in_expressions=True,
            captures_values=True,
        ),
        Abilities(text_unit="utf16", assigns_locals_in_expressions=True, captures_values=True),
    )
    names: Names

    def __init__(self, program: Program, settings: Settings) -> None:
        super().__init__(with_suite_steps(program), settings)
        program = self.program
        self._types: dict[str | None, Types] = {}
        self._parents: dict[str, list[Type]] = {}
        self.library = Library(settings)
        self.erasure = Erasure(program)
        self.representation = Representation(program, self.hierarchy)
        generic = {each.id for each in program.types.values() if self.erasure.parameters(each)}
        self.names = Names(program, self.hierarchy, generic, self.library.namespace_of)
        self.initialisers = Initialisers(self)
        self.shapes = Shapes(self)
        self.access = Access(self)
        named = MemberNames(self)
        self.properties, self.overloading = named.properties, named.overloading

    def bodies(self, function: Function) -> Iterator[Block]:
        return super().bodies(replace(function, body=without_finally_jumps(function)))

    def types_in(self, place: Declaration | None) -> Types:
        name = place.id if place else None
        if name not in self._types:
            self._types[name] = Types(self, place)
        return self._types[name]

    def declared_by(self, function: Function) -> Field | None:
        """The field beside which an initialiser stands, unless it is a method."""
        return (
            None
            if function.id in self.initialisers.deferred
            else self.program.fields.get(function.initialises or "")
        )

    def is_a_type(self, declaration: TypeDeclaration) -> bool:
        """Whether any value has it for its type, or xUnit makes one."""
        return declaration.id in self._value_types

    def is_in_companion(self, member: Declaration) -> bool:
        return member.static and member.owner in self.names.generic

    def is_interface(self, name: str | None) -> bool:
        return self.program.types[name or ""].kind is TypeKind.INTERFACE

    def parents(self, declaration: TypeDeclaration) -> list[Type]:
        """Its base and interfaces as C# holds them, with those that its methods imply."""
        if declaration.id not in self._parents:
            types = self.types_in(declaration)
            self._parents[declaration.id] = list(self._stated(declaration))
            implied = [
                each
                for each in self._implied(declaration)
                if not types.seen_as(types.own(declaration), each.name)
            ]
            self._parents[declaration.id] += implied
        return self._parents[declaration.id]

    def left_abstract(self, declaration: TypeDeclaration) -> list[Function]:
        """The methods of interfaces that an abstract class must restate, since it does not implement them."""
        if not declaration.abstract or declaration.kind is TypeKind.INTERFACE:
            return []
        lineage = self.hierarchy.lineage(declaration.id)
        bases = [each for each in lineage[1:] if each.kind is not TypeKind.INTERFACE]
        settled = {each.id for base in bases for each in self.hierarchy.lineage(base.id)} | {declaration.id}
        owners = {each.id for each in lineage}
        return [
            method
            for interface in lineage
            if interface.id not in settled
            for method in methods(interface)
            if not self.shapes.overridden(method) and method.protocol not in ("equals", "hash", "text")
            if not any(
                each.owner in settled or (each.owner in owners and each.body is not None)
                for each in self.hierarchy.family(method)
            )
        ]

    def closes_stream(self, function: Function) -> bool:
        """Whether it closes a stream of the library's, which has a virtual method for that."""
        bases = (each.base for each in self.hierarchy.lineage(function.owner or ""))
        streams = ("writer", "reader", "input")
        types = self.types_in(function)
        is_stream = any(
            each and any(types.seen_as(types.held(each), name) for name in streams) for each in bases
        )
        return is_stream and function.protocol == "close"

    def called_by_invoking(self, kind: Declared) -> Function | None:
        marked = (each for each in self._instance_methods(kind) if each.protocol == "call")
        return next(marked, None) or self.left_to_a_lambda(kind)

    def left_to_a_lambda(self, kind: Declared) -> Function | None:
        abstract = (each for each in self._instance_methods(kind) if each.body is None)
        return next((each for each in abstract if each.protocol != "equals"), None)

    @cached_property
    def implemented_by_lambdas(self) -> set[str]:
        kinds = (
            kind
            for each in self.program.functions.values()
            for kind in self.references.uses(each).lambda_types
        )
        return {each.name for each in kinds if isinstance(each, Declared)}

    @cached_property
    def has_fatal_errors(self) -> bool:
        """Whether the program raises any that a handler for ordinary ones must let pass."""
        tested = (
            kind
            for each in self.program.functions.values()
            for kind in self.references.uses(each).tested_types
        )
        asserts = any(
            type(node) is Assert for each in self.program.functions.values() for node in walk(each.body or ())
        )
        return asserts or any(map(is_fatal, (*tested, *(each.base for each in self.program.types.values()))))

    @cached_property
    def doubled(self) -> set[str]:
        """The methods that tests replace, which must be virtual for that."""
        nodes = (node for each in self.program.functions.values() for node in walk(each.body or ()))
        kinds = {node.type for node in nodes if isinstance(node, Operation) and node.name in _DOUBLING}
        owners = (
            each for kind in kinds if isinstance(kind, Declared) for each in self.hierarchy.lineage(kind.name)
        )
        return {
            method.id
            for owner in owners
            for method in methods(owner)
            if not method.static and method.visibility is not Visibility.PRIVATE
        }

    @cached_property
    def _value_types(self) -> set[str]:
        functions = self.program.functions.values()
        kinds = [each.type for each in self.program.fields.values()]
        kinds += [each.type for function in functions for each in function.parameters]
        kinds += [each.result for each in functions if each.kind is FunctionKind.METHOD]
        kinds += [each for function in functions for each in self.references.uses(function).tested_types]
        named = {part.name for kind in kinds for part in parts_of(kind) if isinstance(part, Declared)}
        return named | {each.type for each in self.program.suites}

    def _instance_methods(self, kind: Declared) -> list[Function]:
        return [
            each for owner in self.hierarchy.lineage(kind.name) for each in methods(owner) if not each.static
        ]

    def _stated(self, declaration: TypeDeclaration) -> Iterator[Type]:
        """An interface cannot extend what is a class in C#, so the classes that implement it do."""
        types, is_interface = self.types_in(declaration), declaration.kind is TypeKind.INTERFACE
        given = [*filter(None, [declaration.base]), *declaration.interfaces]
        if declaration.base is None and not is_interface:
            above = self.hierarchy.ancestors[declaration.id]
            given += [kind for each in above for kind in each.interfaces if self._is_class(types.held(kind))]
        for each in (plain(types.held(each)) for each in given):
            if isinstance(each, Builtin | Declared) and not (is_interface and self._is_class(each)):
                yield each

    def _is_class(self, kind: Type) -> bool:
        return isinstance(kind, Builtin) and not self.library.types[kind.name].is_interface

    def _implied(self, declaration: TypeDeclaration) -> Iterator[Builtin]:
        """In some languages a method of the right name is all that it takes."""
        types = self.types_in(declaration)
        for method in methods(declaration):
            result = types.held(method.result)
            match method.protocol:
                case "iterate":
                    yield Builtin("iterable", (types.element(result),))
                case "iterator.next":
                    yield Builtin("iterator", (result,))
                case "close":
                    yield Builtin("closeable")
