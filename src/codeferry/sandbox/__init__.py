"""Runs commands under limits, away from the user's files, keys and network."""

from codeferry.sandbox.choice import open_sandbox

__all__ = ["open_sandbox"]
