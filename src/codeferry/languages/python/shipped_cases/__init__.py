"""Recorded cases as ordinary pytest tests, which need neither codeferry nor the original."""

from codeferry.languages.python.shipped_cases.files import shipped_files

__all__ = ["shipped_files"]
