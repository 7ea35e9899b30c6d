"""Removes the difference between the unit in which a source measures text and the target's own.

Text at rest is in the target's form. It is split into the source's units where it is measured, and
joined again where a piece of it leaves the function.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Flag, auto

from codeferry.pivot.declarations import Function, FunctionKind, Visibility
from codeferry.pivot.expressions import (
    Assign,
    Call,
    Compare,
    Concatenate,
    Conditional,
    Expression,
    FieldAccess,
    Index,
    Lambda,
    Literal,
    Local,
    Operation,
)
from codeferry.pivot.operations import traits
from codeferry.pivot.passes.building import Names, bindings, store
from codeferry.pivot.passes.jumps import AnyLoop
from codeferry.pivot.passes.unitless import Unitless, is_plain, mark_unitless
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Block, Declare, Evaluate, ForEach
from codeferry.pivot.traversal import Node, children, map_children, walk
from codeferry.pivot.types import Builtin, Char, Float, Int, Simple, Text, TextUnit, Type

# These give one answer in either form, as long as both texts are in the same.
_COMPARISONS = frozenset(
    {"text.equals", "text.contains", "text.starts_with", "text.ends_with", "text.is_empty"}
)
_INTO_BUILDERS = frozenset({"builder.of", "builder.append", "builder.insert", "builder.replace"})
_OF_NUMBERS = ("number.", "int.", "float.", "big.", "decimal.")
_LOOP_WEIGHT = 4


class _Holds(Flag):
    """What a text may hold. With none of these, it is the same in both forms."""

    NOTHING_ODD = 0
    JOINED = auto()
    SPLIT = auto()
    HALF = auto()  # one half of a pair, which a neighbour may complete


def remove_text_units(
    function: Function, body: Block, program: Program, unit: TextUnit, names: Names
) -> Block:
    kinds = {node.type for node in walk(body) if isinstance(node, Expression)}
    if not any(isinstance(kind, Text | Char) and kind.unit not in (unit, "byte") for kind in kinds):
        return body
    body = mark_unitless(body)
    forms = _Forms(program)
    prologue = forms.plan(function, body, names)
    return prologue + map_children(body, forms.convert)


def _measured(node: Node) -> list[Expression]:
    match node:
        case Operation(name, arguments) if traits(name).measures and not isinstance(node, Unitless):
            return [each for each in arguments if isinstance(each.type, Text)]
        case ForEach(items=Expression(type=Text()) as items):
            return [items]
    return []


def _may_be_text(kind: Type) -> bool:
    return isinstance(kind, Text) or kind in (Simple.ANY, Builtin("char_sequence"))


def _stores(body: Block) -> list[tuple[str, Expression]]:
    stores = []
    for node in walk(body):
        match node:
            case Declare(Local(name, type=Text()), Expression() as value) | Assign(
                Local(name, type=Text()), value
            ):
                stores.append((name, value))
    return stores


def _gains(nodes: Iterable[Node], weight: int, gains: Counter[str]) -> Counter[str]:
    """For each local, how many conversions are saved by keeping it split."""
    for node in nodes:
        gains.update({each.name: weight for each in _measured(node) if isinstance(each, Local)})
        match node:
            case Declare(Local(name), Expression()) | Assign(Local(name)):
                gains[name] -= weight
        inner = weight * _LOOP_WEIGHT if isinstance(node, AnyLoop) else weight
        _gains(children(node), inner, gains)
    return gains


@dataclass
class _Forms:
    """`split` locals are kept in unit form. One that is set once and needed in both has a split twin."""

    program: Program
    holds: dict[str, _Holds] = field(default_factory=dict)
    split: set[str] = field(default_factory=set)
    twins: dict[str, Local] = field(default_factory=dict)

    def plan(self, function: Function, body: Block, names: Names) -> Block:
        """Chooses a form for each local, and gives the statements that put parameters into theirs."""
        gains, stores = _gains(body, 1, Counter()), _stores(body)
        handed_in = {each.name for n in walk(body) if isinstance(n, Lambda) for each in n.parameters}
        handed_in |= {node.variable.name for node in walk(body) if isinstance(node, ForEach)}
        declared = {node.variable.name for node in walk(body) if isinstance(node, Declare)} - handed_in
        self.holds = dict.fromkeys(declared, _Holds.NOTHING_ODD)
        self.split = {name for name in declared if gains[name] > 0}
        for local in _taken_from_outside(body):
            if local.name in self.split and _exits(local, body) > 1:
                self.split.remove(local.name)
                self.twins[local.name] = names.fresh(f"{local.name}_units", local.type)
        parameters = [Local(each.name, type=each.type) for each in function.parameters]
        either = [parameters[position] for position in _taken_in_either_form(function)]
        self.holds |= {each.name: _Holds.JOINED | _Holds.SPLIT for each in either}
        prologue: Block = ()
        for parameter in (each for each in parameters if gains[each.name] > 1):
            if parameter not in (*bindings(body), *either) and _exits(parameter, body):
                self.twins[parameter.name] = twin = names.fresh(f"{parameter.name}_units", parameter.type)
                prologue += (Declare(twin, _to_units(parameter)),)
            else:
                self.split.add(parameter.name)
                prologue += (store(parameter, _to_units(parameter)),)
        self._settle(stores)
        return prologue

    def _settle(self, stores: list[tuple[str, Expression]]) -> None:
        while True:
            before = dict(self.holds)
            for name, value in stores:
                self.holds[name] = self.holds.get(name, _Holds.JOINED) | self.form(value)
            if self.holds == before:
                return

    def form(self, text: Expression) -> _Holds:
        match text:
            case Literal(None) | Expression(type=Int() | Float() | Simple.BOOL):
                return _Holds.NOTHING_ODD
            case Expression() if is_plain(self._constant(text)):
                return _Holds.NOTHING_ODD
            case Expression(type=Char()):
                return _Holds.HALF
            case Local(name) | Assign(Local(name)):
                held = self.holds.get(name, _Holds.JOINED)
                return _Holds.SPLIT if held and name in self.split else held
            case Conditional(_, then, otherwise):
                return self.form(then) | self.form(otherwise)
            case Concatenate(parts):
                return self._joined_form(parts)
            case Operation("value.text", (value,)) if (
                isinstance(value.type, Text | Char | Int | Float) or value.type is Simple.BOOL
            ):
                return self.form(value)
            case Operation(name) if name.startswith(_OF_NUMBERS):
                return _Holds.NOTHING_ODD
            case Operation() if measured := _measured(text):
                return _Holds.SPLIT if any(map(self.form, measured)) else _Holds.NOTHING_ODD
            case Unitless(_, (whole, *_)):
                return self.form(whole)
        return _Holds.JOINED

    def _joined_form(self, parts: tuple[Expression, ...]) -> _Holds:
        walls = [False, *(is_plain(part) and part != Literal("", type=part.type) for part in parts), False]
        held = _Holds.NOTHING_ODD
        for place, form in enumerate(map(self.form, parts)):
            if _Holds.HALF in form:
                form &= ~_Holds.HALF
                form |= _Holds.NOTHING_ODD if walls[place] and walls[place + 2] else _Holds.SPLIT
            held |= form
        return held

    def _constant(self, expression: Expression) -> Expression:
        known = self.program.fields.get(expression.field) if isinstance(expression, FieldAccess) else None
        return known.constant if known and known.constant else expression

    def convert(self, node: Node) -> Node | Block:
        """The node with its operands in the forms that it needs."""
        match node:
            case Declare(Local(name) as local, Expression() as value) if name in self.twins:
                return replace(node, value=self._as_is(value)), Declare(self.twins[name], _to_units(local))
            case Declare(Local(name, type=Text()), Expression() as value) | Assign(
                Local(name, type=Text()), value
            ):
                return replace(
                    node, value=self._as_split(value) if name in self.split else self._as_is(value)
                )
            case Unitless(name, arguments):
                return Operation(name, tuple(map(self._as_is, arguments)), type=node.type)
            case Operation(name, arguments) if name in _COMPARISONS:
                forms = [self.form(each) for each in arguments]
                if len(forms) == 1 or not all(forms) or all(form == _Holds.JOINED for form in forms):
                    return map_children(node, self.convert)
                return replace(node, arguments=tuple(map(self._as_split, arguments)))
            case (
                Operation("value.text")
                | Concatenate()
                | Conditional()
                | Compare()
                | Evaluate()
                | Declare(_, None)
                | Lambda()
                | ForEach(Local(type=Text()))
            ):
                return map_children(node, self.convert)
        measured, unconcerned = _measured(node), self._unconcerned(node)

        def operand(child: Node) -> Node | Block:
            if not isinstance(child, Expression) or not _may_be_text(child.type) or id(child) in unconcerned:
                return self.convert(child)
            return self._as_split(child) if measured else self._as_joined(child)

        return map_children(node, operand)

    def _unconcerned(self, node: Node) -> set[int]:
        """The identities of the operands that may be in either form."""
        match node:
            case Operation(name, arguments) if name in _INTO_BUILDERS:
                return set(map(id, arguments))
            case Call(callee, arguments) if callee in self.program.functions:
                positions = _taken_in_either_form(self.program.functions[callee])
                needed = {id(each) for position, each in enumerate(arguments) if position not in positions}
                return set(map(id, arguments)) - needed
        return set()

    def _as_is(self, text: Expression) -> Expression:
        return map_children((text,), self.convert)[0]

    def _as_split(self, text: Expression) -> Expression:
        if isinstance(text, Local) and text.name in self.twins:
            return self.twins[text.name]
        needed = isinstance(text.type, Text) and _Holds.JOINED in self.form(text)
        return _to_units(self._as_is(text)) if needed else self._as_is(text)

    def _as_joined(self, text: Expression) -> Expression:
        converted = self._as_is(text)
        return (
            Operation("text.from_units", (converted,), type=text.type)
            if _Holds.SPLIT in self.form(text)
            else converted
        )


def _taken_in_either_form(function: Function) -> list[int]:
    """The parameters of a private function that it mostly measures, and callers need not join."""
    if function.visibility is not Visibility.PRIVATE or function.kind is not FunctionKind.METHOD:
        return []
    body = function.body or ()
    measured = {each.name for node in walk(body) for each in _measured(node) if isinstance(each, Local)}
    return [
        position
        for position, each in enumerate(function.parameters)
        if each.name in measured and _exits(Local(each.name, type=each.type), body) <= 1
    ]


def _taken_from_outside(body: Block) -> list[Local]:
    """The text locals that are set only once, to a text in the target's form."""
    stores = Counter(name for name, _ in _stores(body))
    return [
        node.variable
        for node in walk(body)
        if isinstance(node, Declare) and isinstance(node.value, Call | Index | FieldAccess)
        if stores[node.variable.name] == 1
    ]


def _exits(parameter: Local, body: Block) -> int:
    """How often a parameter is used where the target's form is needed."""
    return sum(
        parameter in children(node)
        and not (_measured(node) or isinstance(node, Compare | Unitless))
        and not (isinstance(node, Operation) and node.name in _COMPARISONS | _INTO_BUILDERS)
        for node in walk(body)
    )


def _to_units(text: Expression) -> Operation:
    return Operation("text.to_units", (text,), type=text.type)
