"""Recorded cases as ordinary xUnit tests."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from codeferry.languages.braces.code import braced
from codeferry.languages.csharp.writer.allman import allman
from codeferry.languages.csharp.writer.files import Files
from codeferry.languages.csharp.writer.plan import Plan
from codeferry.languages.csharp.writer.statements import Statements
from codeferry.languages.planning.shipped_cases import shipped_cases
from codeferry.pivot.declarations import Function, FunctionKind
from codeferry.pivot.statements import Block
from codeferry.records.cases import Evidence

_SUMMARY = "/// <summary>What the original did on these calls.</summary>"


def case_files(
    plan: Plan, files: Files, evidence: Iterable[Evidence], unavailable: Collection[str]
) -> dict[str, str]:
    """A class for each of the program's files, in the same namespace."""

    def is_open(function: Function) -> bool:
        return plan.access.modifier(function) == "public"

    def write(function: Function, body: Block) -> list[str]:
        return Statements(plan, function, body, from_outside=True).block(body)

    methods: dict[str, list[str]] = defaultdict(list)
    counts: Counter[tuple[str, str]] = Counter()
    for subject, lines in shipped_cases(plan, evidence, unavailable, is_open, write):
        owner = plan.names.outermost[subject.owner or ""]
        stem = "Construct" if subject.kind is FunctionKind.CONSTRUCTOR else plan.names[subject.id]
        counts[owner, stem] += 1
        methods[owner] += ["", "[Fact]", *braced(f"public void {stem}Case{counts[owner, stem]}()", lines)]
    written = {}
    for owner, lines in methods.items():
        namespace, name = plan.names.namespace(owner), f"{plan.names[owner]}Cases"
        code = allman("\n".join(braced(f"public class {name}", lines[1:])))
        written[files.path(namespace, name, is_test=True)] = files.text(
            namespace, "", [_SUMMARY, code], is_test=True
        )
    return written
