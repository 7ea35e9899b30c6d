"""A constructor's call of another, for targets that make it before all else."""

from dataclasses import replace

from codeferry.languages.planning.hierarchy import Hierarchy
from codeferry.languages.planning.layout import Layout
from codeferry.languages.planning.references import References
from codeferry.languages.planning.refusals import UnwritableError
from codeferry.pivot.declarations import Declaration, Function, FunctionKind
from codeferry.pivot.expressions import (
    Assign,
    Call,
    FieldAccess,
    Invoke,
    Lambda,
    Local,
    Operation,
    Sequence,
    This,
)
from codeferry.pivot.passes.declarations import map_declarations
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Block, Comment, Evaluate, Return, Statement
from codeferry.pivot.traversal import Node, map_children, walk
from codeferry.pivot.types import Signature


def with_invoked_arguments(program: Program) -> Program:
    """Where an argument of such a call has statements in it, they go into a lambda that is run at once."""

    def invoked(node: Node) -> Node:
        if not isinstance(node, Sequence):
            return node if isinstance(node, Lambda) else map_children(node, invoked)
        return Invoke(
            Lambda((), (*node.statements, Return(node.value)), type=Signature((), node.type)), type=node.type
        )

    def fitted(member: Declaration) -> Declaration:
        if not (isinstance(member, Function) and member.kind is FunctionKind.CONSTRUCTOR and member.body):
            return member
        body = (map_children(each, invoked) if _chains(program, each) else each for each in member.body)
        return replace(member, body=tuple(body))

    return map_declarations(program, fitted)


def base_first(layout: Layout, body: Block) -> Block:
    """What came before the call must not mind coming after."""
    before, rest = at_chaining(layout.program, body)
    if before and not may_follow(layout.program, layout.hierarchy, layout.references, before, rest[0]):
        raise UnwritableError("statements come before the call of another constructor")
    return (*rest[:1], *before, *rest[1:])


def at_chaining(program: Program, body: Block) -> tuple[Block, Block]:
    """What comes before the call, and the rest."""
    position = next((number for number, each in enumerate(body) if _chains(program, each)), 0)
    return body[:position], body[position:]


def may_follow(
    program: Program, hierarchy: Hierarchy, references: References, before: Block, chaining: Statement
) -> bool:
    reached = references.reach(
        program.functions[each.function] for each in walk(chaining) if isinstance(each, Call)
    )
    is_inert = all(each.kind is not FunctionKind.METHOD for each in reached)
    dispatches = any(not each.static and len(hierarchy.family(each)) > 1 for each in reached)
    takes_nothing = not any(isinstance(each, Local | FieldAccess) for each in walk(chaining))
    stores_only = all(isinstance(each, Comment) or _stores(each) for each in before)
    is_quiet = not any(isinstance(each, Call) for each in walk(before))
    return (is_inert and (takes_nothing or stores_only)) or (stores_only and is_quiet and not dispatches)


def is_chaining(layout: Layout, statement: Statement) -> bool:
    return _chains(layout.program, statement)


def _chains(program: Program, statement: Statement) -> bool:
    match statement:
        case Evaluate(Call(callee, receiver=This())) if callee in program.functions:
            return program.functions[callee].kind is FunctionKind.CONSTRUCTOR
        case Evaluate(Operation(name, (This(), *_))):
            return ".initialise" in name
    return False


def _stores(statement: Statement) -> bool:
    match statement:
        case Evaluate(Assign(FieldAccess(_, This()))):
            return True
    return False
