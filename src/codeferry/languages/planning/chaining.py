"""A constructor's call of another, for targets that make it before all else."""

from codeferry.languages.planning.layout import Layout
from codeferry.languages.planning.refusals import UnwritableError
from codeferry.pivot.declarations import FunctionKind
from codeferry.pivot.expressions import Assign, Call, FieldAccess, Local, Operation, This
from codeferry.pivot.statements import Block, Comment, Evaluate, Statement
from codeferry.pivot.traversal import walk


def base_first(layout: Layout, body: Block) -> Block:
    """What came before the call must not mind coming after."""
    position = next((number for number, each in enumerate(body) if is_chaining(layout, each)), 0)
    if not position:
        return body
    before, chaining = body[:position], body[position]
    reached = layout.references.reach(
        layout.program.functions[each.function] for each in walk(chaining) if isinstance(each, Call)
    )
    is_inert = all(each.kind is not FunctionKind.METHOD for each in reached)
    dispatches = any(not each.static and len(layout.hierarchy.family(each)) > 1 for each in reached)
    takes_nothing = not any(isinstance(each, Local | FieldAccess) for each in walk(chaining))
    stores_only = all(isinstance(each, Comment) or _stores(each) for each in before)
    is_quiet = not any(isinstance(each, Call) for each in walk(before))
    if not ((is_inert and (takes_nothing or stores_only)) or (stores_only and is_quiet and not dispatches)):
        raise UnwritableError("statements come before the call of another constructor")
    return (chaining, *before, *body[position + 1 :])


def is_chaining(layout: Layout, statement: Statement) -> bool:
    match statement:
        case Evaluate(Call(callee, receiver=This())) if callee in layout.program.functions:
            return layout.program.functions[callee].kind is FunctionKind.CONSTRUCTOR
        case Evaluate(Operation(name, (This(), *_))):
            return ".initialise" in name
    return False


def _stores(statement: Statement) -> bool:
    match statement:
        case Evaluate(Assign(FieldAccess(_, This()))):
            return True
    return False
