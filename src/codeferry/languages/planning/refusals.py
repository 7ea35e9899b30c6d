"""What cannot be written, and what the output says in its place."""

import logging
from collections.abc import Callable

from codeferry.languages.planning.holes import with_holes
from codeferry.pivot.declarations import Function, FunctionKind
from codeferry.pivot.expressions import Unsupported
from codeferry.pivot.traversal import walk
from codeferry.records.candidates import Candidate, Refusal
from codeferry.records.errors import CannotRunError
from codeferry.records.verdicts import Category

_LONGEST_REASON = 300


class UnwritableError(Exception):
    """`members` are those of the source's libraries that no table covers."""

    def __init__(self, reason: str, *members: str) -> None:
        super().__init__(reason)
        self.members = members


def refuse_unsupported(function: Function) -> None:
    if function.error:
        raise UnwritableError(f"the original does not compile: {function.error}")
    if found := [node for node in walk(function.body or ()) if isinstance(node, Unsupported)]:
        members = dict.fromkeys(node.member for node in found if node.member)
        raise UnwritableError("; ".join(dict.fromkeys(node.reason for node in found)), *members)


def drafted(
    function: Function, write: Callable[[Function], Candidate], *, initialisers_may_raise: bool = False
) -> Candidate | Refusal:
    """A fault of the rules costs one function, which a model or a person can still write."""
    try:
        return write(function)
    except UnwritableError as error:
        may_raise = initialisers_may_raise or function.kind is not FunctionKind.INITIALISER
        holed = with_holes(function) if may_raise else None
        rest = drafted(holed, write) if holed else None
        partial = rest if isinstance(rest, Candidate) else None
        return Refusal(Category.UNSUPPORTED, str(error), error.members, partial=partial)
    except CannotRunError:
        raise
    except Exception as error:
        logging.getLogger("codeferry").debug("The rules failed on %s", function.id, exc_info=True)
        return Refusal(Category.UNSUPPORTED, f"the rules cannot write it ({type(error).__name__}: {error})")


def not_migrated(function: Function, body: Candidate | Refusal | None) -> str:
    reason = (
        " ".join(body.reason.split())[:_LONGEST_REASON] if isinstance(body, Refusal) else "no translation yet"
    )
    return f"not migrated: {function.id}: {reason}"
