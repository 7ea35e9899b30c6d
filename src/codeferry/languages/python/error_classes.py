"""Which Python exceptions count as an error of each kind, as the library's tables have it."""

import builtins

from codeferry.languages.python.library import PythonLibrary
from codeferry.languages.python.library.support import error_types

# The kind that each of Python's own exceptions is, where Python is the source.
ERROR_KINDS = {
    "ArithmeticError": "error.arithmetic",
    "AssertionError": "error.assertion",
    "AttributeError": "error.null",
    "BaseException": "error",
    "EOFError": "error.no_element",
    "Exception": "error.exception",
    "FileNotFoundError": "error.no_file",
    "IOError": "error.io",
    "IndexError": "error.index",
    "KeyError": "error.no_element",
    "NotImplementedError": "error.unsupported",
    "OSError": "error.io",
    "OverflowError": "error.arithmetic",
    "RecursionError": "error.stack",
    "RuntimeError": "error.state",
    "StopIteration": "error.no_element",
    "TypeError": "error.cast",
    "ValueError": "error.argument",
    "ZeroDivisionError": "error.arithmetic",
}


def caught_by(library: PythonLibrary, kind: str) -> list[str]:
    """The names of the classes that a handler for this kind catches."""
    names = []
    for name in library.types[kind].tested.strip("()").split(", "):
        group = getattr(error_types, name, None)
        names += [each.__name__ for each in group] if isinstance(group, tuple) else [name]
    return names


def builtin_stand_in(name: str) -> str:
    """The nearest of Python's own classes to a class of the support code."""
    kind = getattr(error_types, name, None) or getattr(builtins, name, Exception)
    return next(base.__name__ for base in kind.__mro__ if base.__module__ == "builtins")
