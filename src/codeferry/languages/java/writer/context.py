"""What a translator is told about a slot: the declarations in its reach."""

from codeferry.languages.braces.code import braced
from codeferry.languages.java.writer.names import SUPPORT
from codeferry.languages.java.writer.openings import opening
from codeferry.languages.java.writer.plan import Plan
from codeferry.languages.java.writer.signatures import Signatures
from codeferry.languages.java.writer.support import members, used_in
from codeferry.languages.planning.hierarchy import fields
from codeferry.pivot.declarations import Field, Function, FunctionKind


def in_reach(plan: Plan, function: Function, draft: str) -> str:
    """The rules' draft shows what support code the function can use."""
    uses = plan.references.uses(function)
    wanted = (uses.called | uses.fields | uses.named | {function.owner or ""}) - {function.id}
    if function.kind is FunctionKind.CONSTRUCTOR:
        wanted |= {each.id for each in fields(plan.owner(function)) if not each.static}
    lines = []
    for owner in plan.program.types.values():
        shown = [
            _declared(plan, each)
            for each in owner.members
            if each.id in wanted and isinstance(each, Field | Function)
        ]
        lines += braced(opening(plan, owner), shown) if shown or owner.id in wanted else []
    helpers = [f"{each.partition(' {')[0]};" for name in sorted(used_in(draft)) for each in members()[name]]
    return "\n".join([*lines, *(braced(f"class {SUPPORT}", helpers) if helpers else [])])


def _declared(plan: Plan, member: Field | Function) -> str:
    if isinstance(member, Function):
        return f"{Signatures(plan).header(member)};"
    return f"{plan.names[member.id]}," if member.enum_member else f"{Signatures(plan).field(member)};"
