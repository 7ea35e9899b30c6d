"""A function as the rules write it in Java."""

from codeferry.languages.braces.code import braced, listed
from codeferry.languages.java.writer.plan import Plan
from codeferry.languages.java.writer.signatures import Signatures
from codeferry.languages.java.writer.statements import Statements
from codeferry.languages.planning.refusals import UnwritableError, refuse_unsupported
from codeferry.pivot.declarations import Field, Function, FunctionKind
from codeferry.pivot.expressions import Assign, Call, FieldAccess, Local, New, Operation, This
from codeferry.pivot.statements import Block, Comment, Evaluate, Statement
from codeferry.pivot.traversal import walk


def draft(plan: Plan, function: Function) -> str:
    """A field's initialiser is its declaration, with a block after it if one expression will not do."""
    refuse_unsupported(function)
    if function.id in plan.clashing:
        raise UnwritableError("Java cannot tell it from another constructor")
    for body in plan.bodies(function):
        try:
            return _written(plan, function, body)
        except UnwritableError as error:
            last = error
    raise last


def _written(plan: Plan, function: Function, body: Block) -> str:
    writer, signatures = Statements(plan, function, body), Signatures(plan)
    field = plan.program.fields.get(function.initialises or "")
    if field and (text := _declaration(plan, field, body, writer)):
        return text
    header = signatures.header(function, writer.variables)
    lines = writer.body(_base_first(plan, body) if function.kind is FunctionKind.CONSTRUCTOR else body)
    lines = lines[1:] if lines[:1] == ["super();"] else lines
    return "\n".join([*([f"{signatures.field(field)};"] if field else []), *braced(header, lines)])


def _declaration(plan: Plan, field: Field, body: Block, writer: Statements) -> str | None:
    match body:
        case (Evaluate(Assign(FieldAccess(field.id), New(constructor, arguments))),) if field.enum_member:
            given = listed(
                writer.expressions.members.arguments(plan.program.functions[constructor], arguments)
            )
            return plan.names[field.id] + (f"({given})" if given else "")
        case (Evaluate(Assign(FieldAccess(field.id), value)),):
            return f"{Signatures(plan).field(field)} = {writer.initial(value, field.type)};"
    return None


def _base_first(plan: Plan, body: Block) -> Block:
    """Java calls another constructor before all else, so what came before must not mind coming after."""
    position = next((number for number, each in enumerate(body) if _is_chaining(plan, each)), 0)
    if not position:
        return body
    before, chaining = body[:position], body[position]
    reached = plan.references.reach(
        plan.program.functions[each.function] for each in walk(chaining) if isinstance(each, Call)
    )
    is_inert = all(each.kind is not FunctionKind.METHOD for each in reached)
    dispatches = any(not each.static and len(plan.hierarchy.family(each)) > 1 for each in reached)
    takes_nothing = not any(isinstance(each, Local | FieldAccess) for each in walk(chaining))
    stores_only = all(isinstance(each, Comment) or _stores(each) for each in before)
    is_quiet = not any(isinstance(each, Call) for each in walk(before))
    if not ((is_inert and (takes_nothing or stores_only)) or (stores_only and is_quiet and not dispatches)):
        raise UnwritableError("statements come before the call of another constructor")
    return (chaining, *before, *body[position + 1 :])


def _is_chaining(plan: Plan, statement: Statement) -> bool:
    match statement:
        case Evaluate(Call(callee, receiver=This())) if callee in plan.program.functions:
            return plan.program.functions[callee].kind is FunctionKind.CONSTRUCTOR
        case Evaluate(Operation(name, (This(), *_))):
            return ".initialise" in name
    return False


def _stores(statement: Statement) -> bool:
    match statement:
        case Evaluate(Assign(FieldAccess(_, This()))):
            return True
    return False
