"""Runs scripts and tests on C# code. `program/` is the side that lives in the sandbox."""

from codeferry.languages.csharp.driver.driver import CSharpDriver

__all__ = ["CSharpDriver"]
