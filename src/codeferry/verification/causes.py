"""The likely cause of a failure, from the shape of the difference and the code that the case ran."""

import re
from collections.abc import Sequence

from codeferry.pivot.expressions import Binary, BinaryOperator, Concatenate, Operation
from codeferry.pivot.traversal import Node
from codeferry.pivot.types import Float, Int, Text
from codeferry.records.values import Constant, Entries, Instance, Items, Real, within
from codeferry.records.verdicts import Cause
from codeferry.verification.bodies import Body
from codeferry.verification.comparison import Difference, Place
from codeferry.verification.replay import Trial
from codeferry.verification.values import number_of, text_of

_DIVISIONS = (BinaryOperator.TRUNCATING_DIVIDE, BinaryOperator.REMAINDER)
_BY_ERROR = {
    "error.arithmetic": Cause.DIVISION,
    "error.number_format": Cause.TEXT_CONVERSION,
    "error.format": Cause.TEXT_CONVERSION,
    "error.pattern": Cause.TEXT_FUNCTIONS,
    "error.negative_size": Cause.COLLECTIONS,
    "error.no_element": Cause.COLLECTIONS,
    "error.modified": Cause.COLLECTIONS,
    "error.cast": Cause.OBJECTS,
}


def likely_cause(trial: Trial, difference: Difference, body: Body) -> Cause:
    trace = trial.case.expected.trace
    given = list(within(trial.case.script.inputs))
    text = "".join(filter(None, map(text_of, given)))
    if difference.mismatch.sharing:
        return Cause.ALIASING
    if trace and trace.overflowed:
        return Cause.INTEGER_WIDTH
    if any(character > "\uffff" or "\ud800" <= character <= "\udfff" for character in text):
        return Cause.TEXT_UNITS
    if difference.place is Place.ENDING:
        return Cause.ERRORS_AND_RESOURCES if trial.actual.ending == "memory_limit" else Cause.CONTROL_FLOW
    if difference.place is Place.EXCEPTION:
        return _of_exception(trial, difference.step, body)
    if body.examines_text and not (text.isascii() and text.isprintable()):
        return Cause.TEXT_FUNCTIONS
    negative = any((number_of(value) or 0) < 0 for value in given)
    return _of_values(difference, body, negative=negative, has_text=bool(text))


def _of_exception(trial: Trial, step: int, body: Body) -> Cause:
    want, got = trial.case.expected.outcomes[step].raised, trial.actual.outcomes[step].raised
    if want and got and want.kinds[0] in got.kinds:
        return Cause.TEXT_CONVERSION
    if got and got.kinds[0] == "error.exception":  # of no known kind, as the use of an undefined name is
        return Cause.NAMES_AND_ORDER
    kinds = [*(want.kinds if want else ()), *(got.kinds[:1] if got else ())]
    if "error.index" in kinds:
        return Cause.TEXT_FUNCTIONS if body.examines_text else Cause.COLLECTIONS
    return next((_BY_ERROR[kind] for kind in kinds if kind in _BY_ERROR), Cause.ERRORS_AND_RESOURCES)


def _of_values(difference: Difference, body: Body, *, negative: bool, has_text: bool) -> Cause:
    want, got = difference.mismatch.expected, difference.mismatch.actual
    divides = any(isinstance(node, Binary) and node.operator in _DIVISIONS for node in body.nodes)
    if isinstance(got, Real) and not isinstance(want, Real) and "inf" in got.text:
        return Cause.INTEGER_WIDTH
    if divides and (negative or isinstance(got, Real) != isinstance(want, Real)):
        return Cause.DIVISION
    if isinstance(want, Real) or (isinstance(got, Real) and number_of(want) is not None):
        return Cause.DIVISION if divides and not _close(difference) else Cause.FLOATING_POINT
    if (text := text_of(want)) is not None:
        if _words(text) == _words(text_of(got) or "") or (
            difference.place is not Place.OUTPUT and _prints_values(body.nodes)
        ):
            return Cause.TEXT_CONVERSION
        return Cause.TEXT_FUNCTIONS if body.examines_text else Cause.CONTROL_FLOW
    if difference.place is Place.ARGUMENT:
        return Cause.ALIASING
    if isinstance(want, Items | Entries):
        return Cause.COLLECTIONS
    if isinstance(want, Instance | Constant):
        return Cause.OBJECTS
    if body.examines_text and has_text:
        return Cause.TEXT_FUNCTIONS
    if any(isinstance(node, Operation) and isinstance(node.type, Float) for node in body.nodes):
        return Cause.FLOATING_POINT
    return Cause.CONTROL_FLOW


def _words(text: str) -> list[str]:
    """What is left of printed values once spacing, case and the digits of fractions are ignored."""
    return re.sub(r"\.\d+", "", text).lower().split()


def _close(difference: Difference) -> bool:
    want, got = (number_of(each) or 0 for each in (difference.mismatch.expected, difference.mismatch.actual))
    return abs(want - got) <= 1e-5 * abs(want)


def _prints_values(nodes: Sequence[Node]) -> bool:
    return any(
        isinstance(node, Concatenate)
        or (
            isinstance(node, Operation)
            and isinstance(node.type, Text)
            and any(isinstance(each.type, Int | Float) for each in node.arguments[:1])
        )
        for node in nodes
    )
