"""Runs C++ under the sanitizers: an original with probes in it, or anyone's translation."""

from codeferry.languages.cpp.driver.driver import CppDriver

__all__ = ["CppDriver"]
