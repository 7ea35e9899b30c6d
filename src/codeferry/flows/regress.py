"""The flow of `regress`, and its deployment on a schedule."""

from pathlib import Path
from typing import Any

from prefect import flow, task
from prefect.cache_policies import NO_CACHE
from prefect.schedules import Cron
from prefect.types.entrypoint import EntrypointType

from codeferry.config.loading import load_settings
from codeferry.flows.artifacts import publish_summary
from codeferry.migration.progress import Progress
from codeferry.migration.regression import Regression
from codeferry.records.errors import CannotRunError
from codeferry.records.reports import Report

FLOW_NAME = "codeferry regress"


class RegressedError(Exception):
    """Makes a scheduled run show as failed."""


def regress_flow(regression: Regression) -> Report:
    @flow(name=FLOW_NAME)
    def regress() -> Report:
        return _steps(regression)

    return regress()


@flow(name=FLOW_NAME)
def nightly(folder: str, options: dict[str, Any]) -> None:
    """Settings are read on each run, so that a change to `codeferry.toml` needs no new deployment."""
    settings = load_settings(options, [Path(folder)])
    with Regression(Path(folder), settings, Progress()) as regression:
        if not _steps(regression).succeeded(settings.min_verified):
            raise RegressedError("Something is worse than the last migration left it, or stale.")


def serve_nightly(folder: Path, cron: str, options: dict[str, Any]) -> None:
    try:
        schedule = Cron(cron, timezone="UTC")
    except ValueError as error:
        raise CannotRunError(f'{cron!r} is no cron schedule. Try "0 2 * * *" for two each night.') from error
    nightly.serve(
        name=folder.name,
        schedule=schedule,
        parameters={"folder": str(folder), "options": options},
        limit=1,
        entrypoint_type=EntrypointType.MODULE_PATH,
    )


def _steps(regression: Regression) -> Report:
    @task(cache_policy=NO_CACHE)
    def record() -> None:
        regression.record()

    @task(cache_policy=NO_CACHE)
    def check() -> None:
        regression.check()

    @task(cache_policy=NO_CACHE)
    def report() -> Report:
        return regression.write()

    record()
    check()
    result = report()
    publish_summary(result)
    return result
