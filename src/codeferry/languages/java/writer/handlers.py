"""The classes that `catch` clauses name. Java refuses one that an earlier clause covers."""

from collections.abc import Iterator, Sequence

from codeferry.languages.java.writer.checked import EVERYTHING
from codeferry.languages.java.writer.plan import Plan
from codeferry.languages.java.writer.types import Types
from codeferry.languages.planning.error_kinds import is_fatal
from codeferry.pivot.operations.errors import lineage
from codeferry.pivot.statements import Handler
from codeferry.pivot.types import Builtin, Declared, Type


def catch_types(plan: Plan, types: Types, handlers: Sequence[Handler]) -> Iterator[tuple[Handler, list[str]]]:
    caught: set[str] = set()
    for handler in handlers:
        own = {types.tested(kind): _wider(plan, types, kind) for kind in handler.caught}
        names = [
            name
            for name, wider in own.items()
            if name not in caught and (caught | own.keys() - {name}).isdisjoint(wider)
        ]
        caught.update(names)
        if names:
            yield handler, names


def _wider(plan: Plan, types: Types, kind: Type) -> set[str]:
    """The classes above one. Whatever is neither fatal nor checked is a `RuntimeException`."""
    declaration = plan.hierarchy.declaration(kind)
    own = plan.hierarchy.lineage(declaration.id) if declaration else []
    root = next((each.base for each in own if isinstance(each.base, Builtin)), kind)
    kinds = [Builtin(name) for name in lineage(root.name)] if isinstance(root, Builtin) else []
    kinds = [each for each in kinds if is_fatal(each) == is_fatal(root) and each.name in plan.library.types]
    if not (is_fatal(root) or plan.checked.is_checked(root) or kind in EVERYTHING):
        kinds.append(Builtin("error.runtime"))
    above: list[Type] = [*kinds, *(Declared(each.id) for each in own)]
    return set(map(types.tested, above)) - {types.tested(kind)}
