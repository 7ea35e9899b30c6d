"""What Python code means, seen by writing it in Java and running both."""

from contextlib import closing
from pathlib import Path
from textwrap import dedent

import pytest

from codeferry.config.settings import Settings
from codeferry.languages import JAVA, PYTHON
from codeferry.pivot.expressions import Unsupported
from codeferry.pivot.traversal import walk
from codeferry.records.cases import Script, Step
from codeferry.records.code import Project
from codeferry.records.values import Items
from codeferry.records.verdicts import Status
from codeferry.verification.checking import check
from codeferry.verification.recording import record

PROGRAMS = sorted(Path(__file__).with_name("programs").glob("*.py"))
SETTINGS = Settings()


@pytest.fixture(scope="module")
def drivers(sandbox):
    with closing(PYTHON.driver(sandbox, SETTINGS)) as python, closing(JAVA.driver(sandbox, SETTINGS)) as java:
        yield python, java


@pytest.fixture
def reader(sandbox):
    return PYTHON.reader(sandbox, SETTINGS)


@pytest.fixture
def both(reader, drivers):
    """Loads the original and its translation."""

    def load(code):
        project = reader.wrap(dedent(code))
        program = reader.read(project)
        skeleton = JAVA.writer(program, project, SETTINGS)
        built = skeleton.build({unit: skeleton.draft(unit) for unit in program.units})
        assert drivers[0].load(project, program, program.symbols, probes=True) == []
        assert drivers[1].load(built, program, skeleton.symbols, probes=False) == []
        return program, skeleton

    return load


def reasons(function):
    return [node.reason for node in walk(function.body) if isinstance(node, Unsupported)]


@pytest.mark.parametrize("file", PROGRAMS, ids=lambda file: file.stem)
def test_a_program_prints_the_same_in_java(both, drivers, file):
    both(file.read_text("utf-8"))
    script = Script((Step("main.<module>()", (Items("array", (), element="text"),)),))
    original, translation = (driver.run([script])[0] for driver in drivers)
    assert (original.outcomes[0].raised, translation.outcomes[0].raised) == (None, None)
    assert translation.output == original.output != ""


def test_functions_are_verified_and_cases_that_outgrow_64_bits_are_set_aside(both, drivers):
    program, skeleton = both("""
        def cube(n):
            if n % 2:
                raise ValueError("odd")
            return n * n * n
        def vowels(word):
            return [letter for letter in word.lower() if letter in "aeiou"]
    """)
    evidence = record(program, drivers[0], program.units, SETTINGS).values()
    verdicts = check(
        program, drivers[1], evidence, SETTINGS, notation=JAVA.notation(program, skeleton.symbols)
    )
    assert [(each.status, each.set_aside > 0) for each in verdicts.values()] == [
        (Status.VERIFIED, True),
        (Status.VERIFIED, False),
    ]


@pytest.mark.parametrize(
    ("code", "signature"),
    [
        ("def f(a, n):\n  return sum(a[i] for i in range(n))", "i32[], i32 -> i64"),
        ("def f(a):\n  a.append(1)", "list<i32> -> void"),
        ("def f(a):\n  return a[0] == 'x'", "text -> bool"),
        ("def f(a):\n  return int(a[0])", "text -> i64"),
        ("def f(r):\n  return math.pi * r * r", "f64 -> f64"),
        ("def f(n):\n  if n % 2:\n    return n", "i64 -> i64?"),
        ("def f(d: dict[str, list[float]]):\n  return d['a']", "ordered_map<text, list<f64>> -> list<f64>"),
    ],
)
def test_types_come_from_annotations_and_from_use(reader, code, signature):
    (function,) = reader.read(reader.wrap(code)).units.values()
    assert f"{', '.join(str(each.type) for each in function.parameters)} -> {function.result}" == signature


def test_what_cannot_be_read_is_named_and_costs_only_its_function(reader):
    sources = {"a.py": "import numpy\ndef f(): return numpy.ones(1)\ndef g(): return 1", "b.py": "def ("}
    program = reader.read(Project("sample", sources))
    assert [reasons(each)[:1] for each in program.units.values()] == [["no mapping for numpy.ones"], []]
    assert [each.file for each in program.diagnostics] == ["b.py"]


def test_tests_become_suites_and_cannot_loosen_the_codes_types(reader):
    tests = dedent("""
        import unittest, pytest
        from m import half
        @pytest.mark.parametrize("n, expected", [(2, 1), (5, 2)])
        def test_half(n, expected): assert half(n) == expected
        def test_text(): pytest.raises(TypeError, half, "x")
        class Negative(unittest.TestCase):
            def setUp(self): self.n = -3
            def test_rounds_down(self): self.assertEqual(half(self.n), -2)
    """)
    program = reader.read(Project("sample", {"m.py": "def half(n): return n // 2"}, {"test_m.py": tests}))
    found = [program.functions[test.function] for suite in program.suites for test in suite.tests]
    assert {each.name: bool(reasons(each)) for each in found} == {
        "test_rounds_down": False,
        "test_half_1": False,
        "test_half_2": False,
        "test_text": True,
    }
    assert str(program.functions["m.half(n)"].parameters[0].type) == "i64"
