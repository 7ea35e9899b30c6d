"""The `time` module's clocks."""

from intrinsics import op


def time() -> float:
    return op.system.milliseconds() / 1000


def monotonic() -> float:
    return op.system.nanoseconds() / 1e9


perf_counter = monotonic


def sleep(seconds: float):
    op.thread.sleep(int(seconds * 1000))
