"""Reads the declarations of Python projects."""

from codeferry.languages.python.reader.projects import PythonReader

__all__ = ["PythonReader"]
