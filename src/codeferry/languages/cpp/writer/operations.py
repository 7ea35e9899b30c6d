"""Library operations, by the rows of the tables.

An argument comes as its operation declares it, and is never null. Beside the rows `as.*`, a hole may ask for
it as it is `@held`, as a number (`@int`, `@long`, `@double`, `@big`, `@result`), as `@text`, `@units`,
`@part`, `@printed` or a `@message`, as `@items` to loop over or a `@stream`, as an `@error` or a `@class`, as an enum's
`@members`, as `@objects`, as the `@elements` or `@pairs` of an array literal, as the result's `@item`, `@first` or `@second`,
as what a map has `@mapped`, or as a `@generator`.
`%T` is the result's type, `%E` its items' type, and `%I` the first argument's items' type.
"""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from codeferry.languages.braces.code import Binding, Code, called
from codeferry.languages.braces.templates import template
from codeferry.languages.cpp.writer import shapes
from codeferry.languages.cpp.writer.conversions import with_arrows
from codeferry.languages.cpp.writer.holding import places
from codeferry.languages.cpp.writer.shapes import ANY, AUTO, CHARS, ERROR, STRING, UNITS
from codeferry.languages.planning.generics import plain, variables_in
from codeferry.languages.planning.hierarchy import fields
from codeferry.languages.planning.refusals import UnwritableError
from codeferry.pivot.expressions import ArrayLiteral, Expression, FieldAccess, Lambda, Operation, TypeLiteral
from codeferry.pivot.operations import POSITION, traits
from codeferry.pivot.operations.type_names import parse_type
from codeferry.pivot.types import (
    BIGINT,
    F64,
    I32,
    I64,
    Array,
    Builtin,
    Declared,
    Nullable,
    Signature,
    Simple,
    Type,
    Variable,
)

if TYPE_CHECKING:
    from codeferry.languages.cpp.writer.expressions import Expressions

_NUMBERS: dict[str, Type] = {"int": I32, "long": I64, "double": F64, "big": BIGINT}
_ALIASES = {"map.require": "map.get"}
_MAKING = (
    ".new",
    ".copy",
    ".frozen",
    ".with_capacity",
    ".repeated",
    ".single",
    ".read_only",
    ".frozen_pairs",
)


