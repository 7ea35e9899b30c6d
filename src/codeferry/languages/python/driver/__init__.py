"""Runs scripts and tests on Python projects."""

from codeferry.languages.python.driver.driver import PythonDriver

__all__ = ["PythonDriver"]
