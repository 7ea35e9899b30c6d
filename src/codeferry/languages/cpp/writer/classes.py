"""A type's declaration, as a header has it. Only what needs no other class complete is defined there."""

from collections.abc import Collection, Iterator

from codeferry.languages.braces.code import braced, indented
from codeferry.languages.braces.skeleton import Filling
from codeferry.languages.cpp.writer import shapes
from codeferry.languages.cpp.writer.adapters import Adapters
from codeferry.languages.cpp.writer.comments import preface
from codeferry.languages.cpp.writer.drafts import declared_field, is_declared_inline
from codeferry.languages.cpp.writer.gtest import GoogleTest
from codeferry.languages.cpp.writer.initialisation import Storage
from codeferry.languages.cpp.writer.literals import quoted
from codeferry.languages.cpp.writer.plan import Plan
from codeferry.languages.cpp.writer.signatures import template_line
from codeferry.languages.planning.error_kinds import is_error
from codeferry.languages.planning.fillings import Body
from codeferry.languages.planning.hierarchy import fields, methods
from codeferry.pivot.declarations import (
    Field,
    Function,
    FunctionKind,
    Role,
    TypeDeclaration,
    TypeKind,
    Visibility,
)
from codeferry.pivot.types import Builtin, Declared
from codeferry.records.candidates import Candidate

_MIXINS = {"equals": "support::Equatable", "compare": "support::Comparable"}


