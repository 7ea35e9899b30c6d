"""Where a flow's tasks run: on threads here, or on the workers of a Dask cluster."""

from typing import Any

from prefect.task_runners import TaskRunner, ThreadPoolTaskRunner

from codeferry.records.errors import CannotRunError


def task_runner(workers: str | None, threads: int) -> TaskRunner[Any]:
    if not workers:
        return ThreadPoolTaskRunner(max_workers=threads)
    try:
        from distributed import Client
        from prefect_dask.task_runners import DaskTaskRunner
    except ModuleNotFoundError as error:
        raise CannotRunError("`workers` need the `cluster` extra. Install it.") from error
    try:
        Client(workers, timeout=10, set_as_default=False).close()  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise CannotRunError(f"No Dask scheduler answers at {workers}. Start `dask scheduler`.") from error
    return DaskTaskRunner(address=workers)
