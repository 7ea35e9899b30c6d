"""Picks the sandbox that a run uses."""

from codeferry.config.settings import Settings
from codeferry.sandbox.bubblewrap import Bubblewrap
from codeferry.sandbox.protocol import Sandbox


def open_sandbox(settings: Settings) -> Sandbox:
    return Bubblewrap()
