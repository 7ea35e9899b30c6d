"""The report as one self-contained page. Its script draws it from the data embedded in it."""

import msgspec
from jinja2 import Environment, PackageLoader
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from codeferry.records.reports import Findings
from codeferry.report import priorities, wording


def html_page(findings: Findings, folder: str) -> str:
    report = findings.report
    formatter = HtmlFormatter(nowrap=True)
    source_lexer = get_lexer_by_name(report.source_language, stripnl=False)
    target_lexer = get_lexer_by_name(report.target_language, stripnl=False)
    details = {
        function: {
            "source": highlight(detail.source, source_lexer, formatter),
            "target": highlight(detail.target, target_lexer, formatter),
            "unreached": detail.unreached_lines,
            "attempts": detail.attempts,
            "command": wording.recheck_command(folder, function),
        }
        for function, detail in findings.details.items()
    }
    data = {
        "report": report,
        "details": details,
        "history": findings.history,
        "blockers": priorities.blockers(report),
        "missing": priorities.missing_members(report),
        "people": {
            concern: list(map(wording.item_line, items))
            for concern, items in priorities.for_a_person(report.items).items()
        },
    }
    environment = Environment(loader=PackageLoader("codeferry.report", "page"), autoescape=True)
    return environment.get_template("page.html").render(
        report=report,
        wording=wording,
        # With no `<` in it, no text of the user's can end the script element.
        data=msgspec.json.encode(data).decode().replace("<", "\\u003c"),
    )
