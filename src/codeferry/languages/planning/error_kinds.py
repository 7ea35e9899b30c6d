"""Questions about the library's kinds of error."""

from codeferry.pivot.operations.errors import lineage
from codeferry.pivot.types import Builtin, Type


def is_error(kind: Type | None) -> bool:
    return isinstance(kind, Builtin) and "error" in lineage(kind.name)


def is_fatal(kind: Type | None) -> bool:
    return isinstance(kind, Builtin) and "error.fatal" in lineage(kind.name)
