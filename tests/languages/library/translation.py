"""A Java project beside its translation by rule, both ready to run."""

from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

from codeferry.config.settings import Settings
from codeferry.languages.java import JAVA
from codeferry.languages.protocol import Bodies, Driver
from codeferry.languages.python import PYTHON
from codeferry.records.candidates import Refusal
from codeferry.records.cases import Observation, Script, Step
from codeferry.verification.comparison import Strictness, compare

SETTINGS = Settings(sandbox="bubblewrap")


@dataclass(frozen=True, repr=False)
class Difference:
    expected: Observation
    actual: Observation

    @property
    def original_raised(self):
        return any(outcome.raised for outcome in self.expected.outcomes)

    def __repr__(self):
        return f"{_brief(self.expected)} but {_brief(self.actual)}"


@dataclass(frozen=True)
class Translation:
    drafts: Bodies
    java: Driver
    python: Driver

    @property
    def refusals(self):
        return {unit: draft.reason for unit, draft in self.drafts.items() if isinstance(draft, Refusal)}

    def differences(self, batches):
        """The batches on which the two sides disagree. A batch holds calls: a function, and its arguments."""
        scripts = [Script(tuple(Step(*call) for call in batch)) for batch in batches]
        answers = zip(self.java.run(scripts, state=False), self.python.run(scripts, state=False), strict=True)
        return {
            batch: Difference(expected, actual)
            for batch, (expected, actual) in zip(batches, answers, strict=True)
            if compare(expected, actual, Strictness(state=False)) or expected.ending != "finished"
        }


@contextmanager
def translated(sandbox, project):
    with ExitStack() as stack:
        parts = (JAVA.reader, JAVA.driver, PYTHON.driver)
        reader, java, python = (stack.enter_context(closing(part(sandbox, SETTINGS))) for part in parts)
        program = reader.read(project)
        errors = [f"{each.text}: {each.error}" for each in program.units.values() if each.error]
        assert not errors, "\n".join(errors)
        skeleton = PYTHON.writer(program, project, SETTINGS)
        drafts = {unit: skeleton.draft(unit) for unit in program.units}
        assert java.load(project, program, program.symbols, probes=False) == []
        unbuilt = python.load(skeleton.build(drafts), program, skeleton.symbols, probes=False)
        assert not unbuilt, unbuilt
        yield Translation(drafts, java, python)


def _brief(observation):
    for outcome in observation.outcomes:
        raised = outcome.raised
        return ascii((raised.kinds[0], raised.message) if raised else outcome.returned)[:200] + ascii(
            observation.output
        )
    return observation.ending
