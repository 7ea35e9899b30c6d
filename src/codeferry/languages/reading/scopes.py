"""What the readers keep while they read one function's body."""

from collections.abc import Callable

from codeferry.pivot.statements import Block, Statement


class DeclaringScope:
    """An expression may declare a variable, which has to stand before the statement that it is in."""

    def __init__(self) -> None:
        self._declarations: list[Statement] = []

    def declaring(self, read: Callable[[], Block]) -> Block:
        """What `read` gives, after the declarations that were made meanwhile."""
        around, self._declarations = self._declarations, []
        try:
            statements = read()
            return (*self._declarations, *statements)
        finally:
            self._declarations = around
