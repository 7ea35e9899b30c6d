"""Fits a model's or a person's Java into a slot."""

import re
from collections.abc import Sequence

from codeferry.languages.braces.adoption import Adoption
from codeferry.languages.braces.members import Member
from codeferry.languages.java.writer.parsing import parse_members
from codeferry.languages.java.writer.plan import Plan
from codeferry.languages.java.writer.signatures import Signatures
from codeferry.pivot.declarations import Field, Function

_PREAMBLE = re.compile(r"(?m)^\s*(import\s+(?:static\s+)?[\w.]+(?:\.\*)?\s*;|package\s+[\w.]+\s*;)")


class JavaAdoption(Adoption):
    def __init__(self, plan: Plan, function: Function, *, mend: bool) -> None:
        super().__init__(plan, function, mend=mend)
        self._plan, self._signatures = plan, Signatures(plan)

    def parse(self, code: str) -> Sequence[Member]:
        return parse_members(code)

    def preamble(self, code: str) -> tuple[set[str], str]:
        lines = {" ".join(each.split()) for each in _PREAMBLE.findall(code)}
        of_library = (each for each in lines if re.match(r"import (static )?java\.", each))
        kept = {each for each in of_library if each.rpartition(".")[2][:-1] not in self._plan.names.of_types}
        return kept, _PREAMBLE.sub("", code)

    def header(self, parameter_names: Sequence[str] | None) -> str:
        ours = self._signatures.parameter_names(self.function).values()
        renamed = dict(zip(ours, parameter_names or (), strict=False))
        header = self._signatures.header(self.function)
        return re.sub(r"\w+(?=, |\)( throws |$))", lambda found: renamed.get(found[0], found[0]), header)

    def declared(self, field: Field) -> str:
        return self._signatures.field(field)

    def is_library_class(self, name: str) -> bool:
        return name in self._plan.library.classes

    def parts(self, code: str) -> list[str]:
        if not (self.field and self.field.enum_member):
            return super().parts(code)
        constant = code.strip().rstrip(",;")
        parse_members(f"{constant};", "enum")
        return [constant]