class Operations:
    def __init__(self, expressions: "Expressions") -> None:
        self._expressions, self._plan = expressions, expressions.plan
        self._types, self._conversions = expressions.types, expressions.conversions

    def write(self, node: Operation, into: Type = AUTO, *, unused: bool = False) -> Code:
        if (equality := self._equality(node)) is not None:
            return equality
        self._refuse_changed_view(node)
        if node.name.endswith(places.GUARDING) and self._is_guarded(node):
            return self._read_only(node, into)
        return self._by_row(node, into, unused=unused)

    def _by_row(self, node: Operation, into: Type, *, unused: bool) -> Code:
        choice = self._plan.library.table.choose(node, unused=unused)
        if choice is None:
            raise UnwritableError(f"the operation {node.name} has no spelling in C++", node.name)
        if not choice.direct:
            raise UnwritableError(f"the arguments of {node.name} would not be evaluated in their order")
        row = template(choice.template)
        made = (
            self._expressions.made(node, into)
            if node.name.endswith(_MAKING)
            else self._types.value(node.type)
        )
        arguments: list[Code] = []
        for hole, each in enumerate(choice.arguments):
            code = self._argument(each, node, made, arguments[0].type if arguments else AUTO)
            is_receiver = re.search(rf"(?<!\w)_{hole}\.", row.text)
            if not is_receiver and places.changed_by(node) is each and not node.name.startswith("builder."):
                code = self._expressions.changeable(each, code)
            if places.changed_by(node) is each and self._is_guarded(each) and code.text.startswith("*"):
                code = replace(code, text=f"*support::writable({code.text[1:]})")
            arguments.append(
                self._conversions.exactly(code, STRING) if is_receiver and code.type == CHARS else code
            )
        if row.text == "_0":
            return arguments[0]
        first = arguments[0].type if arguments else AUTO
        if (
            node.name == "stream.map"
            and shapes.item_of(made) is ANY
            and isinstance(arguments[1].type, Signature)
        ):
            made = shapes.sequence(arguments[1].type.result)
        if row.text == "support::convert<%T>(_0)" and first == made:
            row = template("%T(_0)")
        kinds = {"T": made, "E": shapes.item_of(made), "I": shapes.item_of(first)}
        typed = re.sub(r"%([TEI])\b", lambda found: self._types.spelled(kinds[found[1]]), row.text)
        text = with_arrows(replace(row, text=typed).filled(arguments), arguments)
        return Code(
            text, self._result(node, row.result, made, [each.type for each in arguments]), row.binding
        )

    def iterable(self, node: Expression) -> Code:
        """Something that a range-based `for` takes."""
        code = self._expressions.plain(node)
        if self._types.container_base(node.type):
            return self._as_base(code)
        if code.type in (STRING, CHARS):
            return called("support::utf16", [code], UNITS)
        is_ready = shapes.is_container(code.type) or shapes.name_of(code.type) == shapes.SEQUENCE
        return code if is_ready else self._stream(node)

    def _is_guarded(self, node: Expression) -> bool:
        return any(
            each.place in self._plan.holdings.guarded for each in self._expressions.tracing.origins(node)
        )

    def _read_only(self, node: Operation, into: Type) -> Code:
        """It follows the changes to a container that is shared, and else holds a copy."""
        code = self._expressions.emit(node.arguments[0]) if node.name.endswith(".read_only") else None
        if code is None or shapes.name_of(code.type) != shapes.SHARED:
            copy = self._by_row(node, into, unused=False)
            code = self._conversions.fitted(copy, shapes.shared(copy.type))
        return called("support::read_only", [code], code.type)

    def _equality(self, node: Operation) -> Code | None:
        if node.name not in ("value.equals", "text.equals"):
            return None
        left, right = node.arguments
        first = self._expressions.plain(left) if node.name == "text.equals" else self._expressions.known(left)
        second = self._expressions.known(right)
        if node.name == "text.equals":
            first, second = (
                self._as_text(each) if each.type == shapes.CHAR else each for each in (first, second)
            )
        return self._expressions.arithmetic.equality(first, second)

    def _refuse_changed_view(self, node: Operation) -> None:
        view = places.Place("view", self._expressions.tracing.function.id, node.name)
        if node.name in places.VIEWS and view in self._plan.holdings.changed_views:
            raise UnwritableError(f"a container is changed through the view that {node.name} gives")
        changed = places.changed_by(node)
        if isinstance(changed, Operation) and changed.name in places.VIEWS:
            rows = self._plan.library.table.rows.get(node.name, ())
            if not any(changed.name in each.condition for each in rows):
                raise UnwritableError(f"a container is changed through the view that {changed.name} gives")

    def _argument(self, argument: Expression, node: Operation, made: Type, first: Type) -> Code:
        expressions = self._expressions
        if isinstance(argument, Operation) and argument.name.startswith("as."):
            return self._adapted(argument, node, made, first)
        declared = traits(_ALIASES.get(node.name, node.name)).signature.parameters
        kind = next(
            (kind for each, kind in zip(node.arguments, declared, strict=False) if each is argument), ANY
        )
        if isinstance(kind, Variable) and argument is not node.arguments[0]:
            return expressions.stored(argument, _bound(kind, declared[0], first))
        if kind == POSITION or kind in (I32, F64, Simple.BOOL):
            return expressions.value(argument, I32 if kind == POSITION else kind)
        if str(kind) in ("text", "char_sequence", "charset"):
            return expressions.value(argument, STRING)
        if isinstance(argument, Lambda) and isinstance(kind, Signature) and argument is not node.arguments[0]:
            is_view = isinstance(node.arguments[0], Operation) and node.arguments[0].name in places.VIEWS
            known = set() if is_view else set(variables_in(declared[0]))
            given = (_bound(each, declared[0], first) if each in known else AUTO for each in kind.parameters)
            return expressions.lambdas.write(argument, Signature(tuple(given), AUTO))
        if isinstance(argument, Lambda) or isinstance(kind, Signature):
            return self._function(argument)
        if places.kind_name(kind) == "stream":
            return self._stream(argument)
        if self._types.container_base(argument.type) and places.is_container(kind):
            return self._as_base(expressions.plain(argument))
        if places.kind_name(kind) in ("iterable", "collection") and not places.is_container(
            plain(argument.type)
        ):
            return self._listed(argument)
        code = expressions.plain(argument)
        if shapes.is_object(code.type) and places.is_container(kind):
            return self._as_base(code)
        is_library = places.kind_name(kind) in self._plan.library.types and not any(variables_in(kind))
        wanted = self._types.value(kind) if is_library or code.type is ANY else code.type
        return self._conversions.fitted(code, ERROR if kind == Builtin("error") else wanted)

    def _adapted(self, argument: Operation, node: Operation, made: Type, first: Type) -> Code:
        expressions, (inner,) = self._expressions, argument.arguments
        match argument.name.removeprefix("as."), inner:
            case name, _ if name in _NUMBERS:
                return expressions.exact(inner, _NUMBERS[name])
            case "result", _:
                return expressions.exact(
                    inner, made if not expressions.may_be_null(node) else shapes.maybe(made)
                )
            case "item", _:
                return self._conversions.exactly(
                    expressions.stored(inner, shapes.item_of(made)), shapes.item_of(made)
                )
            case "first" | "second" as half, _:
                return expressions.stored(inner, shapes.halves_of(made)[half == "second"])
            case "mapped", _:
                kind = shapes.halves_of(first)[1]
                return expressions.exact(
                    inner, shapes.maybe(kind) if expressions.may_be_null(inner) else kind
                )
            case "held", _:
                return self._function(inner) if isinstance(inner, Lambda) else expressions.known(inner)
            case "error", _:
                return expressions.value(inner, ERROR)
            case "text", _:
                return expressions.value(inner, STRING)
            case "units", _:
                return expressions.texts.measured(inner)
            case "part", _:
                return expressions.texts.part(inner)
            case "printed", _:
                return expressions.texts.printed(inner)
            case "message", _:
                code = expressions.known(inner)
                is_optional = shapes.name_of(code.type) == shapes.OPTIONAL
                return code.member('value_or("")', STRING) if is_optional else self._as_text(code)
            case "items", _:
                return self.iterable(inner)
            case "stream", _:
                return self._stream(inner)
            case "class", TypeLiteral(named):
                return Code(expressions.class_name(named), self._types.error_class(named))
            case "members", TypeLiteral(Declared(name) as enum):
                every = (each for each in fields(self._plan.program.types[name]) if each.enum_member)
                listed = ArrayLiteral(
                    tuple(FieldAccess(each.id, type=enum) for each in every), type=Array(enum)
                )
                return expressions.emit(listed, shapes.vector(self._types.value(enum)))
            case "elements", ArrayLiteral(items):
                return Code(expressions.items(items, shapes.item_of(made)), AUTO)
            case "pairs", ArrayLiteral(items):
                kinds = shapes.halves_of(made)
                halves = [expressions.stored(each, kinds[at % 2]).text for at, each in enumerate(items)]
                return Code(
                    ", ".join(
                        f"{{{key}, {value}}}" for key, value in zip(halves[::2], halves[1::2], strict=True)
                    ),
                    AUTO,
                )
            case "objects", _:
                return expressions.value(inner, shapes.vector(ANY))
            case "generator", Lambda():
                return expressions.lambdas.generator(inner, shapes.item_of(made))
        return self.write(argument)

    def _as_base(self, code: Code) -> Code:
        base = self._types.container_base(shapes.pointee(code.type) or code.type)
        if base is None:
            raise UnwritableError("C++ cannot override the methods of a container")
        return Code(f"*{code.at(Binding.PREFIX)}", base, Binding.PREFIX)

    def _as_text(self, code: Code) -> Code:
        return self._conversions.fitted(code, STRING)

    def _function(self, node: Expression) -> Code:
        """The rows that make functions give generic ones, which need no conversion."""
        code = (
            self._expressions.emit(node)
            if isinstance(node, Lambda | Operation)
            else self._expressions.known(node)
        )
        if isinstance(node.type, Declared) and (method := self._plan.called_method(node.type.name)):
            own = Signature(tuple(each.type for each in method.parameters), method.result)
            return self._conversions.fitted(code, self._types.value(own))
        return Code("support::NaturalOrder()", AUTO) if code.type is shapes.NULL else code

    def _stream(self, node: Expression) -> Code:
        code = self._expressions.emit(node)
        item = shapes.item_of(code.type)
        return self._conversions.fitted(
            code, shapes.sequence(self._types.item(node.type) if item is AUTO else item)
        )

    def _listed(self, node: Expression) -> Code:
        code = self.iterable(node)
        return self._conversions.fitted(code, shapes.vector(shapes.item_of(code.type)))

    def _result(self, node: Operation, stated: str | None, made: Type, given: list[Type]) -> Type:
        if stated is None:
            declared = traits(node.name).signature.result
            is_fixed = not any(variables_in(declared)) and plain(declared) not in (Simple.UNKNOWN, ANY)
            kind = (
                self._types.value(declared)
                if is_fixed and str(declared) not in ("text[]", "collector")
                else made
            )
            return shapes.maybe(kind) if isinstance(declared, Nullable) and is_fixed else kind
        first, last = given[0] if given else AUTO, given[-1] if given else AUTO
        item, (key, mapped) = shapes.item_of(first), shapes.halves_of(first)
        if shapes.name_of(first) != shapes.PAIR and not shapes.is_map(first):
            key = item
        named = {
            "item": item,
            "key": key,
            "mapped": mapped,
            "same": first,
            "last": last,
            "auto": AUTO,
            "result": made,
        }
        named |= {"items": shapes.vector(item), "keys": shapes.vector(key), "values": shapes.vector(mapped)}
        named |= {"stream": shapes.sequence(item), "option": Builtin(shapes.OPTION, (item,))}
        named |= {"found": shapes.pointer(mapped) if shapes.is_container(mapped) else shapes.maybe(mapped)}
        named |= {"texts": shapes.vector(STRING), "key_set": Builtin("support::OrderedSet", (key,))}
        name = stated.removesuffix("?")
        kind = named.get(name) or self._types.value(parse_type(name))
        return shapes.maybe(kind) if name != stated else kind


def _bound(variable: Type, generic: Type, given: Type) -> Type:
    """What a type variable stands for in the first argument."""
    parts = generic.arguments if isinstance(generic, Builtin) else ()
    if len(parts) == 2 and variable in parts:
        return shapes.halves_of(given)[parts.index(variable)]
    return shapes.halves_of(given)[0] if shapes.is_map(given) else shapes.item_of(given)
