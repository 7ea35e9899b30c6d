"""Writes a program as a Python project."""

from codeferry.languages.python.writer.skeleton import PythonSkeleton

__all__ = ["PythonSkeleton"]
