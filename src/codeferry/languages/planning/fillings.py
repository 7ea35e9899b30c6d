"""What goes into each slot of a target in which one failed static initialiser would stop its whole class."""

from collections.abc import Callable

from codeferry.languages.planning.references import References
from codeferry.languages.protocol import Bodies
from codeferry.pivot.declarations import Function, FunctionKind
from codeferry.pivot.program import Program
from codeferry.records.candidates import Candidate, Refusal
from codeferry.records.verdicts import Category

Body = Candidate | Refusal | None


class Fillings:
    """A static initialiser that could raise is left out, and whatever reads its field raises instead."""

    def __init__(
        self, program: Program, references: References, draft: Callable[[str], Candidate | Refusal]
    ) -> None:
        self._program, self._references, self._draft = program, references, draft
        every = program.functions.values()
        statics = [each for each in every if each.kind is FunctionKind.INITIALISER and each.static]
        self._reached = {each.id: references.reach([each]) for each in statics if not self.is_settled(each)}

    def is_settled(self, function: Function) -> bool:
        """Whether the rules' draft stands in for it until there is a candidate."""
        field = self._program.fields.get(function.initialises or "")
        if field is None or not field.static:
            return False
        return field.constant is not None or (
            field.enum_member and "(" not in getattr(self._draft(function.id), "code", "(")
        )

    def of(self, bodies: Bodies) -> Callable[[Function], Body]:
        def own(function: Function) -> Body:
            if function.id not in self._program.units:
                return bodies.get(function.id) or self._draft(function.id)
            return bodies.get(function.id) or (
                self._draft(function.id) if self.is_settled(function) else None
            )

        missing = {
            name: lacking.id
            for name, reached in self._reached.items()
            for lacking in reached
            if lacking.body is not None and not isinstance(own(lacking), Candidate)
        }
        unset = {field for name in missing for field in self._set_by(self._program.functions[name])}

        def body(function: Function) -> Body:
            found = own(function)
            needed = missing.get(function.id) or min(
                self._references.uses(function).fields & unset, default=None
            )
            if needed and isinstance(found, Candidate):
                return Refusal(Category.UNSUPPORTED, f"it needs {needed}, which is not migrated", best=found)
            return found

        return body

    def _set_by(self, initialiser: Function) -> set[str]:
        if initialiser.initialises:
            return {initialiser.initialises}
        used = (self._program.fields[name] for name in self._references.uses(initialiser).fields)
        return {
            each.id
            for each in used
            if each.owner == initialiser.owner and each.constant is None and not each.enum_member
        }
