"""A port is called in its own style, whatever the original's was."""

from contextlib import closing

import pytest

from codeferry.config.settings import Settings
from codeferry.languages import JAVA
from codeferry.records.cases import Script, Step
from codeferry.records.code import Project, Symbol, Symbols
from codeferry.records.values import Handle, Items

ORIGINAL = """
class Box {
    int size;
    Box() {}
    int getSize() { return size; }
    void setSize(int size) { this.size = size; }
    static int sum(int... numbers) { return 0; }
}
"""


@pytest.fixture(scope="module")
def original(sandbox):
    with closing(JAVA.reader(sandbox, Settings())) as reader:
        return reader.read(Project("box", {"Box.java": ORIGINAL}))


@pytest.fixture
def run(driver, original):
    def run(code, places, steps, state=False):
        symbols = Symbols(functions={function: Symbol("port", name) for function, name in places.items()})
        assert driver.load(Project("port", {"port.py": code}), original, symbols, probes=False) == []
        return driver.run([Script(steps)], state=state)[0]

    return run


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("def total(numbers): return sum(numbers)", "total"),
        ("def total(*numbers): return sum(numbers)", "total"),
        ("class S:\n  def total(self, numbers): return sum(numbers)", "S.total"),
        ("class S:\n  def total(numbers): return sum(numbers)", "S.total"),
        ("class S:\n  @classmethod\n  def __total(cls, *numbers): return sum(numbers)", "S.__total"),
    ],
)
def test_a_static_method_may_be_anything_that_can_be_called(run, code, name):
    step = Step("Box.sum(int[])", (Items("array", (1, 2), padding=2),))
    assert run(code, {step.function: name}, (step,)).outcomes[0].returned == 7


@pytest.mark.parametrize(
    "body",
    [
        "pass",
        "size = property(lambda self: self._size, lambda self, size: setattr(self, '_size', size))",
    ],
)
def test_accessors_may_be_an_attribute_or_a_property(run, body):
    places = {"Box.<init>()": "Box.__init__", "Box.setSize(int)": "Box.size", "Box.getSize()": "Box.size"}
    steps = (
        Step("Box.<init>()"),
        Step("Box.setSize(int)", (5,), Handle(0)),
        Step("Box.getSize()", (), Handle(0)),
    )
    assert run(f"class Box:\n  {body}", places, steps).outcomes[-1].returned == 5


@pytest.mark.parametrize("state", [False, True])
def test_only_a_foreign_port_may_raise_a_builtin_for_a_finer_kind(run, state):
    step = Step("Box.sum(int[])", (Items("array", ()),))
    raised = run("def f(numbers): return int('x')", {step.function: "f"}, (step,), state).outcomes[0].raised
    assert raised.kinds[0] == "error.argument"
    assert ("error.number_format" in raised.kinds) is not state
    assert 'File "port.py", line 1' in raised.trace


def test_a_step_that_nothing_stands_for_is_void(run):
    assert run("", {}, (Step("Box.<init>()"),)).ending == "void"
