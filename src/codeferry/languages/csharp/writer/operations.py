"""Library operations, by the rows of the tables.

Each argument is converted to what the operation's signature takes. Beside the rows `as.*`, a hole may ask
for a type (`@int`, `@long`, `@double`, `@big`, `@text`, `@result`), for no conversion (`@any`), for a class
(`@class`), for an array literal's `@elements` or `@objects`, or for a `@generator`.

In a row, `%T` is what the signature's variable `T` stands for, and so on. `%Z` is the result's type, and `%E`
its element. `%N` picks the helper that gives null for that result: `OrNull` or `OrDefault`. `%Q` is the
comparer that the first type argument needs, if any. A stated result `:: result` is the pivot's own type.
"""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from codeferry.languages.braces.code import Binding, Code, listed
from codeferry.languages.braces.templates import template
from codeferry.languages.csharp.writer.collectors import without_collector
from codeferry.languages.csharp.writer.names import SUPPORT
from codeferry.languages.csharp.writer.representation import key
from codeferry.languages.csharp.writer.types import TEXT, is_number, iterable
from codeferry.languages.planning.generics import plain, variables_in
from codeferry.languages.planning.refusals import UnwritableError
from codeferry.pivot.expressions import ArrayLiteral, Expression, Lambda, Operation, TypeLiteral
from codeferry.pivot.operations import POSITION
from codeferry.pivot.operations.type_names import parse_type
from codeferry.pivot.types import (
    BIGINT,
    F64,
    I32,
    I64,
    Array,
    Builtin,
    Char,
    Declared,
    Nullable,
    Signature,
    Simple,
    Type,
    Variable,
)

if TYPE_CHECKING:
    from codeferry.languages.csharp.writer.expressions import Expressions

_ADAPTERS: dict[str, Type] = {
    "as.int": I32,
    "as.long": I64,
    "as.double": F64,
    "as.big": BIGINT,
    "as.text": TEXT,
}
_SEQUENCES = ("iterable", "collection", "stream")
_PLACEHOLDER = re.compile(r"%([A-Z])(?![a-z])")


class Operations:
    def __init__(self, expressions: "Expressions") -> None:
        self._expressions = expressions

    def write(self, node: Operation, *, unused: bool = False, wanted: Type | None = None) -> Code:
        """A new collection takes the type arguments of the place that it is `wanted` for."""
        chosen = self._specialised(without_collector(node), wanted)
        if not isinstance(chosen, Operation):
            return self._expressions.emit(chosen)
        return _Use(self._expressions, chosen, wanted).write(unused=unused)

    def _specialised(self, node: Expression, wanted: Type | None) -> Expression:
        """A dictionary has read-only views and no null key, and loses its order after a removal."""
        match node:
            case Operation(name, (Expression(type=Builtin("sorted_map")), *_)) if name.startswith("sorted."):
                return replace(node, name=name.replace("sorted.", "by_key."))
            case Operation("map.keys" | "map.values" | "map.entries" as name) if (
                wanted and key(wanted) == "iterable"
            ):
                return replace(node, name=name.replace("map.", "enumerated."))
            case Operation(
                "map.new" | "map.copy" | "ordered_set.new" | "ordered_set.copy" as name,
                type=Builtin(kind, (first, *_)),
            ):
                needs = self._expressions.plan.representation.linked
                is_ordered = kind.startswith("ordered") and f"order {key(first)}" in needs
                if is_ordered or (name.startswith("map") and f"null {key(first)}" in needs):
                    return replace(node, name=f"linked.{name.replace('.', '_')}")
        return node


