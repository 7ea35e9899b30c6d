"""Writes a program as a Maven project."""

from codeferry.languages.java.writer.skeleton import JavaSkeleton

__all__ = ["JavaSkeleton"]
