"""Writes the pivot as C#."""

from codeferry.languages.csharp.writer.skeleton import CSharpSkeleton

__all__ = ["CSharpSkeleton"]
