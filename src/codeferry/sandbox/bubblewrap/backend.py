"""Opens bubblewrap workspaces on toolchains that are known to work in one."""

import re
import shutil
import sys
import threading
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from codeferry.records.errors import CannotRunError
from codeferry.sandbox.bubblewrap.installations import Installation, install, install_packages, installations
from codeferry.sandbox.bubblewrap.workspace import BubblewrapWorkspace
from codeferry.sandbox.protocol import DEFAULT_LIMITS, Completed, Limits, Toolchain, Workspace


class Bubblewrap:
    name = "bubblewrap"

    def __init__(self) -> None:
        if sys.platform != "linux":
            raise CannotRunError("Bubblewrap needs Linux. Start Docker instead.")
        self._bwrap = Path(shutil.which("bwrap") or install_packages(["bubblewrap"]) / "bin" / "bwrap")
        self._chosen: dict[Toolchain, Installation] = {}
        self._choosing: defaultdict[Toolchain, threading.Lock] = defaultdict(threading.Lock)
        trial = self._try(Installation({}), ("true",))
        if trial.status != 0:
            raise CannotRunError(
                f"Bubblewrap cannot make a sandbox here ({trial.stderr.decode(errors='replace').strip()}). "
                "Install your system's bubblewrap package and allow it user namespaces, or start Docker."
            )

    def open(
        self, toolchain: Toolchain, *, limits: Limits = DEFAULT_LIMITS, network: bool = False
    ) -> Workspace:
        with self._choosing[toolchain]:
            if toolchain not in self._chosen:
                self._chosen[toolchain] = self._find(toolchain) or install(toolchain)
        return BubblewrapWorkspace(self._bwrap, self._chosen[toolchain], limits, network=network)

    def _find(self, toolchain: Toolchain) -> Installation | None:
        for installation in installations(toolchain):
            probe = self._try(installation, toolchain.probe)
            printed = (probe.stdout + probe.stderr).decode(errors="replace")
            if probe.status == 0 and re.search(toolchain.accepts, printed):
                return installation
        return None

    def _try(self, installation: Installation, command: tuple[str, ...]) -> Completed:
        with closing(
            BubblewrapWorkspace(self._bwrap, installation, DEFAULT_LIMITS, network=False)
        ) as workspace:
            return workspace.run(command, seconds=120)
