"""Parses Python, for any thread.

Early releases of CPython 3.11 count the depth of the tree under construction in one variable for all
threads, and raise `SystemError` when two parses overlap.
"""

import ast
from threading import RLock

_one_at_a_time = RLock()


def module_tree(text: str) -> ast.Module:
    with _one_at_a_time:
        return ast.parse(text)


def expression_tree(text: str) -> ast.expr:
    with _one_at_a_time:
        return ast.parse(text, mode="eval").body
