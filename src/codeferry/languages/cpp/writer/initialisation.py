"""When fields get their first values, so that nothing depends on C++'s order of initialisation."""

from enum import Enum, auto
from typing import TYPE_CHECKING

from codeferry.languages.cpp.writer.holding.places import Place
from codeferry.languages.planning.chaining import base_first
from codeferry.languages.planning.hierarchy import constructors, initialisers
from codeferry.languages.planning.refusals import UnwritableError
from codeferry.pivot import expressions as e
from codeferry.pivot.declarations import Field, Function, FunctionKind, TypeDeclaration
from codeferry.pivot.passes.building import code
from codeferry.pivot.statements import Evaluate
from codeferry.pivot.traversal import walk

if TYPE_CHECKING:
    from codeferry.languages.cpp.writer.plan import Plan

_EMPTY = frozenset(
    f"{kind}.new" for kind in ("list", "deque", "linked_list", "set", "ordered_set", "map", "builder", "heap")
)


class Storage(Enum):
    PLAIN = auto()  # an ordinary member or variable
    LAZY = auto()  # a function that works out its value when it is first called
    LOADED = auto()  # a function that first runs all of its class's static initialisers, in their order


class Initialisation:
    """In a class of `two_phases`, constructors leave their work to `construct`, where virtual calls work.

    The static initialisers of a `loaded` class depend on their order, and a `noisy` one's can be observed.
    """

    def __init__(self, plan: "Plan") -> None:
        self._plan, types = plan, plan.program.types.values()
        self._of_field = {
            each.initialises: each for each in plan.program.functions.values() if each.initialises
        }
        roots = {self._root(each) for each in types if self._needs_two_phases(each)}
        self.two_phases = {each.id for each in types if self._root(each) in roots}
        self.noisy = {each.id for each in types if any(map(self._is_noisy, initialisers(each, static=True)))}
        self.loaded = self.noisy | {each.id for each in types if self._depends_on_order(each)}

    def initialiser(self, field: Field) -> Function | None:
        return self._of_field.get(field.id)

    def storage(self, field: Field) -> Storage:
        function = self.initialiser(field)
        if not field.static or field.constant is not None or field.owner in self._plan.plain_enums:
            return Storage.PLAIN
        if field.owner in self.loaded:
            return Storage.LOADED
        return Storage.PLAIN if function is None or self.inline_value(function) else Storage.LAZY

    def inline_value(self, function: Function) -> e.Expression | None:
        """A first value that is simple enough to stand in the field's declaration."""
        field = self._plan.program.fields.get(function.initialises or "")
        if field is None:
            return None
        if field.static and field.constant is not None:
            return field.constant
        is_timed = field.owner in (self.loaded if field.static else self.two_phases)
        match code(function.body or ()):
            case (Evaluate(e.Assign(_, value)),) if not is_timed and all(map(_is_simple, walk(value))):
                return value
        return None

    def steps(self, declaration: TypeDeclaration, *, static: bool) -> list[Function]:
        """The initialisers that are functions to call."""
        return [each for each in initialisers(declaration, static=static) if not self.inline_value(each)]

    def _root(self, declaration: TypeDeclaration) -> str:
        base = self._plan.hierarchy.declaration(declaration.base)
        return self._root(base) if base else declaration.id

    def _needs_two_phases(self, declaration: TypeDeclaration) -> bool:
        plan = self._plan
        try:
            for each in constructors(declaration):
                base_first(plan, plan.lowered.get(each.id, ()))
        except UnwritableError:
            return True
        pending, seen = [*constructors(declaration), *initialisers(declaration, static=False)], set[str]()
        below = {each.id for each in plan.hierarchy.descendants[declaration.id]}
        while pending and below:
            calls = (node for node in walk(pending.pop().body or ()) if isinstance(node, e.Call))
            names = {node.function for node in calls if isinstance(node.receiver, e.This)} - seen
            called = [plan.program.functions[name] for name in names & plan.program.functions.keys()]
            if any(other.owner in below for each in called for other in plan.hierarchy.family(each)):
                return True
            pending, seen = pending + called, seen | names
        return False

    def _is_noisy(self, function: Function) -> bool:
        plan = self._plan
        uses = [
            plan.references.uses(each)
            for each in plan.references.reach([function])
            if self._is_part(each, function)
        ]
        stored = (
            plan.program.fields[name] for each in uses for name in each.stored & plan.program.fields.keys()
        )
        prints = any(name.startswith("console.") for each in uses for name in each.operations)
        return prints or any(each.static and each.owner != function.owner for each in stored)

    def _depends_on_order(self, declaration: TypeDeclaration) -> bool:
        plan = self._plan
        for function in initialisers(declaration, static=True):
            reached = (each for each in plan.references.reach([function]) if self._is_part(each, function))
            used = {name for each in reached for name in plan.references.uses(each).fields} - {
                function.initialises
            }
            statics = (
                plan.program.fields[name] for name in used if name and plan.program.fields[name].static
            )
            if function.initialises is None or any(map(self._may_change, statics)):
                return True
        return False

    def _may_change(self, field: Field) -> bool:
        is_assigned = any(each.initialises != field.id for each in self._plan.usage.writers[field.id])
        return is_assigned or Place("field", field.id) in self._plan.holdings.touched

    @staticmethod
    def _is_part(reached: Function, initialiser: Function) -> bool:
        return reached is initialiser or not (reached.static and reached.kind is FunctionKind.INITIALISER)


def _is_simple(node: object) -> bool:
    if isinstance(node, e.Operation):
        return node.name in _EMPTY
    return isinstance(node, e.Literal | e.Convert | e.Unary | e.NewArray)
