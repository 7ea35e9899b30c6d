"""A program laid out in C#, with a slot for each unit."""

from collections.abc import Iterable, Iterator
from functools import cached_property, partial

from codeferry.config.settings import Settings
from codeferry.languages.braces.code import braced
from codeferry.languages.braces.context import in_reach
from codeferry.languages.braces.skeleton import BraceSkeleton, Filling
from codeferry.languages.braces.wrapping import wrapped
from codeferry.languages.csharp.writer.adoption import CSharpAdoption
from codeferry.languages.csharp.writer.allman import allman, block
from codeferry.languages.csharp.writer.classes import Classes
from codeferry.languages.csharp.writer.drafts import draft
from codeferry.languages.csharp.writer.files import Files
from codeferry.languages.csharp.writer.names import CHECKS, SUPPORT, SUPPORT_NAMESPACE
from codeferry.languages.csharp.writer.openings import opening
from codeferry.languages.csharp.writer.plan import Plan
from codeferry.languages.csharp.writer.signatures import Signatures
from codeferry.languages.csharp.writer.support import helper_class, helpers
from codeferry.languages.csharp.writer.symbols import symbols_of
from codeferry.languages.csharp.writer.xunit import Xunit
from codeferry.languages.planning.error_kinds import is_error
from codeferry.languages.planning.fixtures import fixtures
from codeferry.languages.protocol import Bodies, Output, Slot
from codeferry.pivot.declarations import Field, Function, Role, TypeDeclaration
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Block
from codeferry.records.candidates import Candidate, Refusal
from codeferry.records.cases import Evidence
from codeferry.records.code import Project, Symbols


