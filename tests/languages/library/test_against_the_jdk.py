"""Every mapped member, run on the JDK and, after translation by rule, on Python."""

import os
import re

import pytest

from codeferry.languages.java import JAVA
from codeferry.languages.java.library import JavaLibrary
from codeferry.records.code import Project
from tests.languages.library import wrappers
from tests.languages.library.translation import SETTINGS, translated

LIBRARY = JavaLibrary(SETTINGS)
CLASSES = [name for name in LIBRARY.table.classes if name.startswith("java.")]


@pytest.fixture(scope="module")
def members(sandbox):
    binary_names = [re.sub(r"(?<=[a-z]\.)([A-Z]\w*)\.", r"\1$", name) for name in CLASSES]
    workspace = sandbox.open(JAVA.toolchain)
    listing = workspace.run(["javap", *binary_names], seconds=120)
    workspace.close()
    assert listing.status == 0, listing.stderr
    found = wrappers.mapped_members(listing.stdout.decode(), LIBRARY)
    left_out = re.compile("|".join(wrappers.DATA["left_out"]))
    only = re.compile(os.environ.get("LIBRARY_MEMBERS", ""))
    without_bridges = {str(each): each for each in reversed(list(found))}
    return [
        each for each in without_bridges.values() if only.search(str(each)) and not left_out.search(str(each))
    ]


@pytest.mark.filterwarnings("ignore::SyntaxWarning")  # `Objects.isNull(3)` is `3 is None`
def test_each_mapped_member_behaves_as_on_the_jdk(sandbox, members):
    pools = {}
    chosen = [wrapper for member in members for wrapper in wrappers.wrappers(member, pools)]
    with translated(sandbox, Project("cases", wrappers.sources(chosen, pools, CLASSES))) as translation:
        units = {
            unit: chosen[int(found[1])]
            for unit in translation.drafts
            if (found := re.search(r"case(\d+)", unit))
        }
        faults = translation.refusals | _differences(translation, units)
    report = [f"{units[unit].label if unit in units else unit} {fault}" for unit, fault in faults.items()]
    assert len(units) == len(chosen) > 0
    assert not report, f"{len(report)} of {len(chosen)} differ:\n" + "\n".join(report)


def _differences(translation, units):
    """All the cases of a function run as one script, and singly only where that disagrees."""
    batches = [tuple((unit, each) for each in wrapper.choices()) for unit, wrapper in units.items()]
    singles = [(call,) for batch in translation.differences(batches) for call in batch]
    lenient = re.compile("|".join(wrappers.DATA["rejects_otherwise"]))
    return {
        unit: f"{units[unit].inputs(choice)}: {difference}"
        for ((unit, choice),), difference in translation.differences(singles).items()
        if not (difference.original_raised and lenient.search(units[unit].label))
    }
