"""Expressions, by their kind."""

import math
from collections.abc import Callable
from dataclasses import replace

from codeferry.languages.cpp.reader.arithmetic import (
    RELATIONS,
    arithmetic,
    logical,
    negated,
    ordinal,
    related,
)
from codeferry.languages.cpp.reader.calls import invocation, own_call, returned_place
from codeferry.languages.cpp.reader.constructions import (
    allocated,
    allocation,
    braced,
    construction,
    listed_items,
)
from codeferry.languages.cpp.reader.conversions import all_letters, constant, converted, fitted, index, truth
from codeferry.languages.cpp.reader.cursors import (
    advanced,
    compared,
    distance,
    escaped,
    is_somewhere,
    target_of,
)
from codeferry.languages.cpp.reader.entities import FUNCTIONS, is_made_up
from codeferry.languages.cpp.reader.errors import thrown
from codeferry.languages.cpp.reader.facts import Node
from codeferry.languages.cpp.reader.kinds import BYTE, TEXT, is_scalar
from codeferry.languages.cpp.reader.lambdas import function_value, read_lambda
from codeferry.languages.cpp.reader.library_calls import (
    assignment,
    checked_cast,
    library_call,
    swap,
    three_way,
)
from codeferry.languages.cpp.reader.objects import default, deleted
from codeferry.languages.cpp.reader.places import assigned, effects_only, evaluated, half, updated
from codeferry.languages.cpp.reader.pointers import makes_cursor
from codeferry.languages.cpp.reader.rows import Use, meaning
from codeferry.languages.cpp.reader.scope import Scope, UnmappedError
from codeferry.languages.cpp.reader.survey import STEPS
from codeferry.languages.cpp.reader.texts import string_literal
from codeferry.languages.cpp.reader.variables import field_of, is_in_linked_list
from codeferry.languages.cpp.testing.assertions import assertion, closeness
from codeferry.languages.reading.building import NULL, after, choice, compare, function, number, operation
from codeferry.languages.reading.unreadable import UnreadableError
from codeferry.pivot.expressions import (
    Cast,
    Comparison,
    Expression,
    FieldAccess,
    Literal,
    Unary,
    UnaryOperator,
)
from codeferry.pivot.passes.building import negate
from codeferry.pivot.statements import Block, Statement
from codeferry.pivot.types import F64, I32, Array, Builtin, Declared, Float, Int, Simple, Type

_BETWEEN_NUMBERS = frozenset({
    "IntegralCast", "IntegralToBoolean", "IntegralToFloating", "FloatingToIntegral", "FloatingToBoolean",
    "FloatingCast",
})  # fmt: skip
_PRELUDE_FIELDS = frozenset(f"tm_{each}" for each in "sec min hour mday mon year wday yday isdst".split())
_UNSIGNED = Array(Int(8, signed=False))
_BYTE_FORMS: dict[tuple[Type, Type], str] = {
    (TEXT, _UNSIGNED): "Bytes.unsigned_of",
    (_UNSIGNED, TEXT): "Bytes.text_from",
}
_UNREAD = {
    "RecoveryExpr": "code that does not compile",
    "CXXTypeidExpr": "typeid",
    "UnaryExprOrTypeTraitExpr": "the size of an array whose length is not constant",
}


def read_value(scope: Scope, node: Node) -> Expression:
    if makes_cursor(scope, node):
        if is_in_linked_list(scope, node.type):
            raise UnreadableError("an iterator of a linked list that is kept")
        return escaped(scope.cursor(node), scope.type_of(node))
    if (read := _READERS.get(node.kind)) is None:
        raise UnreadableError(_UNREAD.get(node.kind, f"an expression of the kind {node.kind}"))
    return read(scope, node)


def read_effect(scope: Scope, node: Node) -> Block:
    """An expression whose value is dropped."""
    catalogue, named = scope.catalogue, scope.named(node)
    if (checked := assertion(scope, node)) is not None:
        return checked
    match node.kind:
        case "Binary" if node.word == ",":
            return scope.effect(node[0]) + scope.effect(node[1])
        case "Cast" if node.word == "ToVoid":
            return scope.effect(node[0])
        case "Call" if (
            not named.ours and not named.name.startswith("operator") and catalogue.is_cursor(node.type)
        ):
            return evaluated(library_call(scope, node))
        case "Construct" | "Call" if not node.place and catalogue.fact(node.type).kind == "record":
            if catalogue.is_destroyed(node.type):
                raise UnreadableError("a temporary whose destructor has effects")
    if makes_cursor(scope, node):
        cursor = scope.cursor(node)
        return evaluated(cursor.items if isinstance(cursor.position, Literal) else cursor.position)
    if node.word in STEPS:
        return evaluated(_stepped(scope, node, yields_old=False))
    return evaluated(scope.value(node))


def _constant(scope: Scope, node: Node) -> Expression:
    kind, written = scope.type_of(node), scope.text[node.begin : node.end].lower()
    if isinstance(kind, Float):
        is_pi = kind == F64 and float(node.word) == math.pi
        return operation("math.pi", F64) if is_pi else constant(float(node.word), kind)
    if isinstance(kind, Declared):
        return _member_numbered(scope, node.type, node.word)
    if not is_scalar(kind):
        raise UnreadableError(f"a constant of type {kind}")
    return constant(int(node.word), kind, 16 if written.startswith(b"0x") else 10)


