"""Progress on standard error, and JSON on standard output."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import click
import msgspec
from rich import progress as bars
from rich.console import Console

from codeferry.migration.progress import Advance, Progress
from codeferry.records.reports import UNFINISHED


class Bars(Progress):
    """A bar for each stage under way, and a line for each that is done."""

    def __init__(self) -> None:
        self._console = Console(stderr=True, highlight=False, markup=False, soft_wrap=True)

    @contextmanager
    def stage(self, title: str, total: int | None = None) -> Iterator[Advance]:
        columns = (
            bars.TextColumn("{task.description}"),
            bars.BarColumn(),
            bars.TaskProgressColumn(),
            bars.TimeElapsedColumn(),
        )
        start = time.monotonic()
        silent = not self._console.is_terminal
        with bars.Progress(
            *columns, console=self._console, transient=True, redirect_stdout=False, disable=silent
        ) as bar:
            task = bar.add_task(title, total=total)
            yield lambda amount=1: bar.advance(task, amount)
        self.note(f"{title}: {time.monotonic() - start:.1f} s")

    def note(self, text: str) -> None:
        if text:
            self._console.print(text, style="dim")


def print_json(value: object) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(value)))


def print_rows(rows: Iterable[dict[str, Any]]) -> bool:
    """Says whether every row is finished."""
    finished = True
    for row in rows:
        click.echo(msgspec.json.encode(row))
        finished &= row["status"] not in UNFINISHED
    return finished
