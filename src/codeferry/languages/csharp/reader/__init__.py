"""Reads C# into the pivot, from the operation trees that Roslyn makes of it."""

from codeferry.languages.csharp.reader.reading import CSharpReader

__all__ = ["CSharpReader"]
