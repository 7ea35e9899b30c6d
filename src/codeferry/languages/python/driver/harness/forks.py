"""A forked copy of this process, spoken to in lines."""

import os
import select
import signal
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO

_LONGEST_LINE = 32 << 20


class Fork:
    """`work` gets the lines that are sent, and a file for its own. It has no way to our own pipes."""

    def __init__(self, work: Callable[[BinaryIO, BinaryIO], None]) -> None:
        their_input, our_output = os.pipe()
        self._input, their_output = os.pipe()
        self._pid = os.fork()
        if self._pid == 0:
            _become(work, their_input, their_output)
        os.close(their_input)
        os.close(their_output)
        self._output = our_output
        self._unread = bytearray()
        self._silent = False
        self._status: int | None = None

    def send(self, line: bytes) -> None:
        with suppress(BrokenPipeError), open(self._output, "wb", closefd=False) as file:
            file.write(line)

    def receive(self, seconds: float) -> bytes | None:
        """The next line, or nothing if the copy has ended or has kept silent too long."""
        deadline = time.monotonic() + seconds
        while (end := self._unread.find(b"\n")) < 0:
            self._silent = not select.select([self._input], [], [], max(0, deadline - time.monotonic()))[0]
            if (
                self._silent
                or len(self._unread) > _LONGEST_LINE
                or not (data := os.read(self._input, 1 << 16))
            ):
                return None
            self._unread += data
        line = bytes(self._unread[:end])
        del self._unread[: end + 1]
        return line

    def end(self) -> int:
        """Ends it with all that it started. Returns its exit status, or minus the signal that ended it."""
        if self._status is None:
            for kill in (os.killpg, os.kill):
                with suppress(ProcessLookupError, PermissionError):
                    kill(self._pid, signal.SIGKILL)
            self._status = os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])
            os.close(self._input)
            os.close(self._output)
        return -signal.SIGPROF if self._silent else self._status


def ending_of(status: int) -> tuple[str, str]:
    """The ending and the detail for a fork that ended before it answered."""
    if status == -signal.SIGPROF:
        return "time_limit", ""
    if status == -signal.SIGXFSZ:
        return "output_limit", ""
    cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
    return "crashed", f"The interpreter ended: {cause}."


def _become(work: Callable[[BinaryIO, BinaryIO], None], reading: int, writing: int) -> None:
    try:
        os.setpgid(0, 0)
        # Far from the low numbers that project code might write to by mistake.
        reading, writing = os.dup2(reading, 200, False), os.dup2(writing, 201, False)
        os.closerange(3, reading)
        with os.fdopen(reading, "rb") as requests, os.fdopen(writing, "wb") as replies:
            work(requests, replies)
    except BaseException:
        traceback.print_exc()
        os._exit(os.EX_SOFTWARE)
    os._exit(0)
