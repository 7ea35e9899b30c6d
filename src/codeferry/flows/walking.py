"""Runs a task for each function as soon as those that it needs are done."""

from collections.abc import Callable, Mapping
from graphlib import TopologicalSorter
from queue import SimpleQueue

from prefect import task
from prefect.cache_policies import NO_CACHE
from prefect.futures import PrefectFuture


def walk_as_tasks(
    needs: Mapping[str, set[str]],
    solve: Callable[[str], None],
    solved: Callable[[str], None],
    stop: Callable[[], None],
) -> None:
    """`stop` releases the tasks under way, which Prefect waits for even when the flow is cancelled."""

    @task(name="translate function", task_run_name="{function}", cache_policy=NO_CACHE)
    def translate(function: str) -> str:
        solve(function)
        return function

    order = TopologicalSorter(needs)
    order.prepare()
    finished: SimpleQueue[PrefectFuture[str]] = SimpleQueue()
    under_way = []  # Dask cancels a task whose future is dropped
    try:
        # Prefect's own `wait_for` would hold a thread for each task that waits.
        while order.is_active():
            for function in order.get_ready():
                under_way.append(translate.submit(function))
                under_way[-1].add_done_callback(finished.put)
            solved(function := finished.get().result())
            order.done(function)
    except BaseException:
        stop()
        raise
