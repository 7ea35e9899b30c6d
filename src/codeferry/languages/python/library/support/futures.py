"""Work that is done on other threads."""

from concurrent.futures import Future
from typing import Any

from .values import wrapping


class ExecutionError(Exception):
    """Its cause is what the work raised."""


def result_of(future: "Future[Any]") -> Any:
    if error := future.exception():
        raise wrapping(ExecutionError(), error)
    return future.result()
