"""A use of the library, looked up in the reading table by the shapes of its arguments.

| shape | argument | in the formula |
|---|---|---|
| `int`, `float`, `char`, `bool`, `null`, `items`, `listed`, `function`, `other` | a value of that kind | one value |
| `string`, `chars`, or `text` for either | a `std::string`, a `const char*` | one value |
| `range` | two iterators | the container and two positions |
| `whole`, or `letters` for a string | the same, from end to end | the container |
| `position` | one iterator | the container and a position |
| `key`, `appender` | an iterator of a set or a map; a `back_inserter` | its key; the container |

A method's own iterators come without their container. A formula that starts with `=` is stored into `$0`.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from codeferry.languages.cpp.reader import patterns
from codeferry.languages.cpp.reader.arithmetic import arithmetic
from codeferry.languages.cpp.reader.comparing import applied, binary, order_by, relation
from codeferry.languages.cpp.reader.conversions import all_letters, fitted, index, joined, listed, text, truth
from codeferry.languages.cpp.reader.cursors import escaped, has_key, is_whole, span_of, target_of
from codeferry.languages.cpp.reader.facts import NONE, Node
from codeferry.languages.cpp.reader.keys import rank
from codeferry.languages.cpp.reader.kinds import (
    BYTE,
    CONTAINERS,
    MAPS,
    SETS,
    TEXT,
    argument_of,
    element_of,
    in_bytes,
    is_scalar,
    name_of,
)
from codeferry.languages.cpp.reader.objects import copied, default, kept, mapped
from codeferry.languages.cpp.reader.places import (
    done,
    effects_only,
    element,
    evaluated,
    is_pure,
    stable,
    stored,
    updated,
)
from codeferry.languages.cpp.reader.prelude_index import instantiated, passed
from codeferry.languages.cpp.reader.scope import Cursor, Scope, UnmappedError
from codeferry.languages.cpp.reader.texts import shown
from codeferry.languages.reading.building import after, function, number, operation
from codeferry.languages.reading.unreadable import UnreadableError
from codeferry.languages.tables.formulas import Application, parse_formula, plain
from codeferry.pivot.expressions import Call, Convert, Expression, Literal, Local, Operation
from codeferry.pivot.operations import POSITION, traits
from codeferry.pivot.statements import Statement
from codeferry.pivot.types import (
    BIGINT,
    I32,
    I64,
    Array,
    Builtin,
    Float,
    Int,
    Signature,
    Simple,
    Text,
    Type,
)
from codeferry.records.errors import CannotRunError

_AT_OWN_PLACES = ("insert", "erase", "replace")
_RANGES = ("letters", "whole", "range")


@dataclass(frozen=True)
class Use:
    """The object of a method is the first of `nodes`. Pointers among the first `positions` count as iterators."""

    owners: tuple[str, ...]
    name: str
    nodes: tuple[Node, ...]
    result: int
    is_method: bool = False
    positions: int = 0
    formula: str = ""


@dataclass(frozen=True)
class _Argument:
    shape: str
    node: Node
    cursors: tuple[Cursor, ...] = ()


def meaning(scope: Scope, use: Use) -> Expression:
    """An iterator that the library gives is its position."""
    arguments = list(_arguments(scope, use))
    own = arguments[use.is_method :]
    for level in range(len(_RANGES)):
        for is_exact in (True, False):
            shapes = tuple(_shape(each.shape, level, is_exact=is_exact) for each in own)
            found = (scope.catalogue.library.table.formula(owner, use.name, shapes) for owner in use.owners)
            if formula := use.formula or next(filter(None, found), None):
                return _Evaluation(scope, use, arguments, is_whole=level < 2).of(formula)
    listed_shapes = ",".join(_shape(each.shape, 2, is_exact=False) for each in own)
    raise UnmappedError(f"{use.owners[0]}::{use.name}({listed_shapes})")


def _shape(shape: str, level: int, *, is_exact: bool) -> str:
    if shape in _RANGES:
        return _RANGES[max(level, _RANGES.index(shape))]
    return "text" if shape in ("string", "chars") and not is_exact else shape


def _arguments(scope: Scope, use: Use) -> Iterator[_Argument]:
    catalogue, nodes = scope.catalogue, list(use.nodes)

    def is_position(node: Node) -> bool:
        return catalogue.is_iterator(node.type) or (
            node in use.nodes[: use.positions] and catalogue.is_cursor(node.type)
        )

    while nodes:
        node = nodes.pop(0)
        if not is_position(node):
            yield _Argument(_shape_of(scope, node), node)
            continue
        first = scope.cursor(node)
        last = (
            scope.cursor(nodes[0]) if nodes and nodes[0].type == node.type and is_position(nodes[0]) else None
        )
        is_own_start = use.is_method and use.name == "insert" and node is use.nodes[1] and len(nodes) != 1
        if "insert" in catalogue.fact(node.type).name:
            yield _Argument("appender", node, (first,))
        elif last is None or is_own_start or not _is_range(use, node, first, last):
            yield _Argument("key" if has_key(first) else "position", node, (first,))
        else:
            nodes.pop(0)
            whole = "letters" if isinstance(first.items.type, Text) else "whole"
            yield _Argument(whole if is_whole(scope, first, last) else "range", node, (first, last))


def _is_range(use: Use, node: Node, first: Cursor, last: Cursor) -> bool:
    return node is use.nodes[use.is_method] or first.items == last.items


def _shape_of(scope: Scope, node: Node) -> str:
    fact, kind = scope.catalogue.fact(node.type), scope.type_of(node)
    if fact.kind in ("int", "float", "char", "bool", "null"):
        return fact.kind
    if node.word == "NullToPointer":
        return "null"
    if isinstance(kind, Text) or (kind == Array(BYTE) and fact.kind != "record"):
        return "string" if fact.kind == "record" else "chars"
    record = scope.catalogue.class_of(node.type)
    is_functor = any(each.name == "operator()" for each in scope.catalogue.members(record)) and record.ours
    if isinstance(kind, Signature) or is_functor or scope.catalogue.is_functor(node.type):
        return "function"
    if fact.name == "std::initializer_list":
        return "listed"
    return "items" if name_of(kind) in CONTAINERS else "other"


def part_of(scope: Scope, first: Node, last: Node) -> Expression:
    """A new list of the items between two iterators."""
    start, end = span_of(scope, first, last)
    items = _visited(scope, start)
    if is_whole(scope, start, end):
        return (
            operation("list.copy", items.type, items)
            if items is start.items or isinstance(start.items.type, Array)
            else items
        )
    part = operation("list.view", items.type, items, _place(scope, start), _place(scope, end))
    return operation("list.copy", items.type, part)


def _visited(scope: Scope, cursor: Cursor) -> Expression:
    items = listed(cursor.items)
    return scope.helper("Lists.reversed", items) if cursor.backward else items


def _place(scope: Scope, cursor: Cursor) -> Expression:
    if has_key(cursor) and cursor.backward:
        raise UnreadableError("a part of a set or a map, taken backward")
    return rank(scope, cursor.items, cursor.position) if has_key(cursor) else cursor.position


@dataclass(frozen=True)
class _Slot:
    """What `$n` stands for. A container that is gone through backward has its `cursor`."""

    node: Node
    value: Expression | None = None
    cursor: Cursor | None = None


class _Evaluation:
    def __init__(self, scope: Scope, use: Use, arguments: list[_Argument], *, is_whole: bool) -> None:
        self._scope, self._use = scope, use
        self._before: list[Statement] = []
        self._after: list[Statement] = []
        self._values: dict[int, Expression] = {}
        self._slots: list[_Slot] = []
        for each in arguments:
            self._slots += self._slots_of(each, is_whole=is_whole and each.shape in _RANGES[:2])
        first = arguments[0].node if arguments else Node()
        catalogue = scope.catalogue
        visited = catalogue.visited_type(first.type) if arguments and arguments[0].cursors else NONE
        self._item = (catalogue.parts(first.type) or (visited,))[-1]

    def _slots_of(self, argument: _Argument, *, is_whole: bool) -> list[_Slot]:
        scope, node = self._scope, argument.node
        if not argument.cursors:
            return [_Slot(node)]
        first = argument.cursors[0]
        if argument.shape == "key":
            return [_Slot(node, fitted(first.position, argument_of(first.items.type)))]
        has_no_places = is_whole or argument.shape == "appender"
        places = [] if has_no_places else [_Slot(node, _place(scope, each)) for each in argument.cursors]
        is_own = self._use.is_method and node is self._use.nodes[1] and self._use.name in _AT_OWN_PLACES
        is_own &= self._use.name != "insert" or argument.shape == "position"
        return places if is_own else [_Slot(node, first.items, first), *places]

    def of(self, formula: str) -> Expression:
        scope, is_stored = self._scope, formula.startswith("=")
        formula = formula.removeprefix("=").strip()
        for position in range(is_stored, len(self._slots)):
            is_reused = len(re.findall(rf"\${position}\b", formula)) > 1
            if (is_reused or (is_stored and self._slots[position].value)) and not is_pure(
                self.value(position)
            ):
                self._values[position] = scope.snapshot(self.value(position), self._before)
        try:
            if is_stored:
                result = updated(
                    scope,
                    self._slots[0].value or scope.value(self._slots[0].node),
                    lambda old: self._stored(formula, old),
                )
            else:
                result = self._result(formula, self._wanted())
        except (SyntaxError, ValueError, LookupError) as error:
            raise CannotRunError(
                f"The library table's row {formula!r} for {self._use.name} is not valid: {error!r}."
            ) from error
        if not self._after:
            return after(self._before, result)
        steps = list(self._before)
        if result.type is Simple.VOID:
            return done((*steps, *evaluated(result), *self._after), Literal(None, type=Simple.VOID))
        result = scope.snapshot(result, steps, "result")
        return done((*steps, *self._after), result)

    def _stored(self, formula: str, old: Expression) -> Expression:
        self._values[0] = old
        return self._result(formula, old.type)

    def _wanted(self) -> Type:
        catalogue, result = self._scope.catalogue, self._use.result
        is_position = catalogue.is_iterator(result) or (
            bool(self._use.positions) and catalogue.is_cursor(result)
        )
        is_position |= catalogue.is_iterator((catalogue.parts(result) or (NONE,))[0])
        return Simple.UNKNOWN if is_position else catalogue.type(result)

    def _result(self, formula: str, wanted: Type) -> Expression:
        if re.fullmatch(r"\w+\.\w+", formula):
            formula = f"{formula}({', '.join(f'${at}' for at in range(len(self._slots)))})"
        return fitted(_Formula(self, (), wanted, self).evaluate(formula), wanted)

    def value(self, position: int) -> Expression:
        if position not in self._values:
            slot = self._slots[position]
            is_reversed = slot.cursor is not None and slot.cursor.backward
            value = _visited(self._scope, slot.cursor) if slot.cursor and is_reversed else slot.value
            self._values[position] = value or self._scope.value(slot.node)
        return self._values[position]

    def as_text(self, letters: Expression) -> Expression:
        match letters:
            case Expression(type=Text()):
                return letters
            case Call(function, (Call(arguments=(Expression(type=Text()) as whole,)),)) if (
                ".reversed(" in function
            ):
                return self._scope.helper("Strings.reversed", whole)
        return self._scope.helper("Strings.of_letters", letters)

    def text_of(self, value: Expression) -> Expression:
        return shown(self._scope, value)

    def call(self, name: str, arguments: tuple[Expression, ...], wanted: Type | None) -> Expression:
        if name[0].isupper():
            return _simplified(self._scope.helper(name, *arguments))
        if name == "text.concat":
            return joined(
                *(fitted(each, TEXT) if isinstance(each.type, Array) else each for each in arguments)
            )
        signature = instantiated(traits(name).signature, arguments)
        given = tuple(map(_operand, arguments, (*signature.parameters, *[Simple.ANY] * len(arguments))))
        result = in_bytes(plain(signature.result))
        if result in (I64, BIGINT) and given and isinstance(given[0].type, Int) and name.startswith("math."):
            result = given[0].type
        elif (
            wanted not in (None, Simple.UNKNOWN, Simple.VOID)
            and not is_scalar(result)
            and result is not Simple.VOID
        ):
            result = wanted if name_of(result) and name_of(wanted) else result
        return _simplified(Operation(name, given, type=result))

    def special(self, name: str, position: int | None) -> Expression | None:
        """The words that C++ adds to formulas."""
        scope, item = self._scope, self._item
        if name == "length":
            return number(scope.catalogue.fact(self._use.result).values[0])
        if name == "target":
            pointer = self._slots[position or 0].node
            return scope.value(pointer[0]) if pointer.word == "&" else target_of(scope, scope.cursor(pointer))
        node = Node() if position is None else self._slots[position].node
        kind = scope.catalogue.type(item) if item != NONE else element_of(self.value(0).type)

        def apply(*operands: Expression) -> Expression:
            return applied(scope, node.type, lambda: self._function(position or 0), list(operands), item)

        def less(left: Expression, right: Expression) -> Expression:
            return truth(apply(left, right)) if node else relation(scope, "<", left, right, item)

        match name:
            case "kept":
                return kept(scope, scope.given(self.value(position or 0), node.type, place=node.place))
            case "copies":
                items = self.value(position or 0)
                held = scope.catalogue.visited_type(node.type) if self._slots[position or 0].cursor else item
                return (
                    mapped(scope, items, lambda each: copied(scope, each, held))
                    if scope.catalogue.needs_copying(held)
                    else items
                )
            case "fresh":
                value = (
                    default(scope, item)
                    if position is None
                    else copied(scope, self._once(position), node.type)
                )
                return function((), fitted(value, kind))
            case "pattern":
                return patterns.pattern(self.value(position or 0))
            case "pattern_flags":
                return patterns.pattern_flags(self.value(position or 0))
            case "replacement":
                return patterns.replacement(scope, self.value(position or 0))
            case "successor":
                each = scope.temporary("item", kind)
                return function(
                    (each,),
                    fitted(arithmetic("+", each if kind != BYTE else fitted(each, I32), number(1)), kind),
                )
            case "bytes":
                return self._bytes(node)
            case "key":
                return (
                    copied(scope, self.value(position or 0), node.type)
                    if node.place
                    else self.value(position or 0)
                )
            case "zero_for":
                return function(
                    (scope.temporary("key", argument_of(self.value(0).type)),), default(scope, item)
                )
            case "changing":
                return self._changing(position or 0)
            case "test" | "mapper":
                each = scope.temporary("item", kind)
                made = truth(apply(each)) if name == "test" else apply(each)
                is_kept = name == "mapper" and self._use.name == "transform"
                return function((each,), fitted(made, self._target_type(position or 0)) if is_kept else made)
            case "equal_to":
                each, other = scope.temporary("item", kind), self._once(position or 0)
                return function(
                    (each,),
                    relation(
                        scope, "==", each, fitted(other, kind) if isinstance(kind, Text) else other, item
                    ),
                )
            case "less":
                return binary(scope, kind, less)
            case "equal":
                return binary(
                    scope,
                    kind,
                    (lambda *both: truth(apply(*both)))
                    if node
                    else lambda *both: relation(scope, "==", *both, item),
                )
            case "order":
                return order_by(scope, kind, less)
            case "folder":
                total, each = scope.temporary("total", self._wanted()), scope.temporary("item", kind)
                return function(
                    (total, each), fitted(apply(total, each) if node else _sum(total, each), total.type)
                )
        return None

    def _target_type(self, position: int) -> Type:
        targets = [each.cursor for each in self._slots[:position] if each.cursor]
        return element_of(targets[-1].items.type)

    def _bytes(self, pointer: Node) -> Expression:
        """All that a pointer points to, NULs included."""
        if not self._scope.catalogue.is_cursor(pointer.type):
            return self._scope.value(pointer)
        cursor = self._scope.cursor(pointer)
        return escaped(replace(cursor, items=all_letters(cursor.items)), TEXT)

    def _once(self, position: int) -> Expression:
        value = self.value(position)
        if not isinstance(value, Local | Literal):
            value = self._values[position] = self._scope.snapshot(value, self._before)
        return value

    def _function(self, position: int) -> Expression:
        value = self.value(position)
        return value if is_pure(value) else self._once(position)

    def _changing(self, position: int) -> Expression:
        """A list whose changes reach the container."""
        scope, cursor = self._scope, self._slots[position].cursor
        items = cursor.items if cursor else self.value(position)
        is_backward = cursor is not None and cursor.backward
        if not (isinstance(items.type, Text) or is_backward):
            if name_of(items.type) in MAPS or (
                name_of(items.type) in SETS and self._use.name.startswith("erase")
            ):
                raise UnreadableError(f"{self._use.name} on a set or a map")
            return items if isinstance(items.type, Builtin) else listed(items)
        place = stable(scope, items, self._before)
        work = scope.snapshot(
            _visited(scope, Cursor(place, number(0), is_backward)),
            self._before,
            "letters" if isinstance(items.type, Text) else "backward",
        )
        result = scope.helper("Lists.reversed", work) if is_backward else work
        if isinstance(items.type, Text):
            self._after += stored(scope, place, scope.helper("Strings.of_letters", result))
        else:
            self._after += evaluated(scope.helper("Lists.put_back", result, place, number(0)))
        return work


def _simplified(made: Expression) -> Expression:
    """The pivot has operations of its own for sorting in the natural order."""
    match made:
        case Operation("list.sort_by", (items, Operation("order.natural"))):
            return operation("list.sort", Simple.VOID, items)
        case Call(name, (Operation("array.as_list", (items,)), start, end, Operation("order.natural"))):
            if ".Algorithms.sort(" in name:
                return operation("array.sort_range", Simple.VOID, items, start, end)
    return made


def _sum(total: Expression, item: Expression) -> Expression:
    if isinstance(total.type, Text):
        return joined(total, item)
    is_wider = isinstance(item.type, Float) and not (
        isinstance(total.type, Float) and total.type.bits >= item.type.bits
    )
    return arithmetic("+", fitted(total, item.type) if is_wider else total, item)


def _operand(value: Expression, kind: Type) -> Expression:
    if kind == POSITION:
        return passed(value, I32)
    if kind in (I64, BIGINT) and isinstance(value.type, Int):
        return value
    return passed(value, in_bytes(kind))


@dataclass(frozen=True)
class _Formula(Application):
    evaluation: _Evaluation

    def evaluate(self, formula: str) -> Expression:
        return self._evaluate(parse_formula(formula), None if self.result is Simple.UNKNOWN else self.result)

    def _evaluate(self, node: ast.expr, wanted: Type | None = None) -> Expression:
        match node:
            case ast.Constant(str(words)):
                return text(words)
            case ast.Name(name) if name[1:].isdigit():
                return self.evaluation.value(int(name[1:]))
            case ast.Call(ast.Name("index"), [operand]):
                return index(self._evaluate(operand))
            case ast.Call(ast.Name("nothing"), []):
                return effects_only(())
            case ast.Call(ast.Name("element"), [items, position]):
                return element(self._evaluate(items), index(self._evaluate(position)))
            case ast.Call(ast.Name("remainder"), [left, right]):
                return arithmetic("%", self._evaluate(left), self._evaluate(right))
            case ast.Call(ast.Name("letters"), [operand]):
                return self.evaluation.as_text(self._evaluate(operand))
            case ast.Call(ast.Name("code"), [operand]):
                return Convert(self._evaluate(operand), type=I32)
            case ast.Call(ast.Name("result"), [operand]):
                return fitted(self._evaluate(operand), self.result)
            case ast.Call(ast.Name("char"), [operand]):
                return fitted(self._evaluate(operand), BYTE)
            case ast.Call(ast.Name(name), [] | [ast.Name()] as given) if name != "text" and not re.fullmatch(
                r"[iuf]\d+|bigint", name
            ):
                position = next((int(each.id[1:]) for each in given if isinstance(each, ast.Name)), None)
                if (made := self.evaluation.special(name, position)) is not None:
                    return made
        return super()._evaluate(node, wanted)

    def _call(self, name: str, arguments: tuple[Expression, ...], wanted: Type | None) -> Expression:
        return self.evaluation.call(name, arguments, wanted)
