"""The state of translating one function, and the values that translating an expression gives."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import Protocol, TypeAlias

from codeferry.languages.python.reader.inference.cells import Cell, Kind, unknown
from codeferry.languages.python.reader.linking import Linker
from codeferry.languages.python.reader.observed import Observed
from codeferry.languages.python.reader.source import Field, Function, Module
from codeferry.pivot import declarations
from codeferry.pivot import expressions as pivot
from codeferry.pivot.declarations import Role
from codeferry.pivot.statements import Block, Declare, Statement
from codeferry.pivot.types import Simple, Type


class UntranslatableError(Exception):
    """It costs the statement that it is raised in. `member` is a library name that the prelude lacks."""

    def __init__(self, reason: str, member: str | None = None) -> None:
        super().__init__(reason)
        self.code = pivot.Unsupported(reason, member, type=Simple.UNKNOWN)


class UndefinedNameError(UntranslatableError):
    """The original raises here too."""


class UndecidedError(Exception):
    """A prelude function chooses by a type that is not known yet."""


@dataclass(frozen=True)
class Value:
    code: pivot.Expression
    cell: Cell
    node: ast.AST | None = None

    @property
    def kind(self) -> Kind:
        return self.cell.kind

    @property
    def is_none(self) -> bool:
        return self.code.type in (Simple.NULL, Simple.VOID)

    @property
    def is_pending(self) -> bool:
        return self.cell.is_pending and not self.is_none

    @property
    def constant(self) -> bool | int | float | str | None:
        return self.code.value if isinstance(self.code, pivot.Literal) else None

    @property
    def is_simple(self) -> bool:
        """Whether it may be evaluated twice, or not at all."""
        code = self.code
        while isinstance(code, pivot.Convert | pivot.FieldAccess):
            inner = code.value if isinstance(code, pivot.Convert) else code.target
            if inner is None:
                return True
            code = inner
        return isinstance(code, pivot.Local | pivot.Literal | pivot.This)


@dataclass(frozen=True)
class Arguments:
    """`spread` is a last argument with a star, and `mapping` one with two."""

    positional: Sequence[Value] = ()
    keywords: Sequence[tuple[str, Value]] = ()
    spread: Value | None = None
    mapping: Value | None = None


Callee: TypeAlias = Callable[[Arguments], Value]


@dataclass(eq=False)
class Instance:
    """What lasts from pass to pass. A prelude function has one for each place that calls it."""

    function: Function
    parameters: dict[str, Cell]
    result: Cell
    depth: int = 0
    constants: dict[str, Value] = field(default_factory=dict)
    cells: dict[Hashable, Cell] = field(default_factory=dict)
    calls: dict[Hashable, Instance] = field(default_factory=dict)
    last: tuple[Hashable, declarations.Function] | None = None
    is_steady: bool = False

    @property
    def result_type(self) -> Type:
        """A prelude function may give a value for some types and none for others."""
        function = self.function
        is_void = self.result.kind is Kind.NONE if function.is_template else not function.gives_value
        return Simple.VOID if self.result.is_pending and is_void else self.result.type

    def cell(self, key: Hashable, make: Callable[[], Cell] = Cell) -> Cell:
        if key not in self.cells:
            self.cells[key] = make()
        return self.cells[key]


class Session(Protocol):
    """The whole project's translation. `widths` has the bits of each integer that could overflow."""

    linker: Linker
    is_bare: bool
    is_script: bool
    observed: Observed
    widths: dict[ast.AST, int]
    called: set[Function]
    common: dict[Hashable, Instance]

    def instance(self, function: Function) -> Instance: ...

    def cell_of(self, field: Field) -> Cell: ...

    def as_function(self, frame: Frame, node: ast.expr) -> Value:
        """A class that is named where a function is needed."""

    def expression(self, frame: Frame, node: ast.expr) -> Value: ...

    def statement(self, frame: Frame, node: ast.stmt) -> None: ...

    def translate(self, frame: Frame) -> declarations.Function: ...

    def library(self, frame: Frame, name: str, arguments: Arguments) -> Value: ...

    def write(self, frame: Frame, body: Sequence[ast.stmt]) -> None: ...

    def prelude_field(self, frame: Frame, field: Field) -> Value: ...

    def helper(self, function: declarations.Function) -> str:
        """The id under which an instance of a prelude function is kept."""


