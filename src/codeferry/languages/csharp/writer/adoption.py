"""Fits a model's or a person's C# into a slot."""

import re
from collections.abc import Sequence

from codeferry.languages.braces.adoption import Adoption
from codeferry.languages.braces.code import INDENT, masked
from codeferry.languages.braces.members import Member, MisfitError
from codeferry.languages.csharp.writer.allman import allman
from codeferry.languages.csharp.writer.drafts import initialising_calls, member_identity
from codeferry.languages.csharp.writer.parsing import parse_members
from codeferry.languages.csharp.writer.plan import Plan
from codeferry.languages.csharp.writer.signatures import Signatures
from codeferry.pivot.declarations import Field, Function

_PREAMBLE = re.compile(r"(?m)^[ \t]*(using\s+(?:static\s+)?[\w.]+\s*;|namespace\s+[\w.]+\s*;)")


class CSharpAdoption(Adoption):
    def __init__(self, plan: Plan, function: Function, *, mend: bool) -> None:
        super().__init__(plan, function, mend=mend)
        self._plan, self._signatures = plan, Signatures(plan)
        self.field = plan.declared_by(function)
        self.name = plan.names[(self.field or function).id]

    def parse(self, code: str) -> Sequence[Member]:
        return parse_members(code)

    def preamble(self, code: str) -> tuple[set[str], str]:
        lines = {" ".join(each.split()) for each in _PREAMBLE.findall(code)}
        return {each for each in lines if re.match(r"using (static )?System\b", each)}, _PREAMBLE.sub(
            "", code
        )

    def header(self, parameter_names: Sequence[str] | None) -> str:
        return self._signatures.header(self.function, parameter_names)

    def declared(self, field: Field) -> str:
        return self._signatures.field(field)

    def is_library_class(self, name: str) -> bool:
        return name in self._plan.library.namespace_of

    def parts(self, code: str) -> list[str]:
        if self.field and self.field.owner in self._plan.representation.plain_enums:
            return [self.name]
        main, *helpers = map(allman, super().parts(code))
        main = re.sub(r"^([^\n]*\)) (: (?:base|this)\()", rf"\1\n{INDENT}\2", main)
        if self.field and self.field.enum_member and "Ordinal" not in main:
            main = f"{main.removesuffix(';')} {member_identity(self._plan, self.field)};"
        return [self._initialising(main), *helpers]

    def _initialising(self, code: str) -> str:
        """Whoever wrote a constructor may not know that the fields' initialisers are its job."""
        missing = [each for each in initialising_calls(self._plan, self.function) if each not in code]
        if not missing:
            return code
        mask = masked(code)
        outside = (
            at
            for at, each in enumerate(mask)
            if each == "{" and mask.count("(", 0, at) == mask.count(")", 0, at)
        )
        if (opening := next(outside, None)) is None:
            raise MisfitError("a constructor that initialises fields needs a block for its body")
        return code[: opening + 1] + "".join(f"\n{INDENT}{each}" for each in missing) + code[opening + 1 :]
