"""Both languages' drivers work on every backend."""

from contextlib import closing

from codeferry.languages import language_named
from codeferry.records.cases import Script, Step
from codeferry.records.code import Project
from codeferry.sandbox import open_sandbox

CODE = {"java": "static int twice(int n) { return 2 * n; }", "python": "def twice(n):\n    return 2 * n\n"}


def test_each_driver_runs_a_script(settings):
    sandbox = open_sandbox(settings)
    for name, code in CODE.items():
        language = language_named(name)
        with (
            closing(language.reader(sandbox, settings)) as reader,
            closing(language.driver(sandbox, settings)) as driver,
        ):
            project = reader.wrap(code)
            program = reader.read(project)
            assert driver.load(project, program, program.symbols, probes=False) == []
            (observation,) = driver.run([Script((Step(*program.units, arguments=(21,)),))])
            assert observation.outcomes[0].returned == 42


def test_pytest_runs_where_it_is_not_installed(settings):
    sandbox, python = open_sandbox(settings), language_named("python")
    project = Project("sample", {"m.py": "ONE = 1"}, {"test_m.py": "import m\ndef test_one(): assert m.ONE"})
    program = python.reader(sandbox, settings).read(project, bodies=False)
    with closing(python.driver(sandbox, settings)) as driver:
        driver.load(project, program, program.symbols, probes=False)
        assert [each.result for each in driver.test().results] == ["passed"]
