"""Recorded cases as ordinary JUnit tests."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from codeferry.languages.braces.code import braced
from codeferry.languages.java.writer.files import Files, path_of
from codeferry.languages.java.writer.plan import Plan
from codeferry.languages.java.writer.statements import Statements
from codeferry.languages.planning.shipped_cases import shipped_cases
from codeferry.pivot.declarations import Function, FunctionKind
from codeferry.pivot.statements import Block
from codeferry.records.cases import Evidence

_SUMMARY = "/** What the original did on these calls. */"


def case_files(
    plan: Plan, files: Files, evidence: Iterable[Evidence], unavailable: Collection[str]
) -> dict[str, str]:
    """A class for each of the program's files, in the same package."""

    def is_open(function: Function) -> bool:
        return plan.access.modifier(function) == "public"

    def write(function: Function, body: Block) -> list[str]:
        return Statements(plan, function, (), from_outside=True).block(body)

    throws = " throws Exception" * bool(plan.checked.declaring)
    methods: dict[str, list[str]] = defaultdict(list)
    counts: dict[tuple[str, str], int] = defaultdict(int)
    for subject, lines in shipped_cases(plan, evidence, unavailable, is_open, write):
        owner = plan.names.outermost[subject.owner or ""]
        stem = "construct" if subject.kind is FunctionKind.CONSTRUCTOR else plan.names[subject.id]
        counts[owner, stem] += 1
        methods[owner] += ["", "@Test", *braced(f"void {stem}Case{counts[owner, stem]}(){throws}", lines)]
    written = {}
    for owner, lines in methods.items():
        package, name = plan.package(owner), f"{plan.names[owner]}CasesTest"
        text = files.text(package, "", [_SUMMARY, *braced(f"class {name}", lines[1:])], is_test=True)
        written[path_of(f"{package}.{name}", is_test=True)] = text
    return written
