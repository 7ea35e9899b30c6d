"""Types as files: where each lies, and what it includes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import networkx as nx

from codeferry.languages.braces.code import line_comment, masked
from codeferry.languages.braces.skeleton import Filling
from codeferry.languages.braces.wrapping import wrapped
from codeferry.languages.cpp.writer.classes import Classes, spaced
from codeferry.languages.cpp.writer.definitions import Definitions
from codeferry.languages.cpp.writer.gtest import GoogleTest
from codeferry.languages.cpp.writer.lambdas import lambda_class
from codeferry.languages.cpp.writer.plan import Plan
from codeferry.languages.cpp.writer.shapes import VOID
from codeferry.languages.cpp.writer.support import support_namespace
from codeferry.languages.planning.words import Scope, snake_case
from codeferry.pivot.declarations import Declaration, Field, Function, Role, TypeDeclaration
from codeferry.pivot.program import nested

GTEST = "#include <gtest/gtest.h>"
_TEMPLATE_ARGUMENTS = re.compile(r"(?<=\w)<[\w:, ()&*]+>")


class Files:
    """An outermost type and those within it make a group, with a header and a source.

    The definitions of templates go into a third file, which sources include in place of the header.
    """

    def __init__(self, plan: Plan, tests: GoogleTest) -> None:
        self._plan, self._tests, self.classes = plan, tests, Classes(plan, tests)
        self.support_path = f"include/{plan.namespace}/support.hpp"
        self.groups = self._grouped()
        self._group_of = {each.id: group for group, types in self.groups.items() for each in types}
        scope = Scope(["support", "main"])
        self.stems = {group: scope.claim(snake_case(plan.names[group])) for group in self.groups}
        self._named = {
            name(plan.names[each]): each
            for each in plan.program.types
            if each not in plan.free
            for name in (str, lambda_class)
        }

    def path(self, declaration: Declaration, suffix: str) -> str:
        group = self._group_of[
            declaration.id if isinstance(declaration, TypeDeclaration) else declaration.owner or ""
        ]
        folder = (
            "tests"
            if self._is_test(group)
            else "src"
            if suffix == "cpp"
            else f"include/{self._plan.namespace}"
        )
        return f"{folder}/{self.stems[group]}.{suffix}"

    def of(self, group: str, body: Filling) -> dict[str, str]:
        plan, types, first = self._plan, self.groups[group], self._plan.program.types[group]
        declared = self._declarations(types, body)
        mentioned = (plan.program.types[each] for each in self._mentioned(declared))
        forward = [
            self.classes.forward(each)
            for each in sorted(mentioned, key=lambda each: plan.names[each.id])
            if self._needs_forward(each, types, declared)
        ]
        bases = {
            self._include(base.id) for each in types for base in self._parents(each) if base not in types
        }
        files = {
            self.path(first, "hpp"): self.text(
                spaced([each for each in (forward, declared) if each]), bases, first, is_header=True
            )
        }
        for suffix in ("ipp", "cpp"):
            lines, imports = self._definitions(types, body, templates=suffix == "ipp")
            if lines or (suffix == "ipp" and group in self._with_templates):
                includes = imports | self.includes("\n".join(lines), own=group if suffix == "ipp" else None)
                own = self._include(group, whole=suffix == "cpp")
                files[self.path(first, suffix)] = self.text(
                    lines, includes - {own}, first, own=own, is_header=suffix == "ipp"
                )
        return files

    def single(self, body: Filling) -> str:
        """All but the tests, at the global scope."""
        plan = self._plan
        types = self._in_order(
            [each for each in plan.program.types.values() if plan.role(each) is not Role.TEST]
        )
        parts = [self._definitions(types, body, templates=each) for each in (True, False)]
        declared = self._declarations(types, body)
        only_functions = all(
            each.id in plan.free and not any(isinstance(m, Field) for m in each.members) for each in types
        )
        if (
            only_functions
            and sum(
                each.body is not None and each.kind.name == "METHOD"
                for each in plan.program.functions.values()
            )
            == 1
        ):
            declared = []
        forward = [self.classes.forward(each) for each in types if self._needs_forward(each, types, declared)]
        launcher = self.launcher("") if not plan.program.bare else []
        code = "\n".join(
            spaced([each for each in (forward, declared, parts[0][0], parts[1][0], launcher) if each])
        )
        code = "\n".join([*support_namespace(code), "", code.replace(f"::{plan.namespace}::", "::")]).lstrip()
        includes = sorted(plan.library.includes(code) | parts[0][1] | parts[1][1])
        return _joined([self._licence(types[0]), includes, [code]])

    def support(self, texts: Iterable[str]) -> dict[str, str]:
        lines = support_namespace("\n".join(texts))
        includes = sorted(self._plan.library.includes("\n".join(lines)))
        return {self.support_path: _joined([["#pragma once"], includes, lines])} if lines else {}

    def launcher(self, prefix: str) -> list[str]:
        """C++'s own `main`, for a program with one entry point."""
        plan = self._plan
        if len(plan.entries) != 1:
            return []
        entry = plan.entries[0]
        name = (
            prefix
            + ("" if entry.owner in plan.free else f"{plan.names[entry.owner or '']}::")
            + plan.names[entry.id]
        )
        if not entry.parameters:
            return ["int main() {", f"    {'return ' * (entry.result is not VOID)}{name}();", "}"]
        kind = plan.types_in(entry).spelled(plan.signatures.erased(entry)[0])
        words = "std::vector<std::string>"
        made = (
            f"{words} arguments(argv + 1, argv + argc);"
            if kind == words
            else f"auto arguments = support::convert<{kind}>({words}(argv + 1, argv + argc));"
        )
        return [
            "int main(int argc, char** argv) {",
            f"    {made}",
            f"    {'return ' * (entry.result is not VOID)}{name}(arguments);",
            "}",
        ]

    def includes(self, code: str, own: str | None = None) -> set[str]:
        """Of the types that some code names, and of those that the members which it names give it."""
        plan, words = self._plan, set(re.findall(r"\w+", masked(code)))
        wanted = self._mentioned([code]) | {
            each for word in words for each in self._free_members.get(word, ())
        }
        seen: set[str] = set()
        while fresh := wanted - seen:
            seen |= fresh
            for name in fresh:
                wanted |= {each.id for each in plan.hierarchy.ancestors[name]}
                members = (
                    each for each in plan.program.types[name].members if isinstance(each, Field | Function)
                )
                wanted |= {
                    kind for each in members if plan.names[each.id] in words for kind in self._given_by(each)
                }
        return {self._include(each, whole=self._group_of[each] != own) for each in wanted}

    def text(
        self,
        lines: list[str],
        includes: set[str],
        about: Declaration,
        *,
        own: str = "",
        is_header: bool = False,
        in_namespace: bool = True,
    ) -> str:
        plan, code = self._plan, "\n".join(lines)
        every = (
            includes
            | plan.library.includes(code)
            | ({GTEST} if re.search(r"\btesting::|\bEXPECT_|\bTEST\b|\bTEST_", masked(code)) else set())
        )
        every |= (
            {f'#include "{self.support_path.removeprefix("include/")}"'}
            if "support::" in masked(code)
            else set()
        )
        system = sorted(each for each in every if "<" in each)
        inner = (
            [[f"namespace {plan.namespace} {{"], [code], [f"}}  // namespace {plan.namespace}"]]
            if in_namespace
            else [[code]]
        )
        return _joined(
            [
                self._licence(about),
                ["#pragma once"] * is_header,
                [own] * bool(own),
                system,
                sorted(every - set(system)),
                *inner,
            ]
        )

    def _declarations(self, types: Sequence[TypeDeclaration], body: Filling) -> list[str]:
        definitions = Definitions(self._plan, body)
        functions = (each for kind in types for each in kind.members if isinstance(each, Function))
        hidden = self._tests.inline | {each.id for each in functions if definitions.goes_without_saying(each)}
        return spaced([lines for each in types if (lines := self.classes.lines(each, body, hidden))])

    def _definitions(
        self, types: Sequence[TypeDeclaration], body: Filling, *, templates: bool
    ) -> tuple[list[str], set[str]]:
        definitions = Definitions(self._plan, body)
        chosen = [
            (f, c) for each in types for f, c in definitions.of(each) if self._is_template(f) == templates
        ]
        helpers = dict.fromkeys(helper for _, each in chosen for helper in each.helpers)
        codes = [self._tests.as_test(f, c.code) if f.id in self._tests.inline else c.code for f, c in chosen]
        registered = [lines for each in types for lines in self._tests.registrations(each) if not templates]
        local = [["namespace {", *(f"\n{each}" for each in helpers), "", "}  // namespace"]] * bool(helpers)
        sections = [*local, *(each.split("\n") for each in codes), *registered]
        return spaced(sections), {name for _, each in chosen for name in each.imports}

    def _is_template(self, function: Function) -> bool:
        return bool(
            self._plan.type_parameters[function.owner or ""] or self._plan.template_parameters(function)
        )

    def _include(self, name: str, *, whole: bool = False) -> str:
        """The `whole` of a group has the definitions of its templates."""
        group = self._group_of[name]
        path = self.path(
            self._plan.program.types[group], "ipp" if whole and group in self._with_templates else "hpp"
        )
        return f'#include "{path.partition("/")[2]}"'

    @cached_property
    def _with_templates(self) -> set[str]:
        definitions = Definitions(self._plan, lambda _: None)
        return {
            group
            for group, types in self.groups.items()
            for each in types
            for f, _ in definitions.of(each)
            if self._is_template(f)
        }

    @cached_property
    def _free_members(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for owner in self._plan.free:
            for each in self._plan.program.types[owner].members:
                found[self._plan.names[each.id]].append(owner)
        return dict(found)

    def _given_by(self, member: Field | Function) -> set[str]:
        return self._mentioned([self.classes.declared(member)])

    def _mentioned(self, lines: Iterable[str]) -> set[str]:
        words = set(re.findall(r"(?<!support::)\b[A-Z]\w*", masked("\n".join(lines))))
        return {self._named[each] for each in words & self._named.keys()}

    def _needs_forward(
        self, kind: TypeDeclaration, types: Sequence[TypeDeclaration], declared: list[str]
    ) -> bool:
        """Whether it is named before any header has defined it."""
        if kind.id in self._plan.free or any(
            kind in self._plan.hierarchy.ancestors[each.id] for each in types[:1]
        ):
            return False
        first = re.search(
            rf"(class )?(?<!support::)\b{self._plan.names[kind.id]}\b", masked("\n".join(declared))
        )
        return first is not None and not first[1]

    def _parents(self, declaration: TypeDeclaration) -> Iterator[TypeDeclaration]:
        return filter(
            None, map(self._plan.hierarchy.declaration, (declaration.base, *declaration.interfaces))
        )

    def _grouped(self) -> dict[str, list[TypeDeclaration]]:
        """An inner type gets files of its own if headers would otherwise have to include each other."""
        plan = self._plan
        home = {
            inner.id: each.id
            for each in plan.outermost
            for inner in nested([each])
            if inner.id in plan.program.types
        }
        needs = (
            (home[each.id], home[base.id])
            for each in plan.program.types.values()
            for base in self._parents(each)
        )
        cycles = (each for each in nx.strongly_connected_components(nx.DiGraph(list(needs))) if len(each) > 1)
        tangled = set().union(*cycles)
        groups: dict[str, list[TypeDeclaration]] = defaultdict(list)
        for each in plan.program.types.values():
            groups[each.id if home[each.id] in tangled else home[each.id]].append(each)
        return {group: self._in_order(types) for group, types in groups.items()}

    def _in_order(self, types: Sequence[TypeDeclaration]) -> list[TypeDeclaration]:
        """Enums and bases first, and free functions last."""
        plan = self._plan
        return sorted(
            types,
            key=lambda each: (
                each.id not in plan.plain_enums,
                each.id in plan.free,
                len(plan.hierarchy.ancestors[each.id]),
            ),
        )

    def _is_test(self, group: str) -> bool:
        return self._plan.role(self._plan.program.types[group]) is Role.TEST

    def _licence(self, about: Declaration) -> list[str]:
        header = self._plan.program.module_of[about.id].header
        return line_comment(header) if header.strip() else []


def formatted(text: str) -> str:
    """Long lines are broken, though not between the arguments of a template."""
    plain = masked(text)
    while found := list(_TEMPLATE_ARGUMENTS.finditer(plain)):
        for each in found:
            start, end = each.span()
            text = text[:start] + text[start:end].replace(" ", "\0") + text[end:]
        plain = _TEMPLATE_ARGUMENTS.sub(lambda each: "_" * len(each[0]), plain)
    return wrapped(text).replace("\0", " ")


def _joined(groups: Iterable[list[str]]) -> str:
    """A comment that ended in a backslash would swallow the next line."""
    text = "\n\n".join("\n".join(group) for group in groups if group) + "\n"
    return re.sub(r"(?m)(//.*\\)$", r"\1.", text)
