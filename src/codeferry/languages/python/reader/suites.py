"""A project's pytest and unittest tests."""

import ast

from codeferry.languages.python.reader.bodies.frames import Frame


def check(frame: Frame, node: ast.stmt) -> bool:
    return False
