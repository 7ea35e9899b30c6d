"""Each program in `programs/` stands beside what .NET prints for it."""

from pathlib import Path

import pytest

from codeferry.config.settings import Settings
from codeferry.languages import language_named

PYTHON = language_named("python")


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).with_name("programs").glob("*.cs")), ids=lambda path: path.stem
)
def test_a_translated_program_prints_what_the_original_does(reader, sandbox, path):
    project = reader.wrap(path.read_text("utf-8"))
    program = reader.read(project)
    skeleton = PYTHON.writer(program, project, Settings())
    written, _ = skeleton.single_file({unit: skeleton.draft(unit) for unit in program.units})
    workspace = sandbox.open(PYTHON.toolchain)
    try:
        workspace.put({"main.py": next(iter(written.sources.values()))})
        completed = workspace.run([PYTHON.toolchain.programs[0], "-X", "utf8", "main.py"], seconds=60)
    finally:
        workspace.close()
    assert (completed.stderr.decode(), completed.stdout.decode()) == (
        "",
        path.with_suffix(".out").read_text("utf-8"),
    )
