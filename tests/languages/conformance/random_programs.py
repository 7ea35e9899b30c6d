"""Random functions in the pivot itself, over every kind of integer. Each ends, and prints its state."""

from random import Random

from codeferry.languages.reading.building import operation, words
from codeferry.pivot import expressions as e
from codeferry.pivot import statements as s
from codeferry.pivot.declarations import (
    Function,
    FunctionKind,
    Module,
    Parameter,
    Span,
    TypeDeclaration,
    TypeKind,
)
from codeferry.pivot.passes.building import store
from codeferry.pivot.program import Program
from codeferry.pivot.types import BIGINT, F64, I8, I16, I32, I64, Array, Builtin, Int, Simple, Text
from codeferry.records.code import Symbols

OWNER = "chance.Functions"
U32, U64, BOOL = Int(32, signed=False), Int(64, signed=False), Simple.BOOL
PARAMETERS = (e.Local("a", type=I32), e.Local("b", type=I32), e.Local("c", type=I64))
_VARIABLES = (*PARAMETERS, e.Local("u", type=U32), e.Local("w", type=U64))
_CELLS = e.Local("cells", type=Array(I32))
_WIDE = (I32, I32, I64, U32, U64, BIGINT)
_NARROW = (I8, I16, Int(8, signed=False), Int(16, signed=False))
_CONSTANTS = (
    0,
    1,
    2,
    3,
    7,
    255,
    65536,
    2**31 - 1,
    -1,
    -5,
    -(2**31),
    2**32 - 1,
    2**63 - 1,
    -(2**63),
    2**64 - 1,
)
_ORDERS = [each for each in e.Comparison if "SAME" not in each.name]
_SPAN = Span("chance", 1, 1)
_Operator = e.BinaryOperator
_GROWING = (_Operator.ADD, _Operator.SUBTRACT, _Operator.MULTIPLY)
_DIVIDING = (_Operator.TRUNCATING_DIVIDE, _Operator.REMAINDER, _Operator.FLOORING_DIVIDE, _Operator.MODULO)
_BITWISE = (_Operator.AND, _Operator.OR, _Operator.XOR)


def random_program(seeds):
    functions = tuple(_function(f"function{seed}", _Body(Random(seed)).whole()) for seed in seeds)
    owner = TypeDeclaration(id=OWNER, name="Functions", span=_SPAN, kind=TypeKind.CLASS, members=functions)
    return Program("chance", (Module("chance", ("chance",), "Functions", (owner,)),), Symbols())


def _function(name, body):
    return Function(
        id=f"{OWNER}.{name}(int,int,long)",
        name=name,
        span=_SPAN,
        owner=OWNER,
        static=True,
        kind=FunctionKind.METHOD,
        parameters=tuple(Parameter(each.name, each.type) for each in PARAMETERS),
        result=Simple.VOID,
        body=body,
        text="",
    )


def _printing(*parts):
    shown = (each if each.type == Text() else operation("value.text", Text(), each) for each in parts)
    line = e.Concatenate(tuple(piece for each in shown for piece in (each, words(" "))), type=Text())
    return s.Evaluate(
        operation("printer.line", Simple.VOID, operation("console.output", Builtin("printer")), line)
    )


def _int(value):
    return e.Literal(value, type=I32)