class Frame:
    """`scoped` has the variables of loops, comprehensions and lambdas. `narrowed` is what tests showed."""

    def __init__(self, session: Session, instance: Instance) -> None:
        self.session, self.instance = session, instance
        self.function = instance.function
        self.module: Module = self.function.module
        self.in_prelude = self.module.role is Role.PRELUDE
        self.scoped: dict[str, Value] = {}
        self.narrowed: dict[str, Cell] = {}
        self.deferred: dict[ast.AST, ast.expr] = {}  # generator expressions, by their one use
        self.counters: set[Cell] = set()
        self.handled: list[Value] = []
        self.broke: list[pivot.Local | None] = []  # for each loop with an `else`, the flag that `break` sets
        self.yielded: Value | None = None
        self.expects_error = False
        self.is_undecided = False
        self.here: ast.AST = self.function.node
        self.last_line = self.function.node.lineno
        self.variables: dict[tuple[str, Type], pivot.Local] = {}
        self._visits: Counter[Hashable] = Counter()
        self._block: list[Statement] = []
        webs = self.function.webs.of.values()
        self._reserved = {web.name for web in webs if not web.loop} | self.function.shared
        self._reserved |= {name for _, name in self.function.captures}
        self._taken: set[str] = set()

    @property
    def result_type(self) -> Type:
        return self.instance.result_type

    @property
    def outgrows(self) -> bool:
        """Whether what is being translated was seen to need more than 64 bits."""
        return self.session.observed.is_big(self.module.file, self.here)

    def value(self, node: ast.expr) -> Value:
        return self.session.expression(self, node)

    def library(self, name: str, *values: Value) -> Value:
        """A call of the prelude, as in `operator.contains`."""
        return self.session.library(self, name, Arguments(values))

    def place(self, purpose: Hashable) -> Hashable:
        """A key for this point of the code, which is the same in each pass."""
        self._visits[self.here, purpose] += 1
        return self.here, purpose, self._visits[self.here, purpose]

    def cell(self, purpose: Hashable, make: Callable[[], Cell] = Cell) -> Cell:
        return self.instance.cell(self.place(purpose), make)

    def pending(self, *values: Value, cell: Cell | None = None) -> Value:
        """What an expression is until the types of its operands are known."""
        self.is_undecided = True
        code = pivot.Unsupported("a value whose type cannot be inferred", type=Simple.UNKNOWN)
        return Value(code, cell or unknown(*(value.cell for value in values)))

    def emit(self, *statements: Statement) -> None:
        self._block += statements

    @property
    def emitted(self) -> Block:
        return tuple(self._block)

    def collect(self, write: Callable[[], object]) -> Block:
        outer, self._block = self._block, []
        try:
            write()
            return tuple(self._block)
        finally:
            self._block = outer

    def block(self, body: Sequence[ast.stmt]) -> Block:
        return self.collect(lambda: self.session.write(self, body))

    def sequence(self, write: Callable[[], Value]) -> Value:
        """A value that needs statements before it."""
        found: list[Value] = []
        statements = self.collect(lambda: found.append(write()))
        (value,) = found
        return (
            Value(pivot.Sequence(statements, value.code, type=value.code.type), value.cell)
            if statements
            else value
        )

    def temporary(self, stem: str, value: Value) -> Value:
        local = pivot.Local(self.claim(stem), type=value.code.type)
        self.emit(Declare(local, value.code))
        return Value(local, value.cell)

    def stable(self, stem: str, value: Value) -> Value:
        return value if value.is_simple or value.is_pending else self.temporary(stem, value)

    def claim(self, stem: str) -> str:
        names = (stem if number == 1 else f"{stem}{number}" for number in count(1))
        name = next(each for each in names if each not in self._taken and each not in self._reserved)
        self._taken.add(name)
        return name

    def variable(self, name: str, kind: Type) -> pivot.Local:
        """Webs of one name share a variable where they share a type."""
        if (name, kind) not in self.variables:
            is_first = name in self._reserved and all(each != name for each, _ in self.variables)
            self.variables[name, kind] = pivot.Local(name if is_first else self.claim(name), type=kind)
        return self.variables[name, kind]

    @contextmanager
    def scope(self) -> Iterator[None]:
        """The names that are claimed within it are free again after it."""
        scoped, taken = dict(self.scoped), set(self._taken)
        try:
            yield
        finally:
            self.scoped = scoped
            self._taken = taken | {local.name for local in self.variables.values()}

    @contextmanager
    def knowing(self, narrowed: dict[str, Cell]) -> Iterator[None]:
        before = self.narrowed
        self.narrowed = before | narrowed
        try:
            yield
        finally:
            self.narrowed = {name: cell for name, cell in before.items() if name in self.narrowed}
