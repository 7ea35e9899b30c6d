"""Seeded random programs are written in every language, and must print the same in each.

`RANDOM_PROGRAMS=100:400` chooses other seeds.
"""

import os
from functools import cache
from random import Random

import pytest

from codeferry.config.settings import Settings
from codeferry.languages import LANGUAGES
from codeferry.records.candidates import Candidate
from codeferry.records.cases import Script, Step
from codeferry.records.code import Project
from tests.languages.conformance.random_programs import random_program

SEEDS = range(*map(int, os.environ.get("RANDOM_PROGRAMS", "0:40").split(":")))
INTEGERS = (0, 1, 2, 3, -1, -2, -7, 33, 2**31 - 1, -(2**31), 2**30)
LONGS = (0, 1, -3, 2**40 + 1, 2**63 - 1, -(2**63))


@pytest.fixture(scope="module")
def program():
    return random_program(SEEDS)


@pytest.fixture(scope="module")
def steps(program):
    choice = Random(0).choice
    return [
        Step(unit, (choice(INTEGERS), choice(INTEGERS), choice(LONGS)))
        for unit in program.units
        for _ in range(8)
    ]


class Run:
    """One build of all the functions, and what each call printed."""

    def __init__(self, language, driver, program, steps):
        skeleton = language.writer(program, Project(program.name, {}), Settings())
        self.drafts = {unit: skeleton.draft(unit) for unit in program.units}
        self.errors = driver.load(skeleton.build(self.drafts), program, skeleton.symbols, probes=False)
        seen = driver.run([Script((each,)) for each in steps], state=False)
        self.printed = [
            each.output if each.ending == "finished" else f"{each.ending}: {each.detail}" for each in seen
        ]


@pytest.fixture(scope="module")
def run_in(tools, program, steps):
    return cache(lambda language: Run(language, tools.driver(language), program, steps))


def test_every_function_is_written_and_builds(run_in, language):
    run = run_in(language)
    assert {unit: each.reason for unit, each in run.drafts.items() if not isinstance(each, Candidate)} == {}
    assert run.errors == []


def test_it_prints_what_another_language_prints(run_in, steps, language):
    run, other = run_in(language), run_in(next(each for each in LANGUAGES if each is not language))
    differences = {
        step.function: f"{run.drafts[step.function].code}\n{step.arguments}: {own!r} against {theirs!r}"
        for step, own, theirs in zip(steps, run.printed, other.printed, strict=True)
        if own != theirs
    }
    assert not differences, f"{len(differences)} differ, such as:\n{min(differences.values(), key=len)}"
    assert len(set(run.printed)) > len(steps) // 2
