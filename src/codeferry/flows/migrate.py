"""The flow of `migrate`. Tasks exchange ids, and the store holds the rest."""

from collections.abc import Callable
from functools import partial

from prefect import flow, task
from prefect.cache_policies import NO_CACHE
from prefect.task_runners import ThreadPoolTaskRunner

from codeferry.flows.artifacts import publish_summary
from codeferry.flows.walking import walk_as_tasks
from codeferry.migration.migration import Migration
from codeferry.records.reports import Report


def migrate_flow(
    migration: Migration, unchanged: Report | None, reading: Callable[[], list[list[str]]]
) -> Report:
    """`reading` waits for the read that began while Prefect was starting. An `unchanged` run needs none."""

    @task(cache_policy=NO_CACHE)
    def read() -> list[list[str]]:
        return reading()

    @task(cache_policy=NO_CACHE)
    def record(functions: list[str]) -> None:
        migration.record(functions)

    @task(cache_policy=NO_CACHE)
    def check_drafts() -> None:
        migration.check_drafts()

    @task(cache_policy=NO_CACHE)
    def assemble() -> Report:
        return migration.write()

    @flow(name="codeferry migrate", task_runner=ThreadPoolTaskRunner(max_workers=migration.concurrency))
    def migrate() -> Report:
        report = unchanged
        if report is None:
            for functions in read():
                record(functions)
            check_drafts()
            migration.translate(partial(walk_as_tasks, stop=migration.stop_asking))
            report = assemble()
        publish_summary(report)
        return report

    return migrate()