class Classes:
    def __init__(self, plan: Plan, tests: GoogleTest) -> None:
        self._plan, self._tests, self._adapters = plan, tests, Adapters(plan)

    def forward(self, declaration: TypeDeclaration) -> str:
        plan = self._plan
        keyword = "enum class" if declaration.id in plan.plain_enums else "class"
        return " ".join(
            [*template_line(plan.type_parameters[declaration.id]), f"{keyword} {plan.names[declaration.id]};"]
        )

    def opening(self, declaration: TypeDeclaration) -> str:
        plan = self._plan
        if declaration.id in plan.free:
            return f"namespace {plan.namespace}"
        if declaration.id in plan.plain_enums:
            return self.forward(declaration).rstrip(";")
        bases = ", ".join(dict.fromkeys(self._bases(declaration)))
        return self.forward(declaration).replace("> class", ">\nclass").rstrip(";") + (
            f" : {bases}" if bases else ""
        )

    def lines(self, declaration: TypeDeclaration, body: Filling, hidden: Collection[str]) -> list[str]:
        """The `hidden` functions need no declaration."""
        plan = self._plan
        if declaration.id in plan.plain_enums:
            return self._enumeration(declaration)
        members = [
            each
            for each in declaration.members
            if isinstance(each, Field | Function) and each.id not in hidden
        ]
        sections = [
            (self._is_private(each), lines) for each in members if (lines := self._member(each, body))
        ]
        public = [lines for is_private, lines in sections if not is_private]
        private = [lines for is_private, lines in sections if is_private]
        if declaration.id in plan.free:
            return spaced(
                [
                    *self._adapters.loader(declaration, early=True),
                    *public,
                    *private,
                    *self._adapters.loader(declaration),
                ]
            )
        public += [*self._adapters.of(declaration), *self._tests.hooks(declaration)]
        parts = [["public:", *indented(spaced(public))]] * bool(public) + [
            ["private:", *indented(spaced(private))]
        ] * bool(private)
        whole = [*preface(plan, declaration), f"{self.opening(declaration)} {{", *spaced(parts), "};"]
        return spaced([whole, *self._adapters.lambda_class(declaration)])

    def declared(self, member: Field | Function) -> str:
        plan = self._plan
        if isinstance(member, Field):
            if member.owner in plan.plain_enums:
                return f"{plan.names[member.id]},"
            if plan.initialisation.storage(member) is Storage.PLAIN:
                return declared_field(plan, member, member.constant if member.static else None)
            kind = plan.types_in(member).spelled(plan.signatures.field(member))
            return f"{'static ' * (member.owner not in plan.free)}{kind}& {plan.names[member.id]}();"
        before, after = self._specifiers(member)
        lines = (
            *template_line(plan.template_parameters(member)),
            f"{before}{plan.signatures.declared(member)}{after};",
        )
        return "\n".join(lines)

    def _member(self, member: Field | Function, body: Filling) -> list[str]:
        plan, initialisation = self._plan, self._plan.initialisation
        if isinstance(member, Function):
            field = plan.program.fields.get(member.initialises or "")
            if is_declared_inline(plan, member) or (field and initialisation.storage(field) is Storage.LAZY):
                return []
            return [*preface(plan, member), *self.declared(member).split("\n")]
        function, line = initialisation.initialiser(member), self.declared(member)
        if function and is_declared_inline(plan, function):
            written: Body = body(function)
            own = declared_field(plan, member, initialisation.inline_value(function))
            line = written.code if isinstance(written, Candidate) else own
        elif initialisation.storage(member) is Storage.LOADED:
            return [*preface(plan, member), *self._adapters.loaded_field(member, line.rstrip(";"))]
        return [*preface(plan, member), line]

    def _specifiers(self, function: Function) -> tuple[str, str]:
        plan, owner = self._plan, function.owner or ""
        if function.kind is FunctionKind.CONSTRUCTOR:
            return "explicit " * (
                len(function.parameters) == 1 and owner not in plan.initialisation.two_phases
            ), ""
        if function.static:
            return "static " * (owner not in plan.free), ""
        family, pure = plan.hierarchy.family(function), " = 0" * (function.body is None)
        is_above = any(
            each.owner != owner and plan.hierarchy.inherits(owner, each.owner or "") for each in family
        )
        if is_above or plan.signatures.is_pinned(function):
            return "", f" override{pure}"
        is_virtual = len(family) > 1 or pure or (function.protocol and plan.hierarchy.descendants[owner])
        return "virtual " * bool(is_virtual), pure

    def _is_private(self, member: Field | Function) -> bool:
        plan, owner = self._plan, member.owner or ""
        if plan.role(member) is Role.TEST or (
            plan.hierarchy.descendants[owner] and member.id in plan.overloading.overloaded
        ):
            return False
        kind = member.kind if isinstance(member, Function) else None
        is_hidden = member.visibility is Visibility.PRIVATE and kind is not FunctionKind.CONSTRUCTOR
        return kind is FunctionKind.INITIALISER or (is_hidden and plan.usage.users[member.id] <= {owner})

    def _bases(self, declaration: TypeDeclaration) -> Iterator[str]:
        """Interfaces and `Object` are virtual bases, since a class may reach them by several ways."""
        plan, types, base = self._plan, self._plan.types_in(declaration), declaration.base
        found = ["public testing::Test"] * self._tests.is_fixture(declaration)
        if declaration.kind is TypeKind.ENUM and not isinstance(base, Declared):
            found.append("public support::Enumeration")
        for parent in (base, *declaration.interfaces):
            if isinstance(parent, Declared) and parent.name in plan.program.types:
                is_interface = plan.program.types[parent.name].kind is TypeKind.INTERFACE
                found.append(f"public {'virtual ' * is_interface}{types.spelled(types.declared(parent))}")
            elif is_error(parent) and parent:
                found += [f"public {types.spelled(types.error_class(parent))}", "public support::Caused"]
            elif parent is base and (container := types.container_base(Declared(declaration.id))):
                found.append(f"public {types.spelled(container)}")
            elif isinstance(parent, Builtin) and (kind := shapes.pointee(types.value(parent))):
                found.append(f"public virtual {types.spelled(kind)}")
        for method in (each for each in methods(declaration) if not each.static):
            row = plan.library.protocols.get(method.protocol or "")
            name = _MIXINS.get(method.protocol or "") or (row.base if row else None)
            if name == shapes.ITERATOR:
                name = types.spelled(Builtin(name, (plan.signatures.iterated(declaration.id),)))
            found += [f"public virtual {name}"] if name else []
        has_root = any("virtual" in each or "Enumeration" in each for each in found) or isinstance(
            base, Declared
        )
        is_utility = (
            all(each.static for each in (*methods(declaration), *fields(declaration)))
            and plan.role(declaration) is Role.PRELUDE
            and not plan.is_made(declaration)
        )
        yield from found if has_root or is_utility else [*found, "public virtual support::Object"]

    def _enumeration(self, declaration: TypeDeclaration) -> list[str]:
        plan, members = self._plan, fields(declaration)
        listed = [line for each in members for line in (*preface(plan, each), self.declared(each))]
        texts = ", ".join(quoted(each.name) for each in members) or "nullptr"
        names = f"constexpr const char* names[] = {{{texts}}};"
        naming = braced(
            f"inline const char* name_of({plan.names[declaration.id]} member)",
            [names, "return names[static_cast<int>(member)];"],
        )
        return [*preface(plan, declaration), *braced(self.opening(declaration), listed, "};"), "", *naming]


def spaced(sections: list[list[str]]) -> list[str]:
    """With a blank line between any two, unless both are one line."""
    lines: list[str] = []
    for before, section in zip([[], *sections], sections, strict=False):
        is_tight = len(before) == len(section) == 1 and before[0].endswith(";") and section[0].endswith(";")
        lines += [*[""] * bool(lines and not is_tight), *section]
    return lines
