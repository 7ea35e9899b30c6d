"""Removes the subclasses of enums, for targets whose enums cannot have any.

A member's own methods become private methods of the enum, and the method that they overrode picks one.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from codeferry.languages.planning.hierarchy import constructors, initialisers, methods
from codeferry.languages.planning.words import snake_case
from codeferry.pivot.declarations import (
    Declaration,
    Field,
    Function,
    FunctionKind,
    TypeDeclaration,
    TypeKind,
    Visibility,
)
from codeferry.pivot.expressions import Call, Compare, Comparison, FieldAccess, Local, New, Operation, This
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Evaluate, If, Return, Statement
from codeferry.pivot.traversal import Node, rewrite, walk
from codeferry.pivot.types import Declared, Simple


def without_enum_bodies(program: Program) -> Program:
    for enum in [each for each in program.types.values() if each.kind is TypeKind.ENUM]:
        if bodies := dict(_bodies(program, enum)):
            program = _Flattening(program, program.types[enum.id], bodies).result()
    return program


def _bodies(program: Program, enum: TypeDeclaration) -> Iterator[tuple[str, Field]]:
    for initialiser in initialisers(enum, static=True):
        member = program.fields.get(initialiser.initialises or "")
        made = next((node for node in walk(initialiser.body or ()) if isinstance(node, New)), None)
        if member and member.enum_member and made:
            owner = program.functions[made.constructor].owner
            if owner and owner != enum.id:
                yield owner, member


class _Flattening:
    def __init__(self, program: Program, enum: TypeDeclaration, bodies: dict[str, Field]) -> None:
        self._program, self._enum, self._bodies = program, enum, bodies
        self._self = This(type=Declared(enum.id))
        self._retargeted = {
            constructor.id: node.function
            for body in bodies
            for constructor in constructors(program.types[body])
            for node in walk(constructor.body or ())
            if isinstance(node, Call)
        }
        self._replaced: dict[str, tuple[Declaration, ...]] = {}
        self._added: list[Declaration] = []
        overriding: dict[str, list[Function]] = defaultdict(list)
        for body, member in bodies.items():
            self._replaced[body] = ()
            self._added.extend(self._moved(program.types[body], member))
            for method in methods(program.types[body]):
                if key := self._overridden(method):
                    overriding[key].append(method)
        for key, overriders in overriding.items():
            self._dispatch(program.functions.get(key), overriders)

    def result(self) -> Program:
        modules = (replace(each, members=self._members(each.members)) for each in self._program.modules)
        return replace(self._program, modules=tuple(modules))

    def _overridden(self, method: Function) -> str | None:
        own = (name for name in method.overrides if self._program.functions[name].owner == self._enum.id)
        return next(own, None) or next(iter(method.overrides), method.protocol)

    def _moved(self, body: TypeDeclaration, member: Field) -> Iterator[Declaration]:
        for each in body.members:
            moved = replace(each, owner=self._enum.id, visibility=Visibility.PRIVATE)
            if not isinstance(moved, Function) or moved.kind is FunctionKind.INITIALISER:
                yield moved
            elif moved.kind is FunctionKind.METHOD:
                yield replace(
                    moved, name=f"{each.name}_{snake_case(member.name)}", overrides=(), protocol=None
                )

    def _dispatch(self, overridden: Function | None, overriders: list[Function]) -> None:
        own = overridden if overridden and overridden.owner == self._enum.id else None
        model = own or replace(overriders[0], doc=None, comments=())
        arguments = tuple(Local(each.name, type=each.type) for each in model.parameters)

        def forward(function: Function) -> Statement:
            call = Call(function.id, arguments, self._self, exact=True, type=model.result)
            return Evaluate(call) if model.result is Simple.VOID else Return(call)

        if overridden and overridden.body is not None:
            body, tested = forward(overridden), overriders
        elif model.protocol == "text":
            body, tested = Return(Operation("enum.name", (self._self,), type=model.result)), overriders
        else:
            body, tested = forward(overriders[-1]), overriders[:-1]
        for method in reversed(tested):
            member = FieldAccess(self._bodies[method.owner or ""].id, type=self._self.type)
            test = Compare(Comparison.SAME, self._self, member, type=Simple.BOOL)
            body = If(test, (forward(method),), (body,))
        self._install(replace(model, owner=self._enum.id, synthetic=True, body=(body,)), own)

    def _install(self, dispatcher: Function, own: Function | None) -> None:
        if own and own.body is None:
            self._replaced[own.id] = (dispatcher,)
            return
        dispatcher = replace(dispatcher, id=f"{dispatcher.id}#dispatch")
        self._added.insert(0, dispatcher)
        if own:
            self._retargeted[own.id] = dispatcher.id
            hidden = replace(own, name=f"{own.name}_by_default", visibility=Visibility.PRIVATE, doc=None)
            self._replaced[own.id] = (replace(hidden, overrides=(), protocol=None),)

    def _members(self, members: tuple[Declaration, ...]) -> tuple[Declaration, ...]:
        return tuple(self._member(new) for old in members for new in self._replaced.get(old.id, (old,)))

    def _member(self, member: Declaration) -> Declaration:
        match member:
            case TypeDeclaration():
                added = self._added if member.id == self._enum.id else []
                return replace(member, members=self._members((*member.members, *added)))
            case Function(body=body) if body:
                return replace(member, body=rewrite(body, self._retarget))
        return member

    def _retarget(self, node: Node) -> Node:
        match node:
            case Call(function, exact=False) if function in self._retargeted:
                return replace(node, function=self._retargeted[function])
            case New(constructor) if constructor in self._retargeted:
                return replace(node, constructor=self._retargeted[constructor])
        return node
