"""Asks a toolchain for its version, from inside a sandbox."""

import re

from codeferry.sandbox.protocol import Toolchain, Workspace

_PROBE_SECONDS = 120
_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def version_in(workspace: Workspace, toolchain: Toolchain) -> str | None:
    """The first line that its probe prints, if it runs and is a version that we accept."""
    probe = workspace.run(toolchain.probe, seconds=_PROBE_SECONDS)
    printed = _COLOUR.sub("", (probe.stdout + probe.stderr).decode(errors="replace")).strip()
    if probe.status == 0 and re.search(toolchain.accepts, printed):
        return printed.partition("\n")[0] or toolchain.name
    return None
