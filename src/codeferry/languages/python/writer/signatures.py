"""What stands before a function's body, and on the left of an initialiser's value."""

from codeferry.languages.python.testing.decorators import decorators
from codeferry.languages.python.writer.expressions import Expressions
from codeferry.languages.python.writer.hints import Hints
from codeferry.languages.python.writer.members import Site
from codeferry.languages.python.writer.placement import Timing
from codeferry.languages.python.writer.plan import Plan
from codeferry.languages.python.writer.printer import show
from codeferry.languages.python.writer.statements import Statements
from codeferry.languages.python.writer.variables import Variables
from codeferry.pivot.declarations import Field, Function, FunctionKind, TypeKind
from codeferry.pivot.types import Array, Char, Float, Int, Simple


class Signatures:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._hints = Hints(plan)
        self._headers: dict[str, list[str]] = {}

    def header(self, function: Function) -> list[str]:
        """The decorators and the `def` line."""
        if function.id not in self._headers:
            is_factory = self._plan.conventions.is_factory(function)
            name = self._plan.definition_name(function)
            self._headers[function.id] = self._header(function, name, as_factory=is_factory)
        return self._headers[function.id]

    def factory_header(self, constructor: Function) -> list[str]:
        return self._header(constructor, self._plan.names[constructor.id], as_factory=True)

    def receiver(self, function: Function) -> str | None:
        if self._plan.conventions.is_factory(function):
            return "cls"
        return None if function.static and function.kind is not FunctionKind.CONSTRUCTOR else "self"

    def parameter_names(self, function: Function) -> dict[str, str]:
        variables = Variables(self._plan, function)
        return {each.name: variables[each.name] for each in function.parameters}

    def forwarded(self, function: Function) -> str:
        """The arguments that hand all of a function's parameters on."""
        names = list(self.parameter_names(function).values())
        return ", ".join(
            [*names[:-1], f"*{names[-1]}"] if self._plan.conventions.has_star(function) else names
        )

    def field_of(self, initialiser: Function) -> Field | None:
        return self._plan.program.fields.get(initialiser.initialises or "")

    def place(self, field: Field) -> str:
        """What a field's initialiser assigns."""
        if not field.static:
            return f"self.{self._plan.names[field.id]}"
        return (
            self._plan.names[field.id]
            if self._plan.placement.is_in_place(field)
            else self._plan.names.path(field)
        )

    def left_side(self, initialiser: Function, field: Field) -> str:
        """The place, with its annotation where the initialiser is also the declaration."""
        if not field.static:
            is_hinted = self.is_declared_in_constructor(field) and not isinstance(
                field.type, Int | Float | Char
            )
            is_hinted &= field.type is not Simple.BOOL
            return f"{self.place(field)}: {self._hints.of_field(field)}" if is_hinted else self.place(field)
        declares = not field.enum_member and self.is_declared_by(initialiser, field)
        return self.declared(field) if declares else self.place(field)

    def is_declared_by(self, initialiser: Function, field: Field) -> bool:
        timing = self._plan.placement.timing(initialiser)
        is_set_once = field.final and field.id not in self._plan.read_unset
        return timing is Timing.IN_PLACE or (is_set_once and self._plan.is_top_level(field))

    def is_declared_in_constructor(self, field: Field) -> bool:
        """Whether a line of its own in the class would add nothing."""
        is_remarked = field.doc or field.comments
        if field.static or is_remarked or self._plan.owner(field).kind is TypeKind.RECORD:
            return False
        return field.id not in self._plan.read_unset

    def declared(self, field: Field) -> str:
        name, hint = self._plan.names[field.id], self._hints.of_field(field)
        if field.constant is not None:
            return name
        on_class = field.static and not self._plan.is_top_level(field)
        return f"{name}: ClassVar[{hint}]" if on_class else f"{name}: {hint}"

    def _header(self, function: Function, name: str, *, as_factory: bool) -> list[str]:
        receiver = "cls" if as_factory else self.receiver(function)
        parameters = ", ".join([*filter(None, [receiver]), *self._parameters(function)])
        if as_factory:
            above, result = ["@classmethod"], self._plan.names[function.owner or ""]
        else:
            above = self._decorators(function)
            result = self._hints.of_result(function) if function.kind is FunctionKind.METHOD else "None"
        return [*above, f"def {name}({parameters}) -> {result}:"]

    def _decorators(self, function: Function) -> list[str]:
        marks = decorators(function, lambda each: show(self._expressions(function).write(each)))
        if self.receiver(function) is None:
            return marks if self._plan.is_top_level(function) else ["@staticmethod", *marks]
        return [*marks, "@abstractmethod"] if function.body is None else marks

    def _parameters(self, function: Function) -> list[str]:
        names = self.parameter_names(function)
        written = [
            f"{names[each.name]}: {self._hints.of_parameter(function, position)}"
            for position, each in enumerate(function.parameters)
        ]
        if self._plan.conventions.has_star(function) and isinstance(
            last := function.parameters[-1].type, Array
        ):
            written[-1] = f"*{names[function.parameters[-1].name]}: {self._hints.of(last.element)}"
        defaults = self._plan.conventions.defaults.get(function.id, ())
        for position, value in enumerate(defaults, len(written) - len(defaults)):
            shown = show(self._expressions(function).write(value))
            needs_none = shown == "None" and not written[position].endswith((" None", " Any", " object"))
            written[position] += f"{' | None' * needs_none} = {shown}"
        return written

    def _expressions(self, function: Function) -> Expressions:
        return Statements(
            self._plan, Site(function, defining=function), Variables(self._plan, function)
        ).expressions