def _member_numbered(scope: Scope, enum: int, value: str) -> Expression:
    catalogue = scope.catalogue
    member = next(each for each in catalogue.members(catalogue.class_of(enum)) if each.value == value)
    return FieldAccess(catalogue.naming.id(member), type=catalogue.type(enum))


def _name(scope: Scope, node: Node) -> Expression:
    catalogue, named = scope.catalogue, scope.named(node)
    if named in scope.bindings:
        return scope.bindings[named]
    if named.ours and named.kind in FUNCTIONS:
        return function_value(scope, named)
    if named.ours and named.kind in ("global", "enumerator"):
        return field_of(scope, named)
    if named.ours and named.value:
        return _constant(scope, Node("Constant", type=node.type, word=named.value))
    if named.ours:
        raise UnreadableError(f"the variable {named.name}, whose declaration could not be read")
    if named.kind == "function" and named.static:
        parameters = tuple(scope.temporary("argument", catalogue.type(each)) for each in named.takes)
        given = tuple(scope.given(each, taken) for each, taken in zip(parameters, named.takes, strict=True))
        return function(parameters, library_call(scope, Node("Call", given, named.type, node.symbol)))
    owner = named.path.rpartition("::")[0] or "std"
    if formula := catalogue.library.table.formula(owner, named.name, None):
        return meaning(scope, Use((owner,), named.name, (), node.type, formula=formula))
    raise UnmappedError(named.path)


def _member(scope: Scope, node: Node) -> Expression:
    catalogue, field, holder = scope.catalogue, scope.named(node), node[0]
    if field.ours:
        return field_of(scope, field, scope.value(holder))
    if isinstance(kind := scope.type_of(holder), Declared) and field.name in _PRELUDE_FIELDS:
        return FieldAccess(f"{kind.name}.{field.name}", scope.value(holder), type=scope.type_of(node))
    if field.path == "std::sub_match::matched":
        return half(scope.value(holder), 1)
    if field.path not in ("std::pair::first", "std::pair::second"):
        raise UnmappedError(field.path)
    if (
        holder.kind == "Call"
        and catalogue.is_iterator(catalogue.parts(holder.type)[0])
        and field.name == "second"
    ):
        return library_call(scope, holder)  # whether `insert` added the item
    return half(scope.value(holder), field.name == "second")


def _call(scope: Scope, node: Node) -> Expression:
    catalogue, callee = scope.catalogue, scope.named(node)
    if (checked := assertion(scope, node)) is not None:
        return effects_only(checked)
    if (close := closeness(scope, node)) is not None:
        return close
    if callee.kind == "lambda":
        return invocation(scope, node[0], node.children[1:])
    if callee.ours and callee.kind == "conversion" and callee.implicit:
        return scope.value(node[0])  # a lambda as a pointer to a function
    if callee.ours and is_made_up(callee) and (callee.copies or callee.moves):
        return assignment(scope, node[0], node[1])
    if callee.ours:
        is_value = catalogue.is_writable_reference(callee.type) and not catalogue.is_object(callee.type)
        return (
            returned_place(scope, node)
            if is_value and catalogue.survey.is_stored_into(node)
            else own_call(scope, node)
        )
    return swap(scope, node) if callee.name == "swap" else library_call(scope, node)


def _cast(scope: Scope, node: Node) -> Expression:
    catalogue, kind, source = scope.catalogue, scope.type_of(node), node[0]
    if node.word in _BETWEEN_NUMBERS:
        if isinstance(kind, Declared):
            return _member_numbered(scope, node.type, source.word)
        value = scope.value(source)
        return converted(ordinal(value) if isinstance(value.type, Declared) else value, kind)
    match node.word:
        case "NullToPointer":
            return NULL
        case "PointerToBoolean":
            is_cursor = catalogue.is_cursor(source.type) or scope.named(source).name == "memchr"
            return is_somewhere(scope.cursor(source)) if is_cursor else truth(scope.value(source))
        case "DerivedToBase" | "UncheckedDerivedToBase" | "ArrayToPointerDecay":
            return scope.value(source)
        case "BaseToDerived" | "Dynamic" if (
            node.word != "Dynamic" or catalogue.fact(node.type).kind != "pointer"
        ):
            return Cast(scope.value(source), type=kind)
        case "Dynamic":
            return checked_cast(scope, scope.value(source), kind)
        case "NoOp" if scope.type_of(source) == kind and isinstance(kind, Declared | Builtin):
            return scope.value(source)  # a `const_cast`
        case "BitCast" if scope.named(source).name in ("malloc", "calloc"):
            return allocated(scope, node)
        case "BitCast" if catalogue.fact(node.type).read_only and (
            form := _BYTE_FORMS.get((scope.type_of(source), kind))
        ):
            return scope.helper(form, scope.value(source))
        case "BitCast" if catalogue.fact(node.type).read_only and (scope.type_of(source), kind) == (
            Array(BYTE),
            _UNSIGNED,
        ):
            cursor = scope.cursor(source)
            return scope.helper(
                "Bytes.unsigned_of", escaped(replace(cursor, items=all_letters(cursor.items)), TEXT)
            )
        case "ToVoid":
            return effects_only(scope.effect(source))
    raise UnreadableError("a cast that reinterprets memory")


