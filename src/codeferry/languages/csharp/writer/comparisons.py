"""Comparisons and tests of type."""

from dataclasses import replace
from typing import TYPE_CHECKING

from codeferry.languages.braces.code import Binding, Code, called, infix
from codeferry.languages.braces.operators import RELATIONS, negation
from codeferry.languages.braces.templates import template
from codeferry.languages.csharp.writer.literals import U64
from codeferry.languages.csharp.writer.names import SUPPORT
from codeferry.languages.csharp.writer.types import TEXT, is_number
from codeferry.languages.planning.generics import plain
from codeferry.pivot.declarations import TypeKind
from codeferry.pivot.expressions import Binary, BinaryOperator, Compare, Comparison, Literal
from codeferry.pivot.types import (
    I32,
    Array,
    Builtin,
    Declared,
    Int,
    Nullable,
    Signature,
    Simple,
    Type,
    Variable,
)

if TYPE_CHECKING:
    from codeferry.languages.csharp.writer.expressions import Expressions

_BOOL = Simple.BOOL


class Comparisons:
    def __init__(self, expressions: "Expressions") -> None:
        self._expressions, self._conversions, self._types = (
            expressions,
            expressions.conversions,
            expressions.types,
        )

    def write(self, node: Compare) -> Code:
        sign = RELATIONS[node.operator]
        if sign not in ("==", "!="):
            return self._ordering(node, sign)
        match node.left, node.right:
            case Binary(BinaryOperator.MODULO, type=Int()) as remainder, Literal(0):
                node = replace(node, left=replace(remainder, operator=BinaryOperator.REMAINDER))
            case Literal(None), other:
                node = replace(node, left=other, right=node.left)
        left, right = self._expressions.emit(node.left), self._expressions.emit(node.right)
        if right.type is Simple.NULL:
            left = self._conversions.cast(left, Simple.ANY) if self._types.is_struct(left.type) else left
        elif self._have_an_operator(left.type, right.type):
            left, right = self._alike(left, right, node)
        elif node.operator not in (Comparison.SAME, Comparison.NOT_SAME) or self._may_be_copied(left, right):
            function = "AreEqual" if node.operator in (Comparison.EQUAL, Comparison.NOT_EQUAL) else "AreSame"
            operands = (
                self._expressions.as_pivot(left, node.left),
                self._expressions.as_pivot(right, node.right),
            )
            equal = called(f"{SUPPORT}.{function}", operands, _BOOL)
            return equal if sign == "==" else negation(equal)
        elif not (
            self._conversions.fits(left.type, right.type) or self._conversions.fits(right.type, left.type)
        ):
            left = self._conversions.cast(left, Simple.ANY)
        return infix(left, sign, right, _BOOL)

    def is_instance(self, subject: Code, tested: Type) -> Code:
        if subject.type is not Simple.ANY and not self._conversions.fits(
            self._types.held(tested), subject.type
        ):
            subject = self._conversions.cast(subject, Simple.ANY)
        if test := self.special_test(tested):
            row = template(self._types.qualified(test).replace("$0", "_0"))
            return Code(row.filled([subject]), _BOOL, row.binding)
        return Code(
            f"{subject.at(Binding.PREFIX)} is {self._types.exact_class(tested)}", _BOOL, Binding.RELATION
        )

    def special_test(self, tested: Type) -> str:
        """The template for a type that is no single class in C#."""
        row = self._expressions.plan.library.types.get(tested.name) if isinstance(tested, Builtin) else None
        return row.test if row else ""

    def _have_an_operator(self, left: Type, right: Type) -> bool:
        """Whether `==` compares them by value."""
        first, second = plain(left), plain(right)
        declaration = self._expressions.plan.hierarchy.declaration(first)
        is_simple = first in (TEXT, _BOOL) or (declaration is not None and declaration.kind is TypeKind.ENUM)
        return (is_number(first) and is_number(second)) or (first == second and is_simple)

    def _may_be_copied(self, left: Code, right: Code) -> bool:
        """Whether C# may have boxed anew what is one object in the pivot."""
        kinds = (left.type, right.type)
        is_class = any(isinstance(each, Declared | Builtin | Array | Signature) for each in kinds)
        return not is_class or any(
            self._types.is_struct(plain(each)) or isinstance(each, Variable) for each in kinds
        )

    def _alike(self, left: Code, right: Code, node: Compare) -> tuple[Code, Code]:
        """An unsigned number has no operator with a signed one, and one that is nullable may be unboxed."""
        kind = self._types.held(node.left.type)
        if not is_number(kind):
            return left, right
        if U64 in (left.type, right.type) and kind != U64:
            left = self._conversions.exactly(left, kind)
        kind = kind if not isinstance(self._types.held(node.right.type), Nullable) else Nullable(kind)
        return self._conversions.fitted(left, kind), self._conversions.fitted(right, kind)

    def _ordering(self, node: Compare, sign: str) -> Code:
        left, right = self._expressions.plain(node.left), self._expressions.plain(node.right)
        if is_number(left.type) and is_number(right.type):
            left, right = self._alike(left, right, node)
            return infix(left, sign, right, _BOOL)
        function = "string.CompareOrdinal" if left.type == right.type == TEXT else f"{SUPPORT}.Compare"
        return infix(called(function, (left, right), I32), sign, Code("0", I32), _BOOL)
