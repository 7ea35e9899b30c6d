"""What a translator is told about a slot."""

import re
from functools import partial

from codeferry.languages.braces.code import braced
from codeferry.languages.braces.context import in_reach
from codeferry.languages.java.writer.names import SUPPORT
from codeferry.languages.java.writer.openings import opening
from codeferry.languages.java.writer.plan import Plan
from codeferry.languages.java.writer.signatures import Signatures
from codeferry.languages.java.writer.support import support
from codeferry.pivot.declarations import Field, Function


def context(plan: Plan, function: Function, draft: str) -> str:
    """The rules' draft shows what support code the function can use, and which exceptions."""
    lines = in_reach(plan, function, partial(opening, plan), partial(_declared, plan))
    helpers = support().outline(draft)
    lines += braced(f"class {SUPPORT}", helpers) if helpers else []
    if errors := sorted(set(re.findall(r"\b(?:new |catch \()(\w+Exception)\b", draft))):
        lines.append(f"// The exceptions that it throws or catches are, in Java: {', '.join(errors)}")
    return "\n".join(lines)


def _declared(plan: Plan, member: Field | Function) -> str:
    if isinstance(member, Function):
        return f"{Signatures(plan).header(member)};"
    return f"{plan.names[member.id]}," if member.enum_member else f"{Signatures(plan).field(member)};"
