"""One `bwrap` process, with a watch on the memory of everything inside it."""

import json
import os
import resource
import selectors
import signal
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from codeferry.sandbox.protocol import Stop
from codeferry.sandbox.running import Stream

_WATCH_SECONDS = 0.1


class BubblewrapChild:
    """Memory is measured as resident pages, because a JVM reserves far more than it uses."""

    def __init__(self, bwrap: Path, arguments: Sequence[str], env: Mapping[str, str], memory: int) -> None:
        self._memory = memory
        self._stopped: Stop | None = None
        reading, writing = os.pipe()
        with os.fdopen(reading, "rb") as info:
            try:
                self._process = subprocess.Popen(
                    [bwrap, "--info-fd", str(writing), *arguments],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    env=env,
                    pass_fds=[writing],
                    start_new_session=True,
                )
            finally:
                os.close(writing)
            self._init: int | None = json.loads(info.read() or "{}").get("child-pid")

    def write(self, data: bytes) -> None:
        assert self._process.stdin
        self._process.stdin.write(data)
        self._process.stdin.flush()

    def end_input(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()

    def output(self) -> Iterator[tuple[Stream, bytes]]:
        stdout, stderr = self._process.stdout, self._process.stderr
        assert stdout and stderr
        with stdout, stderr, selectors.DefaultSelector() as selector:
            selector.register(stdout, selectors.EVENT_READ, "stdout")
            selector.register(stderr, selectors.EVENT_READ, "stderr")
            watched = time.monotonic()
            while selector.get_map():
                for key, _ in selector.select(_WATCH_SECONDS):
                    if data := os.read(key.fd, 1 << 16):
                        yield key.data, data
                    else:
                        selector.unregister(key.fileobj)
                if time.monotonic() - watched >= _WATCH_SECONDS:
                    watched = time.monotonic()
                    self._hold_memory()

    def kill(self) -> None:
        # The end of a namespace's first process ends all the others, before `bwrap` itself exits.
        if self._init is not None and self._process.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self._init, signal.SIGKILL)

    def wait(self) -> tuple[int, Stop | None]:
        return self._process.wait(), self._stopped

    def _hold_memory(self) -> None:
        if self._resident_bytes() > self._memory:
            self._stopped = "memory_limit"
            self.kill()

    def _resident_bytes(self) -> int:
        processes = Path(f"/proc/{self._init}/root/proc")
        pages = 0
        with suppress(OSError):
            if processes.samefile("/proc"):  # still the host's, while `bwrap` sets up
                return 0
            for process in processes.iterdir():
                if process.name.isdigit():
                    with suppress(OSError):
                        pages += int((process / "statm").read_bytes().split()[1])
        return pages * resource.getpagesize()
