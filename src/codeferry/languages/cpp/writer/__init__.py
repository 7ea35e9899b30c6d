"""Writes the pivot as C++20."""

from codeferry.languages.cpp.writer.locating import locate
from codeferry.languages.cpp.writer.skeleton import CppSkeleton

__all__ = ["CppSkeleton", "locate"]