class CSharpSkeleton(BraceSkeleton):
    def __init__(self, program: Program, source: Project, settings: Settings) -> None:
        self._plan = plan = Plan(program, settings)
        self._files, self._xunit = Files(plan), Xunit(plan)
        super().__init__(plan, source)

    @cached_property
    def symbols(self) -> Symbols:
        return symbols_of(self._plan, lambda name: f"{self._plan.names.namespace(name)}.")

    def slot(self, function: str) -> Slot:
        plan, unit, written = self._plan, self._plan.program.functions[function], self.draft(function)
        field, signatures = plan.declared_by(unit), Signatures(plan)
        signature = (
            f"{signatures.field(field)} = ...;"
            if field
            else signatures.header(unit) + " => ...;" * (function in plan.properties)
        )
        own = plan.names[(field or unit).id]
        lines = [*self._remarks(unit), *in_reach(plan, unit, partial(opening, plan), self._declared)]
        outline = helpers(SUPPORT).outline(written.code if isinstance(written, Candidate) else "")
        context = allman(
            "\n".join([*lines, *(braced(f"static class {SUPPORT}", outline) if outline else [])])
        )
        name = own if plan.program.bare else f"{plan.names[unit.owner or '']}.{own}"
        return Slot(name, signature, context, self.fillings.is_settled(unit))

    def candidate(self, function: Function, body: Block) -> Candidate:
        code = draft(self._plan, function, body)
        return Candidate(code, tuple(sorted(self._files.usings(code))))

    def adopt(self, function: str, code: str, *, mend: bool = True) -> Candidate | Refusal:
        return CSharpAdoption(self._plan, self._plan.program.functions[function], mend=mend).of(code)

    def build(self, bodies: Bodies) -> Project:
        sources = self._sources(self.fillings.of(bodies), Role.SOURCE, Role.PRELUDE)
        sources |= self._helpers(SUPPORT, sources.values())
        return Project(self._plan.program.name, sources, assets=self._resources(Role.SOURCE))

    def assemble(self, bodies: Bodies, evidence: Iterable[Evidence]) -> Output:
        from codeferry.languages.csharp.writer.projects import build_files, commands
        from codeferry.languages.csharp.writer.shipped_cases import case_files

        plan, body = self._plan, self.fillings.of(bodies)
        sources, tests = self._sources(body, Role.SOURCE, Role.PRELUDE), self._sources(body, Role.TEST)
        tests |= case_files(plan, self._files, evidence, self.unavailable(body))
        tests |= self._helpers(CHECKS, tests.values())
        sources |= self._helpers(SUPPORT, [*sources.values(), *tests.values()])
        opened = fixtures(plan.program, self._source)
        assets = opened | self._resources(Role.SOURCE, Role.TEST)
        assets |= build_files(plan, self._files, opened, has_tests=bool(tests))
        sources, tests = (
            {path: wrapped(text) for path, text in sorted(each.items())} for each in (sources, tests)
        )
        left_out = self.refused_tests(bodies)
        return Output(
            Project(plan.program.name, sources, tests, assets), commands(plan, self._files), left_out
        )

    def single_file(self, bodies: Bodies) -> tuple[Project, Symbols]:
        """Bare functions come in a class, with all else nested in it. `unwrap` takes that away."""
        plan, classes = self._plan, Classes(self._plan, self._xunit, self.fillings.of(bodies))
        main, *others = sorted(
            (each for each in plan.outermost if plan.role(each) is not Role.TEST),
            key=lambda each: (plan.names[each.id] != "Program", plan.role(each) is not Role.SOURCE),
        )
        sections = [classes.lines(each) for each in others]
        support = helper_class(SUPPORT, map("\n".join, [classes.lines(main), *sections]))
        if plan.program.bare:
            lines = classes.lines(main, extra=filter(None, [*sections, support]))
        else:
            lines = [
                line
                for each in (classes.lines(main), *sections, self._apart(support))
                if each
                for line in ("", *each)
            ][1:]
            classes.imports.update([f"using {SUPPORT_NAMESPACE};"] if support else [])
        text = self._files.text(None, plan.program.module_of[main.id].header, lines, classes.imports)
        for namespace in sorted(set(map(plan.names.namespace, plan.program.types)), key=len, reverse=True):
            text = text.replace(
                f"global::{namespace}.", f"{plan.names[main.id]}." if plan.program.bare else "global::"
            )
        nesting = f"{plan.names[main.id]}+" * plan.program.bare
        symbols = symbols_of(plan, lambda name: "" if name == main.id else nesting)
        return Project(plan.program.name, {f"{plan.names[main.id]}.cs": wrapped(text)}), symbols

    def _apart(self, support: list[str]) -> list[str]:
        """In a namespace of its own, where the library's names come before the program's."""
        usings = sorted(self._files.usings("\n".join(support)), key=lambda each: each.rstrip(";"))
        return (
            block(f"namespace {SUPPORT_NAMESPACE}", [*usings, *[""] * bool(usings), *support])
            if support
            else []
        )

    def _remarks(self, unit: Function) -> Iterator[str]:
        """What a translator cannot tell from the declarations."""
        plan, field = self._plan, self._plan.declared_by(unit)
        errors = {each for each in plan.references.uses(unit).tested_types if is_error(each)}
        known = (each for each in errors if str(each) in plan.library.types)
        if classes := sorted(set(map(plan.types_in(unit).exact_class, known))):
            yield f"// The library's exceptions that it throws or catches are: {', '.join(classes)}."
        if field and field.enum_member:
            yield "// A member of an enum class is a plain `new`. Its Name and Ordinal are added for you."

    def _declared(self, member: Field | Function) -> str:
        signatures = Signatures(self._plan)
        if isinstance(member, Function):
            return signatures.header(member) + (" { get; }" if member.id in self._plan.properties else ";")
        ending = (
            ","
            if member.owner in self._plan.representation.plain_enums
            else ""
            if signatures.is_property(member)
            else ";"
        )
        return signatures.field(member) + ending

    def _sources(self, body: Filling, *roles: Role) -> dict[str, str]:
        plan, names = self._plan, self._plan.names
        return {
            self._files.path(
                names.namespace(each.id), names[each.id], is_test=plan.role(each) is Role.TEST
            ): self.built(each, body, self._file)
            for each in plan.outermost
            if plan.role(each) in roles
        }

    def _file(self, declaration: TypeDeclaration, body: Filling) -> str:
        plan, classes = self._plan, Classes(self._plan, self._xunit, body)
        lines, header = classes.lines(declaration), plan.program.module_of[declaration.id].header
        return self._files.text(
            plan.names.namespace(declaration.id),
            header,
            lines,
            classes.imports,
            is_test=plan.role(declaration) is Role.TEST,
        )

    def _helpers(self, name: str, users: Iterable[str]) -> dict[str, str]:
        if not (lines := helper_class(name, users)):
            return {}
        namespace = self._files.support_namespace
        usings = sorted(
            self._files.usings("\n".join(lines), is_test=name == CHECKS), key=lambda each: each.rstrip(";")
        )
        text = "\n".join([f"namespace {namespace};", "", *usings, *[""] * bool(usings), *lines, ""])
        return {self._files.path(namespace, name, is_test=name == CHECKS): text}

    def _resources(self, *roles: Role) -> dict[str, bytes]:
        return {
            f"{self._files.folder(is_test=each.role is Role.TEST)}/Resources/{each.name}": content
            for each, content in self.resources(*roles)
        }
