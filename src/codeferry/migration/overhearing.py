"""The calls that functions receive while the original runs through scenarios."""

from collections import defaultdict
from collections.abc import Iterable

from codeferry.languages.protocol import Driver
from codeferry.migration.stage import Scene
from codeferry.pivot.program import Program
from codeferry.records.cases import MOST_WORK, Script, Step
from codeferry.records.values import Items


def overhear(program: Program, driver: Driver, scenes: Iterable[Scene]) -> dict[str, list[Script]]:
    """`driver` has the original loaded, with probes. An entry point's own run is left to its scenario."""
    heard: dict[str, list[Script]] = defaultdict(list)
    functions = [name for name, function in program.units.items() if function.protocol != "main"]
    for scene in scenes:
        words = Items("array", scene.scenario.args, element="text")
        step = Step(scene.entry, (words,) * len(program.functions[scene.entry].parameters))
        with driver.among(scene.files):
            calls = driver.calls([Script((step,), stdin=scene.scenario.stdin, work=MOST_WORK)], functions)
        for function, scripts in calls.items():
            heard[function] += scripts
    return dict(heard)
