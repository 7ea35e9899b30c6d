"""The declarations that scripts may name, in the order in which the glue and the runtime number them."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TypeVar

from codeferry.languages.cpp.driver.messages import (
    CallRole,
    FieldEntry,
    FunctionEntry,
    Open,
    Shape,
    Site,
    TypeEntry,
)
from codeferry.languages.cpp.error_classes import ERROR_KINDS
from codeferry.pivot.declarations import Declaration, Field, Function, FunctionKind, Role
from codeferry.pivot.operations.errors import lineage
from codeferry.pivot.program import Program
from codeferry.pivot.types import (
    Array,
    Builtin,
    Char,
    Declared,
    Int,
    Nullable,
    Signature,
    Simple,
    Text,
    Type,
    Variable,
)
from codeferry.records.code import Symbol, Symbols

D = TypeVar("D", bound=Declaration)

CONSTRUCTOR, DESTRUCTOR = "<init>", "<destroy>"
_LISTS = frozenset({"list", "collection", "iterable", "stack", "linked_list", "abstract_list"})


class Catalogue:
    def __init__(self, program: Program, symbols: Symbols) -> None:
        self.program, self.symbols = program, symbols
        self.types = [each for each in self._of_source(program.types.values()) if each.id in symbols.types]
        self.fields = [each for each in self._of_source(program.fields.values()) if each.id in symbols.fields]
        self.functions = self._of_source(program.functions.values())

    def opening(self, module: str, units: int, sites: Sequence[Site] | None) -> Open:
        """Only an original has `sites`."""
        return Open(
            module=module,
            units=units,
            probes=sites is not None,
            bytewise=any(map(_is_bytewise, self._declared_types)),
            types=[
                TypeEntry(
                    each.id, sum(isinstance(member, Field) and not member.static for member in each.members)
                )
                for each in self.types
            ],
            fields=[
                FieldEntry(each.id, _shape(each.type), each.final or each.enum_member) for each in self.fields
            ],
            functions=[self._entry(each) for each in self.functions],
            sites=sites or (),
            error_kinds={
                name: [*dict.fromkeys([*kinds, *(parent for kind in kinds for parent in lineage(kind))])]
                for name, kinds in ERROR_KINDS.items()
            },
        )

    def role(self, function: Function) -> CallRole:
        symbol = self.symbols.functions.get(function.id, Symbol(""))
        if (symbol.container, symbol.name) == ("", "main"):
            return "MAIN"
        if symbol.name == DESTRUCTOR:
            return "DESTRUCTOR"
        if function.kind is FunctionKind.CONSTRUCTOR:
            return "CONSTRUCTOR"
        return "ABSTRACT" if function.body is None and self.has_receiver(function) else "FUNCTION"

    def has_receiver(self, function: Function) -> bool:
        return function.kind is FunctionKind.METHOD and not function.static and function.owner is not None

    def takes_receiver_first(self, function: Function) -> bool:
        """Whether a method's counterpart is a free or static function."""
        symbol = self.symbols.functions.get(function.id, Symbol(""))
        return self.has_receiver(function) and len(parameters_of(symbol)) == len(function.parameters) + 1

    def _of_source(self, declarations: Iterable[D]) -> list[D]:
        return [each for each in declarations if self.program.module_of[each.id].role is Role.SOURCE]

    @cached_property
    def _declared_types(self) -> list[Type]:
        signatures = ((each.result, *(one.type for one in each.parameters)) for each in self.functions)
        return [*(each.type for each in self.fields), *(kind for each in signatures for kind in each)]

    def _entry(self, function: Function) -> FunctionEntry:
        spelled = parameters_of(self.symbols.functions.get(function.id, Symbol("")))
        receiver_first = self.takes_receiver_first(function)
        references = [each.endswith("&") and not each.endswith("&&") for each in spelled[receiver_first:]]
        made = (
            Declared(function.owner or "") if function.kind is FunctionKind.CONSTRUCTOR else function.result
        )
        return FunctionEntry(
            id=function.id,
            role=self.role(function),
            parameters=tuple(_shape(each.type) for each in function.parameters),
            references=(*references, *[False] * (len(function.parameters) - len(references))),
            result=_shape(made),
            receiver_first=receiver_first,
            field=function.initialises or "" if function.static else "",
        )


def parameters_of(symbol: Symbol) -> tuple[str, ...]:
    """A last `const` belongs to the method."""
    return symbol.signature[:-1] if symbol.signature[-1:] == ("const",) else symbol.signature


def _parts(kind: Type) -> tuple[Type, ...]:
    match kind:
        case Array(inner) | Nullable(inner):
            return (inner,)
        case Builtin(_, arguments):
            return arguments
        case Signature(parameters, result):
            return (result, *parameters)
    return ()


def _is_bytewise(kind: Type) -> bool:
    return kind in (Text("byte"), Char("byte")) or any(map(_is_bytewise, _parts(kind)))


def _shape(kind: Type) -> Shape:
    match kind:
        case Builtin(name):
            name = "list" if name in _LISTS else name
        case Int():
            name = "integer"
        case Variable() | Simple.ANY | Simple.UNKNOWN:
            name = "any"
        case _:
            name = type(kind).__name__.lower()
    return Shape(name, str(kind), tuple(map(_shape, _parts(kind))))
