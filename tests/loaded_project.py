"""A project in a driver, for the tests of the drivers of compiled languages."""

import re

from msgspec.structs import replace

from codeferry.records.cases import Script, Step
from codeferry.records.code import Project


def loader(reader, driver):
    """A function that takes bare members, a whole file, or a project."""

    def load(code, *, probes=True):
        project = driver.fetch(code) if isinstance(code, Project) else reader.wrap(code)
        program = reader.read(project)
        return Loaded(driver, program, driver.load(project, program, program.symbols, probes=probes))

    return load


def unlabelled(value):
    return replace(value, label=0) if hasattr(value, "label") else value


class Loaded:
    """A project in the driver. Functions may be named by the end of their id."""

    def __init__(self, driver, program, diagnostics):
        self.driver, self.program, self.diagnostics = driver, program, diagnostics

    def id(self, name):
        ids = [*self.program.functions, *self.program.fields]
        (found,) = [each for each in ids if re.search(rf"(^|\.){re.escape(name)}(\([^()]*\))?$", each)]
        return found

    def step(self, name, *arguments, on=None):
        return Step(self.id(name), arguments, on)

    def run(self, *steps, **options):
        (observation,) = self.driver.run([Script(steps, **options)])
        return observation

    def call(self, name, *arguments, on=None, **options):
        return self.run(self.step(name, *arguments, on=on), **options)

    def result(self, name, *arguments, on=None, **options):
        observation = self.call(name, *arguments, on=on, **options)
        assert observation.ending == "finished", observation.detail
        assert observation.outcomes[0].raised is None
        return observation.outcomes[0].returned

    def branches(self, name):
        return list(self.driver.branches()[self.id(name)])
