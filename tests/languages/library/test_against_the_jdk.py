"""Every mapped member, run on the JDK and, after translation by rule, on Python."""

import os
import re

import pytest

from codeferry.config.settings import Settings
from codeferry.languages.java import JAVA
from codeferry.languages.java.library import JavaLibrary
from codeferry.languages.python import PYTHON
from codeferry.records.candidates import Refusal
from codeferry.records.cases import Script, Step
from codeferry.records.code import Project
from codeferry.verify.comparison import Strictness, compare
from tests.languages.library import wrappers

SETTINGS = Settings(sandbox="bubblewrap")


@pytest.fixture(scope="module")
def members(sandbox):
    library = JavaLibrary(SETTINGS)
    binary_names = [re.sub(r"(?<=[a-z]\.)([A-Z]\w*)\.", r"\1$", name) for name in library.table.classes]
    workspace = sandbox.open(JAVA.toolchain)
    listing = workspace.run(["javap", *binary_names], seconds=120)
    workspace.close()
    assert listing.status == 0, listing.stderr
    found = wrappers.mapped_members(listing.stdout.decode(), library)
    left_out = re.compile("|".join(wrappers.DATA["left_out"]))
    only = re.compile(os.environ.get("LIBRARY_MEMBERS", ""))
    without_bridges = {str(each): each for each in reversed(list(found))}
    return [
        each for each in without_bridges.values() if only.search(str(each)) and not left_out.search(str(each))
    ]


def test_each_mapped_member_behaves_as_on_the_jdk(sandbox, members):
    pools = {}
    chosen = [wrapper for member in members for wrapper in wrappers.wrappers(member, pools)]
    differences = _differences(sandbox, chosen, Project("cases", wrappers.sources(chosen, pools)))
    assert not differences, f"{len(differences)} of {len(chosen)} differ:\n" + "\n".join(differences)


def _differences(sandbox, chosen, project):
    reader, java, python = (
        JAVA.reader(sandbox, SETTINGS),
        JAVA.driver(sandbox, SETTINGS),
        PYTHON.driver(sandbox, SETTINGS),
    )
    try:
        program = reader.read(project)
        broken = [f"{_label(chosen, each.id)}: {each.error}" for each in program.units.values() if each.error]
        assert not broken, "\n".join(broken)
        skeleton = PYTHON.writer(program, project, SETTINGS)
        drafts = {unit: skeleton.draft(unit) for unit in program.units}
        assert not java.load(project, program, program.symbols, probes=False)
        assert not python.load(skeleton.build(drafts), program, skeleton.symbols, probes=False)
        found = {unit: draft.reason for unit, draft in drafts.items() if isinstance(draft, Refusal)}
        for start, stop in ((0, 2), (2, 8), (8, None)):  # in rounds, so that a row that hangs costs little
            waiting = {unit: _wrapper(chosen, unit) for unit in drafts if unit not in found}
            calls = [
                (unit, each) for unit, one in waiting.items() if one for each in one.choices()[start:stop]
            ]
            scripts = [Script((Step(*call),), work=2000) for call in calls]
            answers = zip(
                calls, java.run(scripts, state=False), python.run(scripts, state=False), strict=True
            )
            for (unit, choice), expected, actual in answers:
                if expected.ending == "finished" and compare(expected, actual, Strictness(state=False)):
                    said = f"{waiting[unit].inputs(choice)}: {_brief(expected)} but {_brief(actual)}"
                    found.setdefault(unit, said)
        return [f"{_label(chosen, unit)} {reason}" for unit, reason in found.items()]
    finally:
        for part in (reader, java, python):
            part.close()


def _wrapper(chosen, unit):
    number = re.search(r"\.case(\d+)", unit)
    return number and chosen[int(number[1])]


def _label(chosen, unit):
    return wrapper.label if (wrapper := _wrapper(chosen, unit)) else unit


def _brief(observation):
    for outcome in observation.outcomes:
        raised = outcome.raised
        return (
            ascii((raised.kinds[0], raised.message[:60]) if raised else outcome.returned)[:150]
            + observation.output[:60]
        )
    return observation.ending
