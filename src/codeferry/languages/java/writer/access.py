"""Access modifiers, widened where the source's language let more code in than Java would."""

from collections import defaultdict
from collections.abc import Callable

from codeferry.languages.java.writer.names import Names
from codeferry.languages.planning.hierarchy import Hierarchy, constructors, initialisers
from codeferry.languages.planning.references import References
from codeferry.pivot.declarations import Declaration, Field, Function, TypeDeclaration, TypeKind, Visibility
from codeferry.pivot.expressions import Assign, FieldAccess, Sequence, This
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Evaluate, Return
from codeferry.pivot.traversal import walk


class Access:
    def __init__(
        self,
        program: Program,
        hierarchy: Hierarchy,
        references: References,
        names: Names,
        package: Callable[[str], str],
    ) -> None:
        self._program, self._hierarchy, self._names, self._package = program, hierarchy, names, package
        self._users: dict[str, set[str]] = defaultdict(set)
        self._writers: dict[str, list[Function]] = defaultdict(list)
        for function in program.functions.values():
            uses = references.uses(function)
            for name in uses.called | uses.fields:
                self._users[name].add(function.owner or "")
            for name in uses.stored:
                self._writers[name].append(function)
        suites = program.suites
        self._run_by_junit = {
            name
            for each in suites
            for name in (*each.before_all, *each.before_each, *each.after_each, *each.after_all)
        }
        self._has_packages = len({package(name) for name in program.types}) > 1

    def modifier(self, declaration: Declaration) -> str:
        if isinstance(declaration, TypeDeclaration):
            is_open = declaration.visibility is Visibility.PUBLIC and not (
                declaration.synthetic and declaration.owner
            )
            return "public" if is_open or self._has_packages else ""
        family = self._hierarchy.family(declaration) if isinstance(declaration, Function) else (declaration,)
        return ("public", "protected", "", "private")[min(map(self._rank, family))]

    def is_final(self, field: Field) -> bool:
        """Whether Java can see that the field is assigned exactly once."""
        owner, writers = self._program.types[field.owner or ""], self._writers[field.id]
        if not field.final or not writers:
            return False
        if any(each.initialises == field.id for each in initialisers(owner, static=field.static)):
            return len(writers) == 1 and is_one_assignment(writers[0])
        roots = [each for each in constructors(owner) if not self._hierarchy.delegates(each)]
        return not field.static and writers == roots and all(_stores_once(each, field) for each in roots)

    def _rank(self, member: Declaration) -> int:
        owner = self._program.types[member.owner or ""]
        if owner.kind is TypeKind.INTERFACE or (isinstance(member, Function) and member.protocol):
            return 0
        users, outermost = self._users[member.id], self._names.outermost
        abroad = [each for each in users if self._package(each) != self._package(owner.id)]
        if abroad:
            is_inherited = all(self._hierarchy.inherits(each, owner.id) for each in abroad)
            return 1 if is_inherited and member.visibility is Visibility.PROTECTED else 0
        stays_inside = all(outermost[each] == outermost[owner.id] for each in users)
        # A private member is not inherited, even by a class in the same file.
        is_inherited = any(each != owner.id and self._hierarchy.inherits(each, owner.id) for each in users)
        is_virtual = isinstance(member, Function) and (
            member.body is None or len(self._hierarchy.family(member)) > 1
        )
        rank = member.visibility.value - Visibility.PUBLIC.value
        return (
            rank
            if stays_inside and not (is_inherited or is_virtual or member.id in self._run_by_junit)
            else min(rank, 2)
        )


def is_one_assignment(initialiser: Function) -> bool:
    body = initialiser.body or ()
    return (
        len(body) == 1
        and isinstance(body[0], Evaluate)
        and not any(isinstance(each, Sequence) for each in walk(body))
    )


def _stores_once(constructor: Function, field: Field) -> bool:
    nodes = list(walk(constructor.body or ()))
    first = next(
        each for each in constructor.body or () if any(_is_field(node, field) for node in walk(each))
    )
    stores = sum(isinstance(node, Assign) and _is_field(node.target, field) for node in nodes)
    match first:
        case Evaluate(Assign(FieldAccess(field.id, This()), value)) if stores == 1:
            return not any(_is_field(node, field) for node in walk(value)) and not any(
                isinstance(each, Return) for each in nodes
            )
    return False


def _is_field(node: object, field: Field) -> bool:
    return isinstance(node, FieldAccess) and node.field == field.id
