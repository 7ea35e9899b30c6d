"""Passes over a whole project until its types are settled."""

import ast
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace

from codeferry.languages.python.reader.bodies import expressions, functions, library, statements
from codeferry.languages.python.reader.bodies.frames import Arguments, Frame, Instance, Value
from codeferry.languages.python.reader.inference.cells import Cell, Kind
from codeferry.languages.python.reader.inference.flows import flow, merge
from codeferry.languages.python.reader.inference.guesses import MOST_DOUBT, doubt, guess
from codeferry.languages.python.reader.inference.seeds import seed
from codeferry.languages.python.reader.linking import Linker
from codeferry.languages.python.reader.source import Class, Field, Function, Module
from codeferry.pivot import declarations
from codeferry.pivot.declarations import Role, Visibility
from codeferry.pivot.expressions import FieldAccess

HELPERS = "codeferry.prelude.Builtins"
_MOST_PASSES = 16


class Analysis:
    """Tests come last, so that they fit the types of the code rather than loosen them."""

    def __init__(self, modules: Mapping[str, Module], *, is_bare: bool) -> None:
        self.linker = Linker(modules)
        self.is_bare = is_bare
        self.functions = list(self.linker.functions())
        self.is_script = len(modules) == 1 and any(each.style == "main" for each in self.functions)
        self.widths: dict[ast.AST, int] = {}
        self.common: dict[Hashable, Instance] = {}
        self.called: set[Function] = set()
        self.translated: dict[Function, list[declarations.Function]] = {}
        self.helpers: dict[str, declarations.Function] = {}
        self.helper_fields: dict[Field, tuple[Cell, declarations.Function]] = {}
        self._helper_ids: dict[declarations.Function, str] = {}
        self._instances: dict[Function, Instance] = {}
        self._seed()
        self._solve()

    def instance(self, function: Function) -> Instance:
        if function not in self._instances:
            parameters = {each.arg: self._parameter(function, each) for each in function.parameters}
            result = seed(self.linker, function.node.returns, function.module)
            self._instances[function] = Instance(
                function, parameters, Cell() if result.is_pending else result
            )
        return self._instances[function]

    def expression(self, frame: Frame, node: ast.expr) -> Value:
        return expressions.expression(frame, node)

    def statement(self, frame: Frame, node: ast.stmt) -> None:
        statements.statement(frame, node)

    def write(self, frame: Frame, body: Sequence[ast.stmt]) -> None:
        statements.write(frame, body)

    def translate(self, frame: Frame) -> declarations.Function:
        return functions.translate(frame)

    def library(self, frame: Frame, name: str, arguments: Arguments) -> Value:
        return library.call(frame, name, arguments)

    def helper(self, function: declarations.Function) -> str:
        function = replace(function, id="", owner=HELPERS, visibility=Visibility.PUBLIC)
        if function not in self._helper_ids:
            identity = self._helper_ids[function] = f"{HELPERS}.{function.name}#{len(self.helpers)}"
            self.helpers[identity] = replace(function, id=identity)
        return self._helper_ids[function]

    def prelude_field(self, frame: Frame, field: Field) -> Value:
        """A constant is written in place. A name that starts with an underscore holds state."""
        assert field.initialiser and isinstance(field.node, ast.Assign)
        instance = Instance(field.initialiser, {}, Cell(), frame.instance.depth + 1)
        inner = Frame(self, frame.instance.calls.setdefault(frame.place(field), instance))
        value = inner.value(field.node.value)
        if not field.name.startswith("_"):
            return value
        access = FieldAccess(f"{HELPERS}.{field.name}", type=value.code.type)
        initialiser = functions.initialiser_of(field, access, value.code)
        self.helper_fields[field] = value.cell, replace(initialiser, owner=HELPERS)
        return Value(access, value.cell)

    def _parameter(self, function: Function, node: ast.arg) -> Cell:
        cell = Cell(wide=True)
        noted = seed(self.linker, node.annotation, function.module)
        if node is function.node.args.vararg:
            cell = Cell(Kind.LIST)
            cell.structure.wants_array = True
            flow(noted, cell.structure.item)
        else:
            flow(Cell(Kind.ANY) if function.name == "__eq__" else noted, cell)
        return cell

    def _seed(self) -> None:
        for field in self._fields():
            field.cell.known.wide = field.reassigned or not field.static
            flow(seed(self.linker, field.annotation, field.module), field.cell)
        for function in self.functions:
            instance = self.instance(function)
            if function.name == "__hash__":
                instance.result.known.narrow = True
            base = function.owner.base if function.owner and function.has_receiver else None
            if base and not function.is_constructor and (inherited := base.method(function.name)):
                other = self.instance(inherited)
                merge(other.result, instance.result)
                for theirs, ours in zip(
                    other.parameters.values(), instance.parameters.values(), strict=False
                ):
                    merge(theirs, ours)

    def _fields(self) -> Iterator[Field]:
        for module in self.linker.modules.values():
            for member in module.members:
                yield from (
                    each
                    for each in (member.members if isinstance(member, Class) else [member])
                    if isinstance(each, Field)
                )

    def _solve(self) -> None:
        sources = [each for each in self.functions if each.module.role is Role.SOURCE]
        self._settle(sources)
        if len(sources) < len(self.functions):
            if self._guess_parameters([each for each in sources if each not in self.called], 0):
                self._settle(sources)
            self._settle(self.functions)
        for _ in range(_MOST_PASSES):
            if not self._guess_more():
                break
            self._settle(self.functions)

    def _settle(self, chosen: Sequence[Function]) -> None:
        """Passes until two in a row give the same code."""
        for _ in range(_MOST_PASSES):
            before, self.translated = self.translated, {}
            self.widths.clear()
            for function in sorted(
                chosen, key=lambda each: (each.style not in ("initialiser", "main"), not each.is_constructor)
            ):
                frame = Frame(self, self.instance(function))
                whole = functions.translate(frame)
                self.translated[function] = [*functions.shorter_forms(frame, whole), whole]
            if self.translated == before:
                return

    def _guess_parameters(self, chosen: Sequence[Function], most_doubt: int) -> bool:
        guessed = False
        for function in chosen:
            for name, cell in self.instance(function).parameters.items():
                if cell.is_pending and doubt(cell, name) <= most_doubt:
                    guess(cell, name, arrays=self.is_bare)
                    guessed = True
        return guessed

    def _guess_more(self) -> bool:
        """Guesses as little as will let inference go on: the surest first, and leftovers last."""
        outermost = [each for each in self.functions if each not in self.called]
        if any(self._guess_parameters(outermost, level) for level in range(MOST_DOUBT + 1)):
            return True
        inner = [each for cell in self._declared_cells() for each in _held(cell) if each.is_pending]
        if not inner and self._guess_parameters(self.functions, MOST_DOUBT):
            return True
        cells = list(self._all_cells())
        leftovers = inner or [
            *(each for each in cells if each.kind is Kind.NONE),
            *(each for cell in cells for each in _held(cell) if each.is_pending),
        ]
        for cell in leftovers:
            guess(cell)
        return bool(leftovers)

    def _declared_cells(self) -> Iterator[Cell]:
        """The parameters of functions that the project never calls, whose items nothing can show."""
        for function in (each for each in self.functions if each not in self.called):
            yield from self.instance(function).parameters.values()

    def _all_cells(self) -> Iterator[Cell]:
        yield from (field.cell for field in self._fields())
        waiting = [*map(self.instance, self.functions), *self.common.values()]
        while waiting:
            instance = waiting.pop()
            yield from (*instance.parameters.values(), *instance.cells.values())
            if instance.function.gives_value and instance.depth == 0:
                yield instance.result
            waiting += instance.calls.values()


def _held(cell: Cell, depth: int = 4) -> Iterator[Cell]:
    if cell.kind.is_collection and depth:
        structure = cell.structure
        for each in (*(structure.parts or [structure.item]), *[structure.key] * (cell.kind is Kind.MAP)):
            yield each
            yield from _held(each, depth - 1)
