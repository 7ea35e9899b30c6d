"""Which parameters are arrays of one element, as readers make of a variable passed by reference."""

from codeferry.pivot.expressions import Call, Index, Literal, Local, New
from codeferry.pivot.types import Array
from codeferry.verification.survey import Survey


class Cells:
    """Such a parameter is only ever indexed by zero, here and in the callees that it is handed to."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._known: dict[tuple[str, int], bool] = {}

    def is_cell(self, function: str, position: int) -> bool:
        if (function, position) not in self._known:
            self._known[function, position] = True  # the answer along a cycle
            self._known[function, position] = self._find(function, position)
        return self._known[function, position]

    def _find(self, function: str, position: int) -> bool:
        declaration = self._survey.functions.get(function)
        if declaration is None or position >= len(declaration.parameters):
            return False
        parameter = declaration.parameters[position]

        def is_parameter(expression: object) -> bool:
            return isinstance(expression, Local) and expression.name == parameter.name

        nodes = self._survey.body(function).nodes if isinstance(parameter.type, Array) else ()
        as_cell = 0
        for node in nodes:
            match node:
                case Index(array, Literal(0)):
                    as_cell += is_parameter(array)
                case Call(callee, arguments) | New(callee, arguments):
                    as_cell += sum(
                        is_parameter(each) and self.is_cell(callee, at) for at, each in enumerate(arguments)
                    )
        return 0 < as_cell == sum(map(is_parameter, nodes))
