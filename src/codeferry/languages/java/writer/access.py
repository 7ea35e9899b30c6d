"""Access modifiers, widened where the source's language let more code in than Java would."""

from collections.abc import Callable

from codeferry.languages.java.writer.names import Names
from codeferry.languages.planning.layout import Layout
from codeferry.pivot.declarations import Declaration, Function, Role, TypeDeclaration, TypeKind, Visibility


class Access:
    def __init__(self, layout: Layout, names: Names, package: Callable[[str], str]) -> None:
        program = self._program = layout.program
        self._hierarchy, self._users, self._names, self._package = (
            layout.hierarchy,
            layout.usage.users,
            names,
            package,
        )
        suites = program.suites
        self._run_by_junit = {
            name
            for each in suites
            for name in (*each.before_all, *each.before_each, *each.after_each, *each.after_all)
        }
        self._has_packages = (
            len({package(each.id) for each in layout.outermost if layout.role(each) is not Role.PRELUDE}) > 1
        )

    def modifier(self, declaration: Declaration) -> str:
        if isinstance(declaration, TypeDeclaration):
            is_open = declaration.visibility is Visibility.PUBLIC and not (
                declaration.synthetic and declaration.owner
            )
            is_shared = self._has_packages or self._program.module_of[declaration.id].role is Role.PRELUDE
            return "public" if is_open or is_shared else ""
        family = self._hierarchy.family(declaration) if isinstance(declaration, Function) else (declaration,)
        return ("public", "protected", "", "private")[min(map(self._rank, family))]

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