def _unary(scope: Scope, node: Node) -> Expression:
    catalogue, operand = scope.catalogue, node[0]
    match node.word:
        case "*" if scope.named(operand).name == "operator->" and not scope.named(operand).ours:
            return library_call(scope, operand)
        case "*" if catalogue.is_cursor(operand.type) and operand.kind != "CXXThisExpr":
            return target_of(scope, scope.cursor(operand))
        case "*" | "&" | "+":
            return scope.value(operand)
        case "-":
            return negated(scope.value(operand))
        case "!":
            return negate(truth(scope.value(operand)))
        case "~":
            value = scope.value(operand)
            return Unary(UnaryOperator.INVERT, value, type=value.type)
    return _stepped(scope, node, yields_old=node.kind == "Postfix")


def _stepped(scope: Scope, node: Node, *, yields_old: bool) -> Expression:
    def change(old: Expression) -> Expression:
        old = old if getattr(old.type, "bits", 8) >= 32 else converted(old, I32)
        return arithmetic(node.word[0], old, number(1))

    return updated(scope, scope.value(node[0]), change, yields_old=yields_old)


def _binary(scope: Scope, node: Node) -> Expression:
    catalogue, sign, (first, second) = scope.catalogue, node.word, node.children
    if sign == ",":
        return after(scope.effect(first), scope.value(second))
    if any(catalogue.is_cursor(each.type) or scope.named(each).name == "memchr" for each in node.children):
        return (
            converted(distance(scope, second, first), scope.type_of(node))
            if sign == "-"
            else compared(scope, sign, first, second)
        )
    left, right = scope.value(first), scope.value(second)
    if sign in ("&&", "||"):
        return logical(sign, truth(left), truth(right))
    if sign == "<=>":
        return three_way(scope, left, right, first.type)
    if sign not in RELATIONS:
        return arithmetic(sign, left, right)
    if catalogue.fact(first.type).kind not in ("pointer", "null"):
        return related(sign, left, right)
    if sign not in ("==", "!="):
        raise UnreadableError("the order of addresses")
    left, right = (right, left) if left == NULL else (left, right)
    return compare(Comparison.SAME if sign == "==" else Comparison.NOT_SAME, left, right)


def _assign(scope: Scope, node: Node) -> Expression:
    target, value = scope.value(node[0]), scope.value(node[1])
    if node.word == "=":
        return assigned(scope, target, value)
    steps: list[Statement] = []
    if any(
        each.kind in ("Assign", "Postfix", "Invoke") or scope.catalogue.survey.may_change(each, node[0])
        for each in node[1].walk()
    ):
        value = scope.snapshot(value, steps)  # C++ reads the target only after this
    kind = scope.catalogue.type(node.computed)
    return after(
        steps, updated(scope, target, lambda old: arithmetic(node.word[:-1], converted(old, kind), value))
    )


def _conditional(scope: Scope, node: Node) -> Expression:
    if (checked := assertion(scope, node)) is not None:
        return effects_only(checked)
    kind, condition = scope.type_of(node), truth(scope.value(node[0]))
    if kind is Simple.VOID:
        return choice(condition, *(effects_only(scope.effect(each)) for each in node.children[1:]), kind)
    then, otherwise = (fitted(scope.value(each), kind) for each in node.children[1:])
    return choice(condition, then, otherwise, kind)


def _subscript(scope: Scope, node: Node) -> Expression:
    return target_of(scope, advanced(scope, scope.cursor(node[0]), index(scope.value(node[1]))))


def _delete(scope: Scope, node: Node) -> Expression:
    return effects_only(deleted(scope, scope.value(node[0]), scope.catalogue.pointee(node[0].type)))


_READERS: dict[str, Callable[[Scope, Node], Expression]] = {
    "Constant": _constant,
    "String": lambda scope, node: string_literal(node),
    "Null": lambda scope, node: NULL,
    "Zero": lambda scope, node: default(scope, node.type),
    "Name": _name,
    "Member": _member,
    "CXXThisExpr": lambda scope, node: scope.this,
    "Call": _call,
    "Invoke": lambda scope, node: invocation(scope, node[0], node.children[1:]),
    "Construct": construction,
    "List": braced,
    "CXXStdInitializerListExpr": listed_items,
    "New": allocation,
    "CXXDeleteExpr": _delete,
    "Lambda": read_lambda,
    "Cast": _cast,
    "Unary": _unary,
    "Postfix": _unary,
    "Binary": _binary,
    "Assign": _assign,
    "ConditionalOperator": _conditional,
    "Subscript": _subscript,
    "CXXThrowExpr": lambda scope, node: effects_only((thrown(scope, node),)),
}
