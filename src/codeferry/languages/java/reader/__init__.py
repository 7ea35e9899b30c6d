"""Reads Java into the pivot: syntax from tree-sitter, types and call targets from javac."""

from codeferry.languages.java.reader.reading import JavaReader

__all__ = ["JavaReader"]
