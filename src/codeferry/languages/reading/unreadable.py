"""Code that a reader cannot give a meaning, which costs one expression, statement or function."""

from collections.abc import Callable

from codeferry.pivot.expressions import Unsupported
from codeferry.pivot.statements import Block, Evaluate
from codeferry.pivot.types import Simple


class UnreadableError(Exception):
    """A piece of code has no facts or no meaning. It becomes `Unsupported`, and reading goes on."""


def unsupported(reason: str) -> Block:
    return (Evaluate(Unsupported(reason, type=Simple.UNKNOWN)),)


def guarded(read: Callable[[], Block]) -> Block:
    try:
        return read()
    except UnreadableError as error:
        return unsupported(str(error))
    except RecursionError:
        return unsupported("code that is nested too deeply")
