"""`isinstance`, and what it shows of a variable."""

import ast

from codeferry.languages.python.reader.bodies import names
from codeferry.languages.python.reader.bodies.conversions import (
    boolean,
    constant,
    is_null,
    joined,
    negation,
)
from codeferry.languages.python.reader.bodies.frames import Frame, UntranslatableError, Value
from codeferry.languages.python.reader.inference.cells import Cell, Kind
from codeferry.languages.python.reader.inference.flows import flow
from codeferry.languages.python.reader.inference.seeds import seed
from codeferry.pivot.expressions import (
    IsInstance,
)
from codeferry.pivot.types import Builtin, Simple, Type


def implied(frame: Frame, node: ast.expr, outcome: bool) -> dict[str, Cell]:
    """The types that variables must have for a test to come out so."""
    match node:
        case ast.UnaryOp(ast.Not(), operand):
            return implied(frame, operand, not outcome)
        case ast.BoolOp(sign, operands) if isinstance(sign, ast.And) == outcome:
            return {name: cell for each in operands for name, cell in implied(frame, each, outcome).items()}
        case ast.Call(ast.Name("isinstance"), [ast.Name(name), kind]) if (
            outcome and len(tested := _tested(frame, kind)) == 1
        ):
            if tested[0].kind.is_collection:
                flow(Cell(Kind.ANY), tested[0].structure.item)
                flow(Cell(Kind.ANY), tested[0].structure.key)
            return {name: tested[0]}
    return {}


def is_instance(frame: Frame, value: Value, node: ast.expr) -> Value:
    tested = _tested(frame, node)
    if value.is_pending:
        value.cell.hint(*(each.kind for each in tested[:1] if not each.known.owner), Kind.ANY)
        for cell in value.cell.pending_sources():
            cell.known.guessed_owner = cell.known.guessed_owner or tested[0].known.owner
        return boolean(frame.pending().code)
    if any(_is_surely(value.cell, each) for each in tested):
        return boolean(negation(is_null(value))) if value.cell.known.nullable else constant(True)
    if value.kind not in (Kind.ANY, Kind.OBJECT, Kind.LIBRARY):
        return constant(False)

    def test() -> Value:
        subject, found = frame.stable("subject", value), constant(False).code
        for each in (each for each in tested if value.kind is Kind.ANY or each.kind >= Kind.OBJECT):
            for kind in _run_time_types(each):
                found = joined(found, IsInstance(subject.code, kind, type=Simple.BOOL), is_and=False)
        return boolean(found)

    return frame.sequence(test)


def _tested(frame: Frame, node: ast.expr) -> list[Cell]:
    if isinstance(node, ast.Tuple):
        return [cell for each in node.elts for cell in _tested(frame, each)]
    if names.is_own_class(frame, node):
        return [Cell(Kind.OBJECT, owner=frame.function.owner)]
    if (cell := seed(frame.session.linker, node, frame.module)).is_pending:
        raise UntranslatableError(f"a test for the type {ast.unparse(node)}")
    return [cell]


def _is_surely(cell: Cell, tested: Cell) -> bool:
    if tested.kind is Kind.I64:
        return cell.kind.is_integer or cell.kind is Kind.WHOLE
    if tested.known.owner:
        return bool(cell.known.owner and tested.known.owner in cell.known.owner.lineage)
    if tested.kind is cell.kind is Kind.LIST:
        return tested.structure.is_tuple == cell.structure.is_tuple
    return tested.kind is Kind.ANY or (
        tested.kind is cell.kind and tested.known.library == cell.known.library
    )


def _run_time_types(tested: Cell) -> list[Type]:
    if tested.kind.is_number:
        kinds = [Kind.I32, Kind.I64] if tested.kind is Kind.I64 else [tested.kind]
        return [Cell(kind, nullable=True).type for kind in kinds]
    kind = tested.type
    return [Builtin("map" if tested.kind is Kind.MAP else kind.name) if isinstance(kind, Builtin) else kind]
