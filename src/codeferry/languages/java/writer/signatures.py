"""What stands before a function's body, and before a field's value."""

from codeferry.languages.braces.variables import Variables
from codeferry.languages.java.writer.names import KEYWORDS, MARKER
from codeferry.languages.java.writer.plan import Plan
from codeferry.languages.java.writer.types import held, is_spread
from codeferry.languages.planning.words import camel_case
from codeferry.pivot.declarations import Field, Function, FunctionKind, TypeKind
from codeferry.pivot.types import Array


class Signatures:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan

    def header(self, function: Function, variables: Variables | None = None) -> str:
        """Declares the parameters among `variables`."""
        if function.kind is FunctionKind.INITIALISER:
            return "static" if function.static else ""
        types, name = self._plan.types_in(function), self._plan.names[function.id]
        parameters = ", ".join(self._parameters(function, variables or Variables(camel_case, KEYWORDS)))
        result = types.of(self._plan.result(function)) if function.kind is FunctionKind.METHOD else ""
        words = [*self.modifiers(function), types.declared(function.type_parameters), result, name]
        return f"{' '.join(filter(None, words))}({parameters}){self.throws(function)}"

    def throws(self, function: Function) -> str:
        declares = function.id in self._plan.checked.declaring
        return self._plan.library.qualified(" throws IOException") if declares else ""

    def modifiers(self, function: Function) -> list[str]:
        owner, access = self._plan.owner(function), self._plan.access.modifier(function)
        if function.kind is FunctionKind.CONSTRUCTOR:
            return [] if owner.kind is TypeKind.ENUM else [access]
        if owner.kind is TypeKind.INTERFACE:
            return ["static"] if function.static else [] if function.body is None else ["default"]
        return [
            access,
            "static" if self._plan.is_static(function) else "abstract" if function.body is None else "",
        ]

    def field(self, field: Field) -> str:
        kind, name = self._plan.types_in(field).of(field.type), self._plan.names[field.id]
        if self._plan.owner(field).kind is TypeKind.INTERFACE:
            return f"{kind} {name}"
        final = "final" if self._plan.usage.is_set_once(field) else ""
        return " ".join(
            filter(None, [self._plan.access.modifier(field), "static" * field.static, final, kind, name])
        )

    def parameter_names(self, function: Function) -> dict[str, str]:
        variables = Variables(camel_case, KEYWORDS)
        return {each.name: variables.fresh(each.name) for each in function.parameters}

    def _parameters(self, function: Function, variables: Variables) -> list[str]:
        types = self._plan.types_in(function)
        if self._plan.takes_arguments(function):
            return [f"String[] {variables.fresh('args')}"]
        written = []
        for each in function.parameters:
            kind = held(each.type)
            spelled = (
                f"{types.of(kind.element)}..."
                if is_spread(each) and not self._plan.markers(function) and isinstance(kind, Array)
                else types.of(kind)
            )
            written.append(f"{spelled} {variables.declare(each.name, kind).text}")
        return written + [f"Void {MARKER}{number + 1}" for number in range(self._plan.markers(function))]
