from xml.etree import ElementTree

from rich.console import Console

from codeferry.report import priorities
from codeferry.report.junit import junit_xml
from codeferry.report.markdown import overview, pull_request
from codeferry.report.terminal import Terminal
from tests.report.findings import findings

REPORT = findings().report


def test_the_failure_that_blocks_most_comes_first():
    assert priorities.blockers(REPORT)[0] == priorities.Blocker("acme.Part0.step20(int)", 2, 0)
    assert priorities.missing_members(REPORT) == [priorities.MissingMember("java.net.URL.openStream()", 2)]


def test_junit_is_well_formed_whatever_the_code_holds():
    root = ElementTree.fromstring(junit_xml(REPORT))
    assert (root.get("tests"), root.get("failures")) == ("30", "7")
    assert "</script>" in root.find(".//failure").text


def test_markdown_keeps_code_inside_its_fence_and_the_overview_has_none():
    text = pull_request(REPORT, REPORT)
    assert "````text\nstep(-7)" in text
    assert "## \\<acme\\>" in text
    assert "step(-7)" not in overview(REPORT)


def test_the_terminal_shows_brackets_as_text():
    console = Console(record=True, width=200)
    Terminal(console).failures(REPORT)
    text = console.export_text()
    assert "wrong_answer (2; division 2)" in text
    assert "[bold]" in text
