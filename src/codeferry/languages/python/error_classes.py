"""Which Python exceptions count as an error of each kind, as the library's tables have it."""

import builtins

from codeferry.languages.python.library import PythonLibrary
from codeferry.languages.python.library.support import error_types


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
