"""Fits a model's or a person's code into a slot. The compiler finds what is wrong beyond its syntax."""

import re
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from codeferry.languages.braces.code import braced, masked
from codeferry.languages.braces.members import Member, MemberKind, MisfitError
from codeferry.languages.planning.layout import Layout
from codeferry.languages.planning.words import spelling_key
from codeferry.pivot.declarations import Field, Function, FunctionKind
from codeferry.records.candidates import Candidate, Refusal
from codeferry.records.verdicts import Category

_FUNCTIONS = (MemberKind.METHOD, MemberKind.CONSTRUCTOR)
_USUAL_WRAPPERS = ("Main", "Program", "Solution")


class Adoption(ABC):
    def __init__(self, layout: Layout, function: Function, *, mend: bool) -> None:
        self._layout, self.function, self._mend = layout, function, mend
        self.field = layout.program.fields.get(function.initialises or "")
        self.name = layout.names[(self.field or function).id]
        lineage = layout.hierarchy.lineage(function.owner or "")
        self._taken = {layout.names[each.id] for owner in lineage for each in owner.members}
        self._taken |= layout.names.of_types

    @abstractmethod
    def parse(self, code: str) -> Sequence[Member]:
        """The members in the text of a class's body."""

    @abstractmethod
    def preamble(self, code: str) -> tuple[set[str], str]:
        """The imports that are worth keeping, and the code without any."""

    @abstractmethod
    def header(self, parameter_names: Sequence[str] | None) -> str:
        """The slot's signature, with other names for its parameters if there are any."""

    @abstractmethod
    def declared(self, field: Field) -> str:
        """What stands before a field's value."""

    @abstractmethod
    def is_library_class(self, name: str) -> bool: ...

    def of(self, code: str) -> Candidate | Refusal:
        code = code.removeprefix("\ufeff").replace("\r\n", "\n").expandtabs(4)
        imports, rest = self.preamble(code)
        try:
            main, *helpers = map(self._mended, self.parts(textwrap.dedent(rest).strip("\n")))
        except MisfitError as error:
            return Refusal(Category.COMPILE_ERROR, str(error), best=Candidate(code))
        return Candidate(main, tuple(sorted(imports)), tuple(helpers))

    def parts(self, code: str) -> list[str]:
        """The slot's code, and then the helpers that it uses."""
        try:
            members = list(self._unwrapped(self.parse(code)))
            main, written = self._main(members)
        except MisfitError:
            starts_function = re.search(r"\)\s*(throws [\w, ]+)?\{", masked(code).partition("\n")[0])
            if not self._mend or self.field or starts_function or not code:
                raise
            return [each.code for each in self.parse("\n".join(braced(self.header(None), [code])))]
        words = re.findall(r"\w+", masked(code))
        others = (each for each in members if each is not main and self._is_new(each))
        return [written, *(each.code for each in others if words.count(each.name) > _mentions(each))]

    def _unwrapped(self, members: Sequence[Member]) -> Iterator[Member]:
        wrappers = (self._layout.names[self.function.owner or ""], *_USUAL_WRAPPERS)
        for each in members:
            wraps = each.members and (each.name in wrappers or any(map(self._is_named, each.members)))
            yield from each.members if wraps else [each]

    def _is_named(self, member: Member) -> bool:
        return member.name == self.name or (
            self._mend and spelling_key(member.name) == spelling_key(self.name)
        )

    def _is_new(self, member: Member) -> bool:
        is_ours = member.name.lower() in ("", "main") or member.name in self._taken
        return not is_ours and member.kind is not MemberKind.CONSTRUCTOR

    def _main(self, members: list[Member]) -> tuple[Member, str]:
        blocks = [each for each in members if each.kind is MemberKind.BLOCK]
        if self.field:
            return self._initial_value(members, self.field, blocks)
        if self.function.kind is FunctionKind.INITIALISER and blocks:
            return blocks[0], blocks[0].code
        functions = [each for each in members if each.kind in _FUNCTIONS]
        named = list(filter(self._is_named, functions))
        named = named or [each for each in functions if self._mend and self._is_new(each)]
        if not named:
            raise MisfitError(f"the code does not define {self.name}")
        main = min(named, key=lambda each: abs(len(each.parameter_names) - len(self.function.parameters)))
        return main, self._with_our_header(main)

    def _with_our_header(self, main: Member) -> str:
        """Callers are written to the slot's signature, so only the parameters' names are the code's own."""
        if main.body is None:
            raise MisfitError(f"{self.name} has no body")
        fits = len(main.parameter_names) == len(self.function.parameters)
        recursion = re.compile(rf"(?<![\w.]){re.escape(main.name)}(?=\()")
        body = recursion.sub(self.name, main.body) if main.kind is MemberKind.METHOD else main.body
        return f"{self.header(main.parameter_names if fits else None)} {body}"

    def _initial_value(self, members: list[Member], field: Field, blocks: list[Member]) -> tuple[Member, str]:
        for each in members:
            if each.kind is MemberKind.FIELD and self._is_named(each):
                start = f"{self.declared(field)} = {each.body};" if each.body else f"{self.declared(field)};"
                return each, "\n".join([start, *(block.code for block in blocks)])
        raise MisfitError(f"the code does not declare {self.name}")

    def _mended(self, code: str) -> str:
        """Puts the source's names for members into the target's convention."""
        if not self._mend:
            return code
        program, names, uses = (
            self._layout.program,
            self._layout.names,
            self._layout.references.uses(self.function),
        )
        used = (
            program.functions.get(name) or program.fields[name] for name in sorted(uses.called | uses.fields)
        )
        spelled = {each.name: names[each.id] for each in used}
        for found in reversed(list(re.finditer(r"\w+", masked(code)))):
            word = found[0]
            # A word that could be the name of a local variable or a library's method is left alone.
            is_member = "_" in word or word[0].isupper()
            if word in spelled and is_member and word not in self._taken and not self.is_library_class(word):
                code = code[: found.start()] + spelled[word] + code[found.end() :]
        return code


def _mentions(member: Member) -> int:
    return re.findall(r"\w+", masked(member.code)).count(member.name)
