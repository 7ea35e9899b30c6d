"""Reads C++ into the pivot, from clang's own tree."""

from typing import Any


def __getattr__(name: str) -> Any:
    """The driver imports `builds` alone, and should not pay for the rest."""
    if name != "CppReader":
        raise AttributeError(name)
    from codeferry.languages.cpp.reader.reading import CppReader

    return CppReader
