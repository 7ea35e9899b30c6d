"""Reports in Markdown: for a pull request, and as the migrated project's `MIGRATION.md`."""

import re
import shlex

from jinja2 import Environment, PackageLoader, StrictUndefined

from codeferry.records.reports import Report
from codeferry.records.verdicts import Status
from codeferry.report import priorities, wording


def overview(report: Report) -> str:
    return _render("overview.md", report)


def pull_request(report: Report, failures: Report) -> str:
    """`failures` is the part of the report whose failures are spelled out."""
    return overview(report) + _render("failures.md", failures)


def migration_guide(report: Report) -> str:
    """It holds nothing that differs between two runs with one result, so that it merges in git."""
    return _render("MIGRATION.md", report)


def _render(template: str, report: Report) -> str:
    environment = Environment(
        loader=PackageLoader("codeferry.report"),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"code": _code_span, "block": _code_block, "plain": _plain, "shell": shlex.join}
    return environment.get_template(f"{template}.jinja").render(
        report=report, wording=wording, priorities=priorities, statuses=list(Status)
    )


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])


def _code_span(text: str) -> str:
    fence, padding = _fence(text, 1), " " * ("`" in text)
    return f"{fence}{padding}{' '.join(text.split())}{padding}{fence}"


def _code_block(text: str) -> str:
    return f"{_fence(text, 3)}text\n{text}\n{_fence(text, 3)}"


def _plain(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|#&@])", r"\\\1", " ".join(text.split()))
