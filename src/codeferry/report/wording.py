"""The sentences that the terminal, Markdown and JUnit reports share."""

import shlex
from collections import defaultdict

from codeferry.records.reports import Change, FileVerdict, FunctionReport, Report
from codeferry.records.verdicts import Status


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def headline(report: Report) -> str:
    verified = report.counts()[Status.VERIFIED]
    return (
        f"{report.project}, {report.source_language} to {report.target_language}: {verified:,} of "
        f"{counted(len(report.functions), 'function')} verified ({report.verified_percent():.1f}%)"
    )


def tests_line(report: Report) -> str:
    tests = report.tests
    if not tests.source:
        return "The source has no tests of its own that ran."
    return f"Its own tests: {tests.source:,} found, {tests.migrated:,} migrated, {tests.passed:,} pass."


def commits_line(report: Report) -> str:
    commits = {"Source": report.run.source_commit, "Migrated project": report.run.target_commit}
    return " ".join(f"{side} at {commit}." for side, commit in commits.items() if commit)


def labels(verdict: FunctionReport | FileVerdict) -> str:
    return ", ".join(
        filter(None, (verdict.status, verdict.category, verdict.cause and f"likely {verdict.cause}"))
    )


def outcome(verdict: FileVerdict) -> str:
    return f"{labels(verdict)}\n{explanation(verdict)}".strip()


def explanation(function: FunctionReport | FileVerdict) -> str:
    """Why a function has its status, in a few lines."""
    lines = [function.reason] if function.reason else []
    if example := function.counterexample:
        lines += [example.input, f"expected: {example.expected}", f"actual:   {example.actual}"]
    if function.set_aside:
        lines.append(f"{counted(function.set_aside, 'case')} set aside")
    if isinstance(function, FunctionReport) and function.patch:
        lines.append(f"Both sides changed. The new translation is offered in {function.patch}")
    return "\n".join(lines)


def changes(report: Report) -> dict[str, list[str]]:
    """The names under each kind of change since the run before, worst first."""
    changed: dict[Change | None, list[str]] = defaultdict(list)
    for function in report.functions:
        changed[function.change].append(function.id)
    groups = {str(change): changed[change] for change in Change}
    groups |= {"removed": list(report.removed), "tests that no longer pass": list(report.regressed_tests)}
    return {title: names for title, names in groups.items() if names}


def recheck_command(folder: str, function: str) -> str:
    return shlex.join(["codeferry", "regress", folder, "--only", function])