class _Use:
    def __init__(self, expressions: "Expressions", node: Operation, wanted: Type | None) -> None:
        self._expressions, self._types, self._node = expressions, expressions.types, node
        self._conversions, self._library = expressions.conversions, expressions.plan.library
        self._signature = self._library.signature(node.name)
        self._result = self._hinted(self._types.held(node.type), wanted)
        self._bindings: dict[str, Type] = {}
        self._makes = isinstance(plain(self._signature.result), Builtin | Array | Signature)
        if self._makes and not _is_optional(self._signature.result):
            self._bind(plain(self._signature.result), plain(self._result))
        given = sorted(zip(self._signature.parameters, node.arguments, strict=False), key=_tells_least)
        for declared, argument in given:
            self._bind(declared, self._types.held(argument.type))
        self._bind(plain(self._signature.result), self._result)

    def write(self, *, unused: bool) -> Code:
        node, choice = self._node, self._library.table.choose(self._node, unused=unused)
        if choice is None:
            raise UnwritableError(f"the operation {node.name} has no spelling in C#", node.name)
        if not choice.direct:
            raise UnwritableError(f"the arguments of {node.name} would not be evaluated in their order")
        row = template(choice.template)
        arguments = [
            self._argument(each, is_receiver=row.needs(hole) is Binding.PRIMARY)
            for hole, each in enumerate(choice.arguments)
        ]
        if row.text == "_0" and row.result is None:
            return arguments[0]
        result = self._stated(row.result, is_nullable="%N" in row.text)
        text = _PLACEHOLDER.sub(
            lambda found: self._placeholder(found[1], result), self._types.qualified(row.text)
        )
        text = replace(row, text=text.replace(", )", ")")).filled(arguments)
        return Code(text, result, row.binding)

    def _hinted(self, kind: Type, wanted: Type | None) -> Type:
        match kind, wanted:
            case Builtin(name, (_, *_) as own), Builtin(_, others) if len(own) == len(others):
                is_fresh = not any(isinstance(each.type, Builtin) for each in self._node.arguments)
                return (
                    Builtin(name, others)
                    if is_fresh or self._node.name.endswith(("copy", "frozen"))
                    else kind
                )
            case Signature(own), Signature(others) if len(own) == len(others) and not self._node.arguments:
                return wanted or kind
        return kind

    def _bind(self, declared: Type, given: Type) -> None:
        match declared, plain(given):
            case Variable(name), _ if given not in (Simple.NULL, Simple.VOID):
                self._bindings.setdefault(name, given)
            case Builtin("optional", (inner,)), value:
                self._bind(inner, value)
            case Array(inner), Array(element):
                self._bind(inner, element)
            case Array(inner) | Builtin(_, (inner,)), holder if holder is not Simple.NULL:
                self._bind(inner, self._types.element(holder))
            case Builtin(name, (first, second)), holder:
                if seen := self._types.seen_as(holder, "entry" if name == "entry" else "map"):
                    self._bind(first, seen.arguments[0])
                    self._bind(second, seen.arguments[1])
            case Signature(parameters, result), Signature(others, other):
                for pair in zip((*parameters, result), (*others, other), strict=False):
                    self._bind(*pair)

    def _filled(self, kind: Type) -> Type:
        """A type of the signature, as C# holds it in this use."""
        match kind:
            case Variable(name):
                return self._bindings.get(name, Simple.ANY)
            case Nullable(inner):
                return self._filled(inner)
            case Builtin("optional", (inner,)):
                return self._types.nullable(self._filled(inner))
            case Builtin(name, arguments):
                return self._types.builtin(Builtin(name, tuple(map(self._filled, arguments))), is_held=True)
            case Array(element):
                return Array(self._filled(element))
            case Signature(parameters, result):
                return Signature(tuple(map(self._filled, parameters)), self._filled(result))
        return self._types.held(kind)

    def _stated(self, stated: str | None, *, is_nullable: bool) -> Type:
        if stated == "result":
            return plain(self._result)
        if stated == "nullable":
            return self._types.nullable(plain(self._result))
        declared = parse_type(stated) if stated else self._signature.result
        if plain(declared) is Simple.UNKNOWN:
            return self._result
        kind = self._filled(declared)
        return self._types.nullable(kind) if is_nullable or (stated or "").endswith("?") else kind

    def _placeholder(self, letter: str, result: Type) -> str:
        match letter:
            case "N":
                is_plain = isinstance(result, Nullable) and result not in self._bindings.values()
                return "OrNull" if is_plain else "OrDefault"
            case "Q":
                first = result.arguments[0] if isinstance(result, Builtin) else Simple.ANY
                is_deep = isinstance(first, Builtin | Variable | Simple) and first not in (
                    Simple.BOOL,
                    Builtin("type"),
                )
                return f"{SUPPORT}.Equality<{self._types.of(first)}>()" if is_deep else ""
            case "Z":
                return self._types.of(Simple.ANY if result is Simple.VOID else result)
            case "E":
                return self._types.of(self._types.element(result))
        return self._types.of(self._filled(Variable(letter)))

    def _argument(self, argument: Expression, *, is_receiver: bool) -> Code:
        expressions = self._expressions
        match argument:
            case Operation("as.generator", (Lambda() as function,)):
                return expressions.lambdas.generator(function, self._types.element(self._result))
            case Operation("as.class", (TypeLiteral(named),)):
                return Code(self._types.exact_class(named), Simple.ANY)
            case Operation("as.elements" | "as.objects" as name, (ArrayLiteral(items),)):
                element = self._filled(Variable("T")) if name == "as.elements" else Simple.ANY
                return Code(listed(expressions.value(each, element) for each in items), Simple.VOID)
            case Operation("as.any", (inner,)):
                return expressions.exact(inner)
            case Operation("as.result", (inner,)):
                return expressions.exact(inner, plain(self._result))
            case Operation(name, (inner,)) if name in _ADAPTERS:
                return expressions.exact(inner, _ADAPTERS[name])
            case Operation(name) if name.startswith("as."):
                return expressions.emit(argument)
        wanted = self._wanted(argument)
        if wanted in (I32, F64) or isinstance(wanted, Builtin | Declared):
            code = expressions.value(argument, wanted)
            is_vague = is_receiver and code.type is Simple.NULL
            return (
                self._conversions.exactly(code, wanted) if is_vague or self._is_hidden(code, wanted) else code
            )
        if isinstance(argument, Lambda) and isinstance(wanted, Signature) and not is_receiver:
            return expressions.lambdas.write(argument, wanted, is_strict=True)
        return expressions.exact(argument, wanted)

    def _is_hidden(self, code: Code, wanted: Type) -> bool:
        """An array lacks a list's members, and a narrower element would mislead inference."""
        if isinstance(wanted, Builtin) and wanted.name == "iterable":
            return self._types.element(code.type) != wanted.arguments[0] and code.type is not Simple.NULL
        return isinstance(code.type, Array)

    def _wanted(self, argument: Expression) -> Type:
        places = (place for place, each in enumerate(self._node.arguments) if each is argument)
        place, own = next(places, None), self._types.held(argument.type)
        declared = self._signature.parameters[place : place + 1] if place is not None else ()
        match declared[0] if declared else None:
            case None | Simple.ANY | Builtin("number" | "enum" | "closeable" | "error"):
                return Simple.ANY
            case Builtin(name) as kind if kind == POSITION:
                return I32
            case Char() | Simple.UNKNOWN:
                return plain(own)
            case kind if kind == I64:
                return plain(own) if is_number(plain(own)) else I64
            case Builtin(name, (element,)) if name in _SEQUENCES and (
                place or self._makes or name != "collection"
            ):
                return iterable(self._filled(element))
            case Builtin(name, (_, *_)) | Array(name) as kind if place == 0 and name != "optional":
                return self._holder(kind, plain(own))
            case Builtin("printer" | "writer" | "reader" | "input" | "output") as kind:
                is_stream = self._types.seen_as(own, "closeable") is not None
                return own if is_stream and place == 0 else self._filled(kind)
            case kind:
                return self._filled(kind)

    def _holder(self, declared: Type, own: Type) -> Type:
        """A first argument stays the kind of collection that it is."""
        filled = self._filled(declared)
        match own, filled:
            case Builtin(name, given), Builtin(_, taken) if len(given) == len(taken):
                is_less = name == "iterable" and filled != iterable(taken[0])
                return filled if is_less else Builtin(name, taken)
            case Simple() | Variable(), _:
                return filled
        return own


def _is_optional(kind: Type) -> bool:
    return isinstance(inner := plain(kind), Builtin) and inner.name == "optional"


def _tells_least(pair: tuple[Type, Expression]) -> int:
    """Collections say what a variable stands for, before functions do, and those before lone values."""
    declared, argument = pair
    if isinstance(declared, Variable) or argument.type is Simple.NULL:
        return 2
    return int(isinstance(declared, Signature) and any(variables_in(declared)))
