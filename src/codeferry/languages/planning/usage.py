"""Who uses each member, and who assigns each field."""

from collections import defaultdict

from codeferry.languages.planning.hierarchy import Hierarchy, constructors, initialisers
from codeferry.languages.planning.references import References
from codeferry.pivot.declarations import Field, Function
from codeferry.pivot.expressions import Assign, FieldAccess, Sequence, This
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Evaluate, Return
from codeferry.pivot.traversal import walk


class Usage:
    """`users` has the types whose code uses a member, and `writers` the functions that assign a field."""

    def __init__(self, program: Program, hierarchy: Hierarchy, references: References) -> None:
        self._program, self._hierarchy = program, hierarchy
        self.users: dict[str, set[str]] = defaultdict(set)
        self.writers: dict[str, list[Function]] = defaultdict(list)
        for function in program.functions.values():
            uses = references.uses(function)
            for name in uses.called | uses.fields:
                self.users[name].add(function.owner or "")
            for name in uses.stored:
                self.writers[name].append(function)

    def is_set_once(self, field: Field) -> bool:
        """Whether a compiler can see that a final field is assigned exactly once."""
        owner, writers = self._program.types[field.owner or ""], self.writers[field.id]
        if not field.final or not writers:
            return False
        if any(each.initialises == field.id for each in initialisers(owner, static=field.static)):
            return len(writers) == 1 and _is_one_assignment(writers[0])
        roots = [each for each in constructors(owner) if not self._hierarchy.delegates(each)]
        return not field.static and writers == roots and all(_stores_once(each, field) for each in roots)


def _is_one_assignment(initialiser: Function) -> bool:
    body = initialiser.body or ()
    is_lone = len(body) == 1 and isinstance(body[0], Evaluate)
    return is_lone and not any(isinstance(each, Sequence) for each in walk(body))


def _stores_once(constructor: Function, field: Field) -> bool:
    body = constructor.body or ()
    nodes = list(walk(body))
    stores = sum(isinstance(node, Assign) and _is_field(node.target, field) for node in nodes)
    match next(each for each in body if any(_is_field(node, field) for node in walk(each))):
        case Evaluate(Assign(FieldAccess(field.id, This()), value)) if stores == 1:
            returns = any(isinstance(each, Return) for each in nodes)
            return not returns and not any(_is_field(node, field) for node in walk(value))
    return False


def _is_field(node: object, field: Field) -> bool:
    return isinstance(node, FieldAccess) and node.field == field.id
