"""Runs scripts and tests on Java code. `program/` is the side that lives in the sandbox."""

from codeferry.languages.java.driver.driver import JavaDriver

__all__ = ["JavaDriver"]
