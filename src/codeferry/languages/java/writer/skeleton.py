"""A program laid out in Java, with a slot for each unit."""

from collections.abc import Iterable
from pathlib import Path

from codeferry.config.settings import Settings
from codeferry.languages.braces.skeleton import BraceSkeleton, Filling
from codeferry.languages.braces.wrapping import wrapped
from codeferry.languages.java.writer.adoption import JavaAdoption
from codeferry.languages.java.writer.classes import Classes
from codeferry.languages.java.writer.context import context
from codeferry.languages.java.writer.drafts import draft
from codeferry.languages.java.writer.files import Files, path_of
from codeferry.languages.java.writer.junit import JUnit
from codeferry.languages.java.writer.names import SUPPORT
from codeferry.languages.java.writer.plan import Plan
from codeferry.languages.java.writer.signatures import Signatures
from codeferry.languages.java.writer.support import support, support_class
from codeferry.languages.protocol import Bodies, Output, Slot
from codeferry.pivot.declarations import Function, Role, TypeDeclaration
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Block
from codeferry.records.candidates import Candidate, Refusal
from codeferry.records.cases import Evidence
from codeferry.records.code import Project, Symbol, Symbols

_TEMPLATES = Path(__file__).with_name("templates")


class JavaSkeleton(BraceSkeleton):
    def __init__(self, program: Program, source: Project, settings: Settings) -> None:
        self._plan = plan = Plan(program, settings)
        self._files, self._junit = Files(plan), JUnit(plan)
        super().__init__(plan, source)

    @property
    def symbols(self) -> Symbols:
        return self._plan.symbols

    def slot(self, function: str) -> Slot:
        plan, unit, written = self._plan, self._plan.program.functions[function], self.draft(function)
        field, signatures = plan.program.fields.get(unit.initialises or ""), Signatures(plan)
        signature = signatures.header(unit) or "{ ... }"
        if field:
            signature = (
                f"{plan.names[field.id]}(...)" if field.enum_member else f"{signatures.field(field)} = ...;"
            )
        own = plan.names[field.id if field else function]
        name = own if plan.program.bare else f"{plan.names[unit.owner or '']}.{own}"
        known = context(plan, unit, written.code if isinstance(written, Candidate) else "")
        return Slot(name, signature, known, self.fillings.is_settled(unit))

    def candidate(self, function: Function, body: Block) -> Candidate:
        code = draft(self._plan, function, body)
        return Candidate(code, tuple(sorted(self._files.library_imports(code))))

    def adopt(self, function: str, code: str, *, mend: bool = True) -> Candidate | Refusal:
        return JavaAdoption(self._plan, self._plan.program.functions[function], mend=mend).of(code)

    def build(self, bodies: Bodies) -> Project:
        sources = self._sources(self.fillings.of(bodies), Role.SOURCE, Role.PRELUDE)
        return Project(
            self._plan.program.name,
            sources | self._support(sources.values()),
            assets=self._resources(Role.SOURCE),
        )

    def assemble(self, bodies: Bodies, evidence: Iterable[Evidence]) -> Output:
        from jinja2 import Template

        from codeferry.languages.java.writer.shipped_cases import case_files

        plan, body = self._plan, self.fillings.of(bodies)
        sources, tests = self._sources(body, Role.SOURCE, Role.PRELUDE), self._sources(body, Role.TEST)
        tests |= case_files(plan, self._files, evidence, self.unavailable(body))
        sources |= self._support([*sources.values(), *tests.values()])
        template = Template(
            (_TEMPLATES / "pom.xml.jinja").read_text("utf-8"), keep_trailing_newline=True, autoescape=True
        )
        mocks = any("import org.mockito." in each for each in tests.values())
        assets = self._resources(Role.SOURCE, Role.TEST) | {
            "pom.xml": template.render(
                root=plan.root, artifact=plan.root.rpartition(".")[2], mocks=mocks
            ).encode(),
            ".gitignore": (_TEMPLATES / "gitignore").read_bytes(),
        }
        sources, tests = (
            {path: wrapped(text) for path, text in sorted(each.items())} for each in (sources, tests)
        )
        return Output(
            Project(plan.program.name, sources, tests, assets),
            self._commands(),
            self.refused_tests(bodies),
        )

    def single_file(self, bodies: Bodies) -> tuple[Project, Symbols]:
        """Bare functions come in a class, with all else nested in it. `unwrap` takes that away."""
        plan, classes = self._plan, Classes(self._plan, self._junit, self.fillings.of(bodies))
        written = [each for each in plan.outermost if plan.role(each) is not Role.TEST]
        starts = {plan.names.outermost[each.owner or ""] for each in plan.entries}
        main = min(
            written,
            key=lambda each: (plan.role(each) is not Role.SOURCE, each.id not in starts, not each.synthetic),
        )
        modifiers = "static" if plan.program.bare else ""
        others = ["\n".join(classes.lines(each, modifiers=modifiers)) for each in written if each is not main]
        if wanted := support().used_in("\n".join([*classes.lines(main), *others])):
            others.append(plan.library.qualified("\n".join(support_class(wanted, modifiers))))
        inner, outer = (others, []) if plan.program.bare else ([], others)
        lines = [
            *classes.lines(main, modifiers="public", extra=tuple(inner)),
            *(f"\n{each}" for each in outer),
        ]
        text = self._files.text(None, plan.program.module_of[main.id].header, lines, classes.imports)
        return Project(plan.program.name, {f"{plan.names[main.id]}.java": wrapped(text)}), self._in_one_file(
            main
        )

    def _in_one_file(self, main: TypeDeclaration) -> Symbols:
        plan, name = self._plan, self._plan.names[main.id]
        packages = sorted(
            {plan.root, plan.support, *map(plan.package, plan.program.types)}, key=len, reverse=True
        )

        def moved(binary: str) -> str:
            own = next(
                (binary.removeprefix(f"{each}.") for each in packages if binary.startswith(f"{each}.")), None
            )
            is_inside = own is not None and plan.program.bare and own.partition("$")[0].rstrip("[]") != name
            return f"{name}${own}" if is_inside else own or binary

        def all_moved(symbols: dict[str, Symbol]) -> dict[str, Symbol]:
            return {
                key: Symbol(moved(each.container), each.name, tuple(map(moved, each.signature)))
                for key, each in symbols.items()
            }

        return Symbols(*map(all_moved, (self.symbols.types, self.symbols.fields, self.symbols.functions)))

    def _sources(self, body: Filling, *roles: Role) -> dict[str, str]:
        plan = self._plan
        return {
            path_of(plan.binary_name(each.id), is_test=plan.role(each) is Role.TEST): self.built(
                each, body, self._file
            )
            for each in plan.outermost
            if plan.role(each) in roles
        }

    def _file(self, declaration: TypeDeclaration, body: Filling) -> str:
        classes, module = Classes(self._plan, self._junit, body), self._plan.program.module_of[declaration.id]
        lines = classes.lines(declaration)
        return self._files.text(
            self._plan.package(declaration.id),
            module.header,
            lines,
            classes.imports,
            is_test=module.role is Role.TEST,
        )

    def _support(self, texts: Iterable[str]) -> dict[str, str]:
        plan, wanted = self._plan, {name for text in texts for name in support().used_in(text)}
        if not wanted:
            return {}
        code = plan.library.qualified("\n".join(support_class(wanted, "public")))
        return {
            path_of(f"{plan.support}.{SUPPORT}", is_test=False): self._files.text(plan.support, "", [code])
        }

    def _resources(self, *roles: Role) -> dict[str, bytes]:
        return {
            f"src/{'test' if each.role is Role.TEST else 'main'}/resources/{each.name}": content
            for each, content in self.resources(*roles)
        }

    def _commands(self) -> dict[str, list[str]]:
        commands = {"build": ["mvn", "--quiet", "compile"], "test": ["mvn", "--quiet", "test"]}
        match self._plan.entries:
            case [entry]:
                commands["run"] = ["java", "-cp", "target/classes", self._plan.binary_name(entry.owner or "")]
        return commands
