from codeferry.records.reports import (
    Detail,
    Difference,
    Findings,
    FunctionReport,
    Place,
    Report,
    Run,
    Tally,
    Tests,
)
from codeferry.records.verdicts import Category, Cause, Status

AWKWARD = 'return "</script><img src=x onerror=document.title=1> [bold] ``` \x01";'


def findings(count=30):
    """Every tenth function fails, and blocks the one after it. The last failure blocks one more."""

    def row(number):
        common = {
            "id": f"acme.Part{number // 100}.step{number}(int)",
            "source": Place(f"Part{number // 100}.java", 7),
            "target": Place("part.py", 3, "step"),
            "translator": "rules",
        }
        if number % 10 == 0:
            return FunctionReport(
                **common,
                status=Status.FAILED,
                category=Category.WRONG_ANSWER if number else Category.UNSUPPORTED,
                cause=Cause.DIVISION,
                unmapped=() if number else ("java.net.URL.openStream()",),
                counterexample=Difference("step(-7)", "-3", AWKWARD),
            )
        if number % 10 == 1 or number == count - 1:
            blocker = number - number % 10
            return FunctionReport(
                **common, status=Status.BLOCKED, blocked_on=(f"acme.Part{blocker // 100}.step{blocker}(int)",)
            )
        return FunctionReport(**common, status=Status.VERIFIED)

    run = Run(command="migrate", started="2027-01-01 02:00:00 UTC")
    rows = tuple(map(row, range(count)))
    report = Report(
        source_language="java", target_language="python", project="<acme>", run=run, functions=rows
    )
    details = {
        each.id: Detail(
            source=f"int step() {{\n    {AWKWARD}\n}}", target="def step(): ...", unreached_lines=(8,)
        )
        for each in rows
    }
    return Findings(report, details, (Tally(run, dict(report.counts()), Tests()),) * 3)
