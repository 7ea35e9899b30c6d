"""The report as JUnit XML, which any CI can show. It fails where the command's exit status does."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from codeferry.records.reports import UNFINISHED, Report
from codeferry.records.verdicts import Status
from codeferry.report import wording

_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def junit_xml(report: Report) -> str:
    nightly = report.run.command == "regress"
    root = Element("testsuites", name="codeferry")
    functions = SubElement(root, "testsuite", name="functions")
    for function in report.functions:
        case = SubElement(functions, "testcase", classname=function.source.file, name=function.id)
        message = ", ".join(filter(None, (function.change, wording.labels(function))))
        if function.regressed or (function.status in UNFINISHED and not nightly):
            SubElement(case, "failure", message=message).text = wording.explanation(function, shared=True)
        elif function.status is not Status.VERIFIED:
            SubElement(case, "skipped", message=message).text = wording.explanation(function, shared=True)
    tests = SubElement(root, "testsuite", name="the project's tests that do not pass")
    for test in report.test_problems:
        failed = test.name in report.regressed_tests if nightly else test.result == "failed"
        case = SubElement(tests, "testcase", classname="tests", name=test.name)
        SubElement(case, "failure" if failed else "skipped", message=test.result).text = test.message
    suites = [functions, tests]
    if report.scenarios:
        suites.append(SubElement(root, "testsuite", name="scenarios"))
    for scenario in report.scenarios:
        case = SubElement(suites[-1], "testcase", classname="scenarios", name=scenario.name)
        if scenario.reason:
            SubElement(
                case, "failure" if scenario.regressed or not nightly else "skipped", message=scenario.reason
            )
    for element in (root, *suites):
        for attribute, tag in {"tests": "testcase", "failures": "failure", "skipped": "skipped"}.items():
            element.set(attribute, str(len(element.findall(f".//{tag}"))))
    indent(root)
    return _NOT_XML.sub("\ufffd", tostring(root, encoding="unicode"))
