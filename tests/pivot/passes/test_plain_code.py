"""Each case in `plain` is a Java function, with lines that its translation must (+) or must not (-) have."""

from pathlib import Path

import pytest

from codeferry.config.settings import Settings
from codeferry.languages.python import PYTHON

CASES = {
    case.partition("\n")[0]: case.splitlines()[1:]
    for file in sorted(Path(__file__).with_name("plain").glob("*.txt"))
    for case in file.read_text("utf-8").split("=== ")[1:]
}


@pytest.mark.parametrize("name", CASES)
def test_the_passes_leave_the_plainest_code_that_is_right(reader, name):
    lines = CASES[name]
    project = reader.wrap("\n".join(line for line in lines if not line.startswith(("+ ", "- "))))
    program = reader.read(project)
    settings = Settings(integers="native" if name.startswith("native") else "exact")
    (unit,) = program.units
    code = PYTHON.writer(program, project, settings).draft(unit).code
    assert [line for line in lines if line.startswith("+ ") and line[2:].strip() not in code] == [], code
    assert [line for line in lines if line.startswith("- ") and line[2:] in code] == [], code
