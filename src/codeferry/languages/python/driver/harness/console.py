"""Standard input and output as files in memory, so that every way of reading and printing works."""

import os
import sys
from contextlib import suppress
from typing import Any

_WRAPPERS = ("Scanner", "TextFilter", "TextInput", "TextOutput")


class Console:
    """Forks share the files, so what a worker printed outlives it."""

    def __init__(self) -> None:
        for target, opened in enumerate(
            (os.memfd_create("stdin"), os.memfd_create("stdout"), os.open(os.devnull, os.O_WRONLY))
        ):
            os.dup2(opened, target)
            os.close(opened)
        # Project code may close 0 and 1.
        self._input, self._output = os.dup2(0, 210, False), os.dup2(1, 211, False)
        options = {"encoding": "utf-8", "newline": "\n", "closefd": False}
        self._inherited = sys.stdin, sys.stdout  # kept, so that they are never finalised here
        sys.stdin = sys.__stdin__ = open(0, **options)  # type: ignore[call-overload,misc]  # noqa: SIM115
        sys.stdout = sys.__stdout__ = self._stdout = open(1, "w", **options)  # type: ignore[call-overload,misc]  # noqa: SIM115

    def begin(self, stdin: str) -> None:
        for target, descriptor in enumerate((self._input, self._output)):
            os.ftruncate(descriptor, 0)
            os.lseek(descriptor, 0, os.SEEK_SET)
            os.dup2(descriptor, target)
        if stdin:
            os.pwrite(self._input, stdin.encode(), 0)

    def printed(self) -> str:
        for stream in (sys.stdout, self._stdout):
            with suppress(AttributeError, OSError, ValueError):  # closed, or replaced by something odd
                stream.flush()
        size = os.fstat(self._output).st_size
        return os.pread(self._output, size, 0).decode(errors="replace") if size else ""

    @property
    def intact(self) -> bool:
        try:
            return not (self._stdout.closed or sys.stdin.closed)
        except (AttributeError, ValueError):  # detached
            return False


def innermost(stream: Any) -> Any:
    """What the support code's readers and writers are wrapped around."""
    while type(stream).__name__ in _WRAPPERS and "inner" in vars(stream):
        stream = stream.inner
    return stream


def console_of(value: object) -> str | None:
    """Which standard stream a value is, or wraps."""
    value = innermost(value)
    for name in ("in", "out", "err"):
        stream = getattr(sys, f"__std{name}__")
        if value is stream or value is stream.buffer:
            return name
    return None
