"""A type as a C# class, with each function's code or a stand-in for it."""

from collections.abc import Iterable, Iterator, Sequence

from codeferry.languages.braces.code import INDENT, line_comment
from codeferry.languages.braces.constants import quoted
from codeferry.languages.braces.skeleton import Filling
from codeferry.languages.csharp.writer.additions import Additions
from codeferry.languages.csharp.writer.allman import block
from codeferry.languages.csharp.writer.documentation import preface
from codeferry.languages.csharp.writer.drafts import initialising_calls
from codeferry.languages.csharp.writer.initialisers import is_constant
from codeferry.languages.csharp.writer.names import SUPPORT
from codeferry.languages.csharp.writer.openings import is_static, opening
from codeferry.languages.csharp.writer.plan import Plan
from codeferry.languages.csharp.writer.signatures import Signatures
from codeferry.languages.csharp.writer.xunit import Xunit
from codeferry.languages.planning.fillings import Body
from codeferry.languages.planning.hierarchy import constructors, fields, initialisers
from codeferry.languages.planning.refusals import not_migrated
from codeferry.pivot.declarations import Declaration, Field, Function, FunctionKind, TypeDeclaration
from codeferry.records.candidates import Candidate

Section = list[str]


class Classes:
    """`imports` gathers those that candidates bring."""

    def __init__(self, plan: Plan, xunit: Xunit, body: Filling) -> None:
        self._plan, self._xunit, self._body = plan, xunit, body
        self._signatures, self._additions = Signatures(plan), Additions(plan)
        self.imports: set[str] = set()
        self._helpers: dict[str, None] = {}

    def lines(self, declaration: TypeDeclaration, *, extra: Iterable[Section] = ()) -> list[str]:
        """A type, with the classes that C# needs beside it."""
        plan, types = self._plan, self._plan.types_in(declaration)
        before = [*preface(declaration, types), *self._additions.attributes(declaration)]
        if declaration.id in plan.representation.plain_enums:
            return [*before, *block(opening(plan, declaration), self._constants(declaration))]
        is_generic, additions = declaration.id in plan.names.generic, self._additions
        statics = self._members(
            declaration, [each for each in declaration.members if plan.is_in_companion(each)]
        )
        statics += [
            *additions.static_constructor(declaration),
            *map(self.lines, plan.names.within(declaration.id)),
            *extra,
        ]
        own = self._members(
            declaration, [each for each in declaration.members if not plan.is_in_companion(each)]
        )
        own += [*additions.members(declaration), *([] if is_generic else statics)]
        sections = [[*before, *block(opening(plan, declaration), _spaced(own))]]
        if is_generic and statics:
            header = f"{plan.access.modifier(declaration)} static class {plan.names[declaration.id]}"
            sections.append(block(header, _spaced(statics)))
        return _spaced([*sections, *additions.implementation(declaration)])

    def _members(self, owner: TypeDeclaration, members: Sequence[Declaration]) -> list[Section]:
        sections = []
        for member in members:
            if isinstance(member, Field):
                sections.append([*preface(member, self._plan.types_in(member)), *self._field(owner, member)])
            elif isinstance(member, Function) and not self._goes_without_saying(member):
                sections += [self._function(member), self._xunit.provider(member)]
        helpers, self._helpers = self._helpers, {}
        return [each for each in (*sections, *(helper.split("\n") for helper in helpers)) if each]

    def _constants(self, enum: TypeDeclaration) -> Iterator[str]:
        for field in fields(enum):
            yield from preface(field, self._plan.types_in(field))
            yield f"{self._plan.names[field.id]},"

    def _field(self, owner: TypeDeclaration, field: Field) -> Section:
        declared, signatures = self._signatures.field(field), self._signatures
        initialiser = next(
            (
                each
                for each in initialisers(owner, static=field.static)
                if self._plan.declared_by(each) is field
            ),
            None,
        )
        if initialiser is None:
            return [
                declared
                + (" = default;" if is_constant(field) else "" if signatures.is_property(field) else ";")
            ]
        body = self._body(initialiser)
        if isinstance(body, Candidate):
            return self._taken(body)
        reason, types = not_migrated(initialiser, body), self._plan.types_in(field)
        if field.static:
            return [*line_comment(reason), *_best(body), f"{declared} = default;"]
        return [
            *_best(body),
            f"{declared} = {SUPPORT}.NotMigrated<{types.of(types.held(field.type))}>({quoted(reason)});",
        ]

    def _function(self, function: Function) -> Section:
        plan, signatures = self._plan, self._signatures
        names = dict(
            zip(
                (each.name for each in function.parameters), signatures.parameter_names(function), strict=True
            )
        )
        before = [*preface(function, plan.types_in(function), names), *self._xunit.attributes(function)]
        if function.body is None:
            return [
                *before,
                signatures.header(function) + (" { get; }" if function.id in plan.properties else ";"),
            ]
        body = self._body(function)
        return before + (self._taken(body) if isinstance(body, Candidate) else self._stand_in(function, body))

    def _stand_in(self, function: Function, body: Body) -> Section:
        reason, header = not_migrated(function, body), self._signatures.header(function)
        if function.kind is FunctionKind.INITIALISER and function.static:
            return block(header, [*line_comment(reason), *_best(body)])
        raising = self._plan.types_in(function).qualified_type(
            f"throw new NotImplementedException({quoted(reason)});"
        )
        if function.id in self._plan.properties:
            return [*_best(body), f"{header} => {raising}"]
        return block(header + self._base_call(function, reason), [*_best(body), raising])

    def _base_call(self, function: Function, reason: str) -> str:
        plan, types = self._plan, self._plan.types_in(function)
        base = plan.hierarchy.declaration(plan.owner(function).base)
        made = constructors(base) if base and function.kind is FunctionKind.CONSTRUCTOR else []
        if not made or not all(each.parameters for each in made):
            return ""
        chosen = min(made, key=lambda each: each.visibility.value)
        first, *rest = map(
            types.of, plan.shapes.seen_from(types.own(plan.owner(function)), chosen).parameters
        )
        arguments = [
            f"{SUPPORT}.NotMigrated<{first}>({quoted(reason)})",
            *(f"default({each})" for each in rest),
        ]
        return f"\n{INDENT}: base({', '.join(arguments)})"

    def _taken(self, candidate: Candidate) -> Section:
        self.imports.update(candidate.imports)
        self._helpers |= dict.fromkeys(candidate.helpers)
        return candidate.code.split("\n")

    def _goes_without_saying(self, function: Function) -> bool:
        plan, owner = self._plan, self._plan.owner(function)
        if plan.is_interface(owner.id) and function.body is None:
            return bool(plan.shapes.overridden(function)) or function.protocol in ("equals", "hash", "text")
        if function.kind is not FunctionKind.CONSTRUCTOR or not function.synthetic:
            return plan.declared_by(function) is not None
        body = self._body(function)
        is_empty = (
            isinstance(body, Candidate)
            and body.code.endswith("()\n{\n}")
            and not initialising_calls(plan, function)
        )
        return is_static(plan, owner) or (constructors(owner) == [function] and is_empty)


def _spaced(sections: Sequence[Section]) -> list[str]:
    """With a blank line between any two, but for fields of one line."""
    lines: list[str] = []
    for before, section in zip([[], *sections], sections, strict=False):
        is_tight = len(before) == len(section) == 1 and not any("=>" in each[0] for each in (before, section))
        lines += [*[""] * bool(lines and not is_tight), *section]
    return lines


def _best(body: Body) -> list[str]:
    best = None if body is None or isinstance(body, Candidate) else body.best
    return line_comment(f"The best candidate:\n{best.code}") if best else []
