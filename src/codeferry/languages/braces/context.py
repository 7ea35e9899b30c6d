"""What a translator is told about a slot: the declarations in its reach."""

from collections.abc import Callable

from codeferry.languages.braces.code import braced
from codeferry.languages.planning.hierarchy import fields
from codeferry.languages.planning.layout import Layout
from codeferry.pivot.declarations import Field, Function, FunctionKind, TypeDeclaration


def in_reach(
    layout: Layout,
    function: Function,
    opening: Callable[[TypeDeclaration], str],
    declared: Callable[[Field | Function], str],
) -> list[str]:
    uses = layout.references.uses(function)
    wanted = (uses.called | uses.fields | uses.named | {function.owner or ""}) - {function.id}
    if function.kind is FunctionKind.CONSTRUCTOR:
        wanted |= {each.id for each in fields(layout.owner(function)) if not each.static}
    lines = []
    for owner in layout.program.types.values():
        shown = [each for each in owner.members if each.id in wanted and isinstance(each, Field | Function)]
        lines += braced(opening(owner), map(declared, shown)) if shown or owner.id in wanted else []
    return lines
