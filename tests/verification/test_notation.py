import pytest

from codeferry.languages import JAVA, PYTHON
from codeferry.records.cases import Script, Step
from codeferry.records.values import Alias, Char, Handle, Items, Real
from codeferry.verification.pairing import pair

GRID = """
    public class Grid {
        public Grid(long seed) {}
        public void fill(int[] top, int[] bottom, char mark, float weight, String name) {}
    }
"""
PORT = """
    class Grid:
        def __init__(self, seed): ...
        def fill(self, top, bottom, mark, weight, name): ...
"""
ROW = Items("array", (1, 2), label=1, element="i32")
SCRIPT = Script(
    (
        Step("Grid.<init>(long)", (1 << 32,)),
        Step(
            "Grid.fill(int[],int[],char,float,String)",
            (ROW, Alias(1), Char(39), Real("nan", 32), "a\u2003"),
            Handle(0),
        ),
    )
)
SPELLED = {
    JAVA: [
        "var shared1 = new int[] {1, 2};",
        "var v1 = new Grid(4294967296L);",
        r"""v1.fill(shared1, shared1, '\'', Float.NaN, "a\u2003");""",
    ],
    PYTHON: [
        "shared1 = [1, 2]",
        "v1 = Grid(4294967296)",
        r"""v1.fill(shared1, shared1, "'", float("nan"), 'a\u2003')""",
    ],
}


@pytest.mark.parametrize("language", SPELLED, ids=lambda language: language.name)
def test_a_script_is_spelled_as_code_that_keeps_its_sharing(lab, language):
    program = lab.read(JAVA, GRID)[1]
    symbols = pair(program, lab.read(language, GRID if language is JAVA else PORT)[1], {}).symbols
    assert language.notation(program, symbols).script(SCRIPT).splitlines() == SPELLED[language]
