"""Library operations, by the rows of the tables.

Beside the rows `as.*`, a hole may ask for:

| hole | gives |
|---|---|
| `@int`, `@long`, `@double`, `@big`, `@text`, `@result` | the argument as that type |
| `@index`, `@exact` | an `int` or a `double` that picks among overloads |
| `@class`, `@made` | the name of a class, or of the one that is instantiated for it |
| `@elements`, `@objects`, `@answers` | the items of an array literal, listed or chained |
| `@typed`, `@steps` | a lambda with its parameters' types, or as the steps of a generator |

`<>` stands for the result's type arguments, `%T` for its type, `%R` for its class, `%C` for that class boxed,
`%B` for its element's type, and `%A` for its first parameter's.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from codeferry.languages.braces.code import Binding, Code, listed
from codeferry.languages.braces.templates import template
from codeferry.languages.java.writer.checked import EVERYTHING
from codeferry.languages.java.writer.conversions import Conversions
from codeferry.languages.java.writer.plan import Plan
from codeferry.languages.java.writer.types import TEXT, Types, boxed, held, is_generic_array, is_primitive
from codeferry.languages.planning.generics import plain
from codeferry.languages.planning.refusals import UnwritableError
from codeferry.pivot.expressions import (
    ArrayLiteral,
    Concatenate,
    Expression,
    Lambda,
    Literal,
    Operation,
    TypeLiteral,
)
from codeferry.pivot.operations import POSITION, traits
from codeferry.pivot.operations.type_names import parse_type
from codeferry.pivot.types import (
    BIGINT,
    F64,
    I32,
    I64,
    Array,
    Builtin,
    Char,
    Float,
    Int,
    Signature,
    Simple,
    Text,
    Type,
    Variable,
)

_ADAPTERS: dict[str, Type] = {
    "as.int": I32,
    "as.long": I64,
    "as.double": F64,
    "as.big": BIGINT,
    "as.text": TEXT,
}


class FunctionValues(Protocol):
    def write(self, node: Lambda, typed: bool) -> Code: ...

    def steps(self, node: Lambda, element: Type) -> Code: ...


class Operations:
    """`value` writes an expression for a place of some type."""

    def __init__(
        self,
        plan: Plan,
        types: Types,
        conversions: Conversions,
        emit: Callable[[Expression], Code],
        value: Callable[[Expression, Type], Code],
        functions: FunctionValues,
    ) -> None:
        self._plan, self._types, self._conversions = plan, types, conversions
        self._emit, self._value, self._functions = emit, value, functions

    def write(self, node: Operation, *, unused: bool = False) -> Code:
        choice = self._plan.library.table.choose(self._for_generic_array(node), unused=unused)
        if choice is None:
            raise UnwritableError(f"the operation {node.name} has no spelling in Java", node.name)
        if not choice.direct:
            raise UnwritableError(f"the arguments of {node.name} would not be evaluated in their order")
        row = template(choice.template)
        arguments = [
            self._argument(each, node, is_receiver=row.needs(hole) is Binding.PRIMARY)
            for hole, each in enumerate(choice.arguments)
        ]
        if row.text == "_0":
            return arguments[0]
        text = replace(row, text=self._typed(self._plan.library.qualified(row.text), node)).filled(arguments)
        result = self._result(node, row.result)
        is_from_raw = (
            arguments
            and self._is_raw(arguments[0].type)
            and isinstance(plain(traits(node.name).signature.result), Variable)
        )
        return Code(text, Simple.ANY if is_from_raw else result, row.binding)

    def _is_raw(self, kind: Type) -> bool:
        row = self._plan.library.types.get(kind.name) if isinstance(kind, Builtin) else None
        return row is not None and row.arity > 0 and "<" not in self._types.of(kind)

    def _for_generic_array(self, node: Operation) -> Operation:
        name, first = f"generic_array.{node.name.replace('.', '_')}", next(iter(node.arguments), node).type
        is_opaque = is_generic_array(first) or (first is Simple.ANY and node.name.startswith("array."))
        return replace(node, name=name) if is_opaque and name in self._plan.library.table.rows else node

    def _argument(self, argument: Expression, node: Operation, *, is_receiver: bool) -> Code:
        match argument:
            case Operation("as.typed", (Lambda() as function,)):
                return self._functions.write(function, True)
            case Operation("as.steps", (Lambda() as function,)):
                return self._functions.steps(function, _element(node.type))
            case Operation("as.class", (TypeLiteral(named),)):
                return Code(self._types.tested(named), Simple.ANY)
            case Operation("as.made", (TypeLiteral(named),)):
                return Code(
                    self._types.tested(Builtin("error.runtime") if named in EVERYTHING else named), Simple.ANY
                )
            case Operation("as.answers", (ArrayLiteral(items),)):
                return Code(".".join(self._emit(each).text for each in items), Simple.ANY)
            case Operation("as.elements", (ArrayLiteral(items),)):
                element = boxed(_element(held(node.type), held(argument.type)))
                return Code(listed(self._value(each, element) for each in items), Simple.VOID)
            case Operation("as.objects", (ArrayLiteral(items),)):
                return Code(listed(self._value(each, Simple.ANY) for each in items), Simple.VOID)
            case Operation("as.printed" | "as.needle", (Concatenate((part,)),)):
                return self._exactly(part, part.type)
            case Operation("as.any", (inner,)):
                return self._emit(inner)
            case Operation("as.index" | "as.exact" as name, (inner,)):
                return self._conversions.unboxed(self._exactly(inner, I32 if name == "as.index" else F64))
            case Operation("as.typed" | "as.result" as name, (inner,)):
                return self._exactly(inner, node.type if name == "as.result" else inner.type)
            case Operation(name, (inner,)) if name in _ADAPTERS:
                wanted = _ADAPTERS[name]
                return self._value(inner, wanted) if wanted in (I32, F64) else self._exactly(inner, wanted)
            case Operation("as.regex", (Literal(str(text)) as inner,)) if re.fullmatch(
                r"[\w ,;:=/@#-]+", text
            ):
                return self._emit(inner)
            case Operation(name) if name.startswith("as."):
                return self._emit(argument)
        wanted = self._wanted(argument, node)
        code = self._exactly(argument, wanted) if wanted is not POSITION else self._value(argument, I32)
        needs_type = isinstance(argument, Lambda) and (is_receiver or wanted is Simple.ANY)
        return self._conversions.cast(code, argument.type) if needs_type else code

    def _exactly(self, argument: Expression, wanted: Type) -> Code:
        kind = argument.type if wanted is Simple.ANY else wanted
        if isinstance(argument, Lambda) or not isinstance(plain(kind), Int | Float | Char | Text):
            is_own = kind == argument.type
            return (
                self._conversions.exactly(self._emit(argument), kind)
                if is_own
                else self._value(argument, kind)
            )
        return self._conversions.exactly(self._emit(argument), kind)

    def _wanted(self, argument: Expression, node: Operation) -> Type:
        """What the operation takes there: any `int`, a `double`, or an element of its first argument."""
        parameters = traits(node.name).signature.parameters
        given = zip(node.arguments, parameters, strict=False)
        declared = next((kind for each, kind in given if each is argument), None)
        if declared in (POSITION, I32) and isinstance(plain(argument.type), Int | Char):
            return POSITION
        if declared == F64 and isinstance(plain(argument.type), Int):
            return F64
        if declared is Simple.ANY and isinstance(argument, Lambda):
            return Simple.ANY
        match parameters[:1], node.arguments[0].type:
            case (Builtin(_, variables),), Builtin(_, elements) if declared in variables[: len(elements)]:
                element = elements[variables.index(declared)]
                return argument.type if isinstance(element, Variable | Simple) else element
            case (Array(variable),), Array(element) if variable == declared:
                return element
        return argument.type

    def _typed(self, text: str, node: Operation) -> str:
        kind = held(node.type)
        if "<>" in text:
            full = self._types.of(kind)
            arguments = (
                "".join(full.partition("<")[1:]) if isinstance(kind, Builtin) and kind.arguments else "<>"
            )
            text = text.replace("<>", arguments or "<>", 1)
        given = held(node.arguments[0].type) if node.arguments else kind
        spelled = {
            "T": lambda: self._types.reference(Simple.ANY if kind is Simple.VOID else kind),
            "R": lambda: self._types.raw(Array(Simple.ANY) if is_generic_array(kind) else kind),
            "C": lambda: self._types.raw(boxed(kind)),
            "A": lambda: self._types.reference(
                kind.parameters[0] if isinstance(kind, Signature) else Simple.ANY
            ),
            "B": lambda: self._types.reference(_element(kind, given)),
        }
        return re.sub(r"%([ABCRT])\b", lambda found: spelled[found[1]](), text)

    def _result(self, node: Operation, stated: str | None) -> Type:
        if stated:
            kind = node.type if stated == "result" else parse_type(stated)
            is_bare = isinstance(kind, Builtin) and not kind.arguments
            given = (held(node.type), *(held(each.type) for each in node.arguments))
            return held(Builtin(stated, (_element(*given),)) if is_bare else kind)
        declared = plain(traits(node.name).signature.result)
        if isinstance(declared, Variable | Simple) and declared not in (Simple.BOOL, Simple.VOID):
            return boxed(held(node.type))
        is_fixed = is_primitive(declared) or declared in (BIGINT, Simple.VOID, TEXT)
        return held(declared if is_fixed else node.type)


def _element(*kinds: Type) -> Type:
    """That of the first type that has one."""
    elements = (
        (kind.element,) if isinstance(kind, Array) else getattr(kind, "arguments", ()) for kind in kinds
    )
    return next((each[0] for each in elements if each), Simple.ANY)
