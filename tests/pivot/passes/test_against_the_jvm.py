"""Lowered code must do what the original does."""

import os
from contextlib import closing
from random import Random

from codeferry.config.settings import Settings
from codeferry.languages.java import JAVA
from codeferry.languages.python import PYTHON
from codeferry.records.candidates import Candidate
from codeferry.records.cases import Script, Step
from tests.pivot.passes.random_methods import FIELDS, Method

SEEDS = range(*map(int, os.environ.get("RANDOM_METHODS", "0:60").split(":")))
INTEGERS = (0, 1, 2, 3, 4, -1, -2, -7, 33, 2**31 - 1, -(2**31), 2**30)
LONGS = (0, 1, -3, 2**40 + 1, 2**63 - 1, -(2**63))
TEXTS = ("", "a", "key=value", "\U0001f600", "\U0001f600=\U0001f601x", "é=\U00010000")


def arguments(random):
    return random.choice(INTEGERS), random.choice(INTEGERS), random.choice(LONGS), random.choice(TEXTS)


def test_random_methods_give_the_results_that_they_give_on_the_jvm(sandbox, reader):
    settings, random = Settings(), Random(0)
    project = reader.wrap("\n".join([FIELDS, *(Method(seed).text(f"method{seed}") for seed in SEEDS)]))
    program = reader.read(project)
    assert not program.diagnostics
    skeleton = PYTHON.writer(program, project, settings)
    drafts = {unit: skeleton.draft(unit) for unit in program.units}
    assert not [draft for draft in drafts.values() if not isinstance(draft, Candidate)]
    steps = [Step(unit, arguments(random)) for unit in drafts if ".method" in unit for _ in range(25)]
    scripts = [Script((step,)) for step in steps]
    with closing(JAVA.driver(sandbox, settings)) as java, closing(PYTHON.driver(sandbox, settings)) as python:
        assert not java.load(project, program, program.symbols, probes=False)
        assert not python.load(skeleton.build(drafts), program, skeleton.symbols, probes=False)
        results = [
            [each.outcomes[0].returned for each in side.run(scripts, state=False)] for side in (java, python)
        ]
    assert len(set(results[0])) > len(steps) // 2
    differences = {
        step.function: f"{program.functions[step.function].text}\n{drafts[step.function].code}\n"
        f"{step.arguments!a}: {expected!a} but {actual!a}"
        for step, expected, actual in zip(steps, *results, strict=True)
        if expected != actual
    }
    assert not differences, f"{len(differences)} differ, such as:\n{min(differences.values(), key=len)}"
