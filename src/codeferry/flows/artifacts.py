"""What a run leaves in Prefect's UI."""

from prefect.artifacts import create_markdown_artifact

from codeferry.records.reports import Report
from codeferry.report.markdown import overview


def publish_summary(report: Report) -> None:
    """Names and counts alone: code and cases go to no server but the model's."""
    create_markdown_artifact(overview(report), key=f"codeferry-{report.run.command}")
