"""What a use of the library means by the table. A formula that starts with `=` is stored into `$0`."""

import ast
import re

from codeferry.languages.cpp.reader.arithmetic import arithmetic
from codeferry.languages.cpp.reader.conversions import fitted, index, joined, text
from codeferry.languages.cpp.reader.idioms import simplified
from codeferry.languages.cpp.reader.kinds import BYTE, TEXT, in_bytes, name_of
from codeferry.languages.cpp.reader.operands import Operands
from codeferry.languages.cpp.reader.places import element, is_pure, updated
from codeferry.languages.cpp.reader.prelude_index import instantiated, passed
from codeferry.languages.cpp.reader.scope import Scope, UnmappedError
from codeferry.languages.cpp.reader.shapes import RANGES, Use, arguments_of, generalised
from codeferry.languages.cpp.reader.texts import shown
from codeferry.languages.cpp.reader.words import NO_OPERAND, WORDS
from codeferry.languages.tables.formulas import Application, parse_formula, plain
from codeferry.pivot.expressions import Convert, Expression, Operation
from codeferry.pivot.operations import POSITION, traits
from codeferry.pivot.types import BIGINT, I32, I64, Array, Int, Simple, Type
from codeferry.records.errors import CannotRunError


def meaning(scope: Scope, use: Use) -> Expression:
    """An iterator that the library gives is its position."""
    arguments = list(arguments_of(scope, use))
    for level in RANGES:
        for is_exact in (True, False):
            shapes = tuple(
                generalised(each.shape, level, is_exact=is_exact) for each in arguments[use.is_method :]
            )
            found = (scope.catalogue.library.table.formula(owner, use.name, shapes) for owner in use.owners)
            if formula := use.formula or next(filter(None, found), None):
                return _applied(formula, Operands(scope, use, arguments, by_wholes=level != RANGES[-1]))
    raise UnmappedError(f"{use.owners[0]}::{use.name}({','.join(shapes)})")


def _applied(row: str, given: Operands) -> Expression:
    is_stored, formula = row.startswith("="), row.removeprefix("=").strip()
    if re.fullmatch(r"\w+\.\w+", formula):
        formula = f"{formula}({', '.join(f'${at}' for at in range(len(given.slots)))})"
    for at, slot in list(enumerate(given.slots))[is_stored:]:
        is_reused = len(re.findall(rf"\${at}\b", formula)) > 1
        if (is_reused or (is_stored and slot.value)) and not is_pure(given[at]):
            given.once(at)

    def stored(old: Expression) -> Expression:
        given.values[0] = old
        return _Formula(given, old.type).of(formula)

    try:
        made = (
            updated(given.scope, given[0], stored) if is_stored else _Formula(given, given.result).of(formula)
        )
    except (SyntaxError, ValueError) as error:
        raise CannotRunError(
            f"The library table's row for {given.use.name} is not valid: {error}."
        ) from error
    return given.around(made)


class _Vocabulary:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def text_of(self, value: Expression) -> Expression:
        return shown(self._scope, value)

    def prelude_function(self, name: str, arity: int) -> str:
        return self._scope.catalogue.prelude()[name, arity].id

    def simplified(self, operation: Operation) -> Expression:
        return simplified(operation)


class _Formula(Application):
    """Gives each call the types that its arguments imply, since C++ converts between many more of them."""

    def __init__(self, given: Operands, result: Type) -> None:
        super().__init__(_Vocabulary(given.scope), (), result)
        self._given = given

    def of(self, formula: str) -> Expression:
        wanted = None if self.result is Simple.UNKNOWN else self.result
        return fitted(self._evaluate(parse_formula(formula), wanted), self.result)

    def _evaluate(self, node: ast.expr, wanted: Type | None = None) -> Expression:
        match node:
            case ast.Constant(str(words)):
                return text(words)
            case ast.Name(name) if name[1:].isdigit():
                return self._given[int(name[1:])]
            case ast.Call(ast.Name(name), []) if name in WORDS:
                return WORDS[name](self._given, NO_OPERAND)
            case ast.Call(ast.Name(name), [ast.Name(slot)]) if name in WORDS:
                return WORDS[name](self._given, int(slot[1:]))
            case ast.Call(ast.Name("index"), [operand]):
                return index(self._evaluate(operand))
            case ast.Call(ast.Name("element"), [items, position]):
                return element(self._evaluate(items), index(self._evaluate(position)))
            case ast.Call(ast.Name("remainder"), [left, right]):
                return arithmetic("%", self._evaluate(left), self._evaluate(right))
            case ast.Call(ast.Name("code"), [operand]):
                return Convert(self._evaluate(operand), type=I32)
            case ast.Call(ast.Name("char"), [operand]):
                return fitted(self._evaluate(operand), BYTE)
        return super()._evaluate(node, wanted)

    def _call(self, name: str, arguments: tuple[Expression, ...], wanted: Type | None) -> Expression:
        if name[0].isupper():
            return simplified(self._given.scope.helper(name, *arguments))
        if name == "text.concat":
            return joined(
                *(fitted(each, TEXT) if isinstance(each.type, Array) else each for each in arguments)
            )
        signature = instantiated(traits(name).signature, arguments)
        operands = tuple(map(_operand, arguments, (*signature.parameters, *[Simple.ANY] * len(arguments))))
        result = in_bytes(plain(signature.result))
        if result in (I64, BIGINT) and name.startswith("math."):
            result = operands[0].type
        elif wanted and name_of(wanted) and name_of(result):
            result = wanted
        return simplified(Operation(name, operands, type=result))


def _operand(value: Expression, kind: Type) -> Expression:
    if kind in (I64, BIGINT) and isinstance(value.type, Int):
        return value
    return passed(value, I32 if kind == POSITION else in_bytes(kind))
