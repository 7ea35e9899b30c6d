"""The flow of `migrate`. Tasks exchange ids, and the store holds the rest."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import partial

from prefect import flow, task
from prefect.cache_policies import NO_CACHE

from codeferry.flows.artifacts import publish_summary
from codeferry.flows.runners import task_runner
from codeferry.flows.walking import walk_as_tasks
from codeferry.migration.migration import Migration
from codeferry.records.reports import Report

# Prefect sends a flow and its parameters to each worker, so the run's open sandboxes must be in neither.
_steps: ContextVar[Callable[[], Report]] = ContextVar("steps")


def migrate_flow(
    migration: Migration, unchanged: Report | None, reading: Callable[[], list[list[str]]]
) -> Report:
    """`reading` waits for the read that began while Prefect was starting. An `unchanged` run needs none."""
    runner = task_runner(migration.settings.workers, migration.concurrency)
    before = _steps.set(lambda: unchanged or _migrate(migration, reading))
    try:
        return flow(name="codeferry migrate", task_runner=runner)(_conduct)()
    finally:
        _steps.reset(before)


def _conduct() -> Report:
    report = _steps.get()()
    publish_summary(report)
    return report


def _migrate(migration: Migration, reading: Callable[[], list[list[str]]]) -> Report:
    elsewhere = migration.recording_elsewhere()
    recording = elsewhere or migration.record

    @task(cache_policy=NO_CACHE)
    def read() -> list[list[str]]:
        return reading()

    @task(cache_policy=NO_CACHE)
    def record(functions: list[str]) -> None:
        recording(functions)

    @task(cache_policy=NO_CACHE)
    def check_drafts() -> None:
        migration.check_drafts()

    @task(cache_policy=NO_CACHE)
    def assemble() -> Report:
        return migration.write()

    batches = read()
    if elsewhere:
        with migration.progress.stage("Recording on the workers"):
            record.map(batches).result()
    else:
        for functions in batches:
            record(functions)
    check_drafts()
    migration.translate(partial(walk_as_tasks, stop=migration.stop_asking))
    return assemble()