class _Body:
    def __init__(self, random):
        self._random, self._loops, self._counters, self._made = random, [], [], 0

    def whole(self):
        start = [s.Declare(each, self._constant(each.type)) for each in _VARIABLES[len(PARAMETERS) :]]
        start.append(s.Declare(_CELLS, e.ArrayLiteral(tuple(map(_int, (3, -1, 0, 2))), type=_CELLS.type)))
        steps = (self._guarded((self._statement(2),)) for _ in range(4))
        cells = (e.Index(_CELLS, _int(at), type=I32) for at in range(4))
        return (*start, *steps, _printing(*_VARIABLES, *cells))

    def _pick(self, *options):
        chosen = self._random.choice(options)
        return chosen() if callable(chosen) else chosen

    def _fresh(self, stem):
        self._made += 1
        return f"{stem}{self._made}"

    def _constant(self, kind):
        low, high = -(2**70), 2**70
        if kind.bits:
            low, high = (-(2 ** (kind.bits - 1)), 2 ** (kind.bits - 1)) if kind.signed else (0, 2**kind.bits)
        return e.Literal(self._pick(*(each for each in _CONSTANTS if low <= each < high)), type=kind)

    def _variable(self, kind):
        return self._as(self._pick(*_VARIABLES, *self._counters), kind)

    def _as(self, value, kind):
        overflow = self._overflow(kind) if isinstance(value.type, Int) else e.Overflow.WRAPS
        return value if value.type == kind else e.Convert(value, overflow, type=kind)

    def _overflow(self, kind):
        return e.Overflow.RAISES if kind in (I32, I64) and self._random.random() < 0.1 else e.Overflow.WRAPS

    def _number(self, kind, depth):
        """Its left operand is never constant, since some compilers refuse a constant that overflows."""
        if depth <= 0:
            return self._variable(kind)

        def inner(of=kind):
            return self._number(of, depth - 1)

        def binary(operators, overflow=e.Overflow.WRAPS):
            right = self._pick(inner, lambda: self._constant(kind))
            right = inner() if right == e.Literal(0, type=kind) else right
            return e.Binary(self._pick(*operators), inner(), right, overflow, type=kind)

        return self._pick(
            *[lambda: binary(_GROWING, self._overflow(kind))] * 3,
            *[lambda: binary(_DIVIDING)] * 2,
            lambda: binary(_BITWISE),
            lambda: self._shift(inner()),
            lambda: e.Unary(self._pick(e.UnaryOperator.NEGATE, e.UnaryOperator.INVERT), inner(), type=kind),
            lambda: self._as(inner(self._pick(*_WIDE)), kind),
            lambda: self._as(self._as(inner(I32), self._pick(*_NARROW)), kind),
            lambda: self._as(self._scaled(inner(I64)), kind),
            lambda: self._as(self._cell(depth), kind),
            lambda: self._as(self._assignment(depth - 1), kind),
            lambda: e.Conditional(self._condition(depth - 1), inner(), inner(), type=kind),
        )

    def _shift(self, value):
        count = e.Binary(_Operator.AND, self._variable(I32), _int((value.type.bits or 32) - 1), type=I32)
        zero_filling = [_Operator.UNSIGNED_SHIFT_RIGHT] * (value.type in (I32, I64))
        operator = self._pick(_Operator.SHIFT_LEFT, _Operator.SHIFT_RIGHT, *zero_filling)
        return e.Binary(operator, value, count, type=value.type)

    def _scaled(self, value):
        real = e.Binary(_Operator.MULTIPLY, self._as(value, F64), e.Literal(-2.5, type=F64), type=F64)
        return self._as(real, self._pick(I32, I64))

    def _cell(self, depth):
        place = e.Binary(_Operator.REMAINDER, self._number(I32, depth - 1), _int(5), type=I32)
        return e.Index(_CELLS, place, type=I32)

    def _assignment(self, depth):
        target = self._pick(*_VARIABLES)
        change = e.Binary(
            self._pick(*_GROWING),
            e.Current(type=target.type),
            self._number(target.type, depth),
            type=target.type,
        )
        return e.Assign(target, change, self._pick(False, False, True), type=target.type)

    def _condition(self, depth):
        kind = self._pick(*_WIDE)
        comparison = e.Compare(
            self._pick(*_ORDERS), self._number(kind, depth), self._number(kind, depth - 1), type=BOOL
        )
        if depth <= 0 or self._random.random() < 0.6:
            return comparison
        return self._random.choice((e.And, e.Or))(comparison, self._condition(depth - 1), type=BOOL)

    def _block(self, depth):
        return tuple(self._statement(depth) for _ in range(self._random.randint(1, 2)))

    def _statement(self, depth):
        target = self._pick(*_VARIABLES)
        simple = (
            *[lambda: store(target, self._number(target.type, 2))] * 2,
            lambda: store(self._cell(1), self._variable(I32)),
            lambda: _printing(self._number(self._pick(*_WIDE), 3)),
            self._jump,
        )
        nested = (
            lambda: s.If(self._condition(1), self._block(depth - 1), self._block(depth - 1)),
            *[lambda: self._loop(depth)] * 2,
            lambda: self._switch(depth),
            lambda: s.Try(self._block(depth - 1), (), (s.Evaluate(self._assignment(0)),)),
        )
        return self._pick(*simple, *(nested if depth > 0 else ()))

    def _guarded(self, body):
        kinds = (Builtin("error.arithmetic"), Builtin("error.index"))
        handlers = (
            s.Handler((each,), e.Local(self._fresh("error"), type=each), (_printing(words("!")),))
            for each in kinds
        )
        return s.Try(body, tuple(handlers))

    def _jump(self):
        if not self._loops:
            return s.Evaluate(self._assignment(1))
        return s.If(
            self._condition(0), (self._random.choice((s.Break, s.Continue))(self._pick(*self._loops)),)
        )

    def _switch(self, depth):
        def case(*values):
            return s.SwitchCase(
                tuple(map(_int, values)), (*self._block(depth - 1), *self._pick((), (s.Break(),))), not values
            )

        subject = e.Binary(_Operator.AND, self._number(I32, 1), _int(3), type=I32)
        return s.Switch(subject, (case(0), case(1, 3), case()))

    def _loop(self, depth):
        counter, label = e.Local(self._fresh("i"), type=I32), self._fresh("loop")
        self._loops.append(label)
        self._counters.append(counter)
        body = self._block(depth - 1)
        del self._loops[-1], self._counters[-1]
        start, stop, stride = self._pick((0, 3, 1), (4, -1, -2))
        return s.ForRange(counter, _int(start), _int(stop), _int(stride), body, label)
