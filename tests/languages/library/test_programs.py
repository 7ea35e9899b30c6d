"""Uses of the library that take more than one call. Each function in `programs/` is a test."""

import re
from contextlib import closing
from pathlib import Path

import pytest

from codeferry.languages.java import JAVA
from codeferry.languages.java.library.prelude_index import prelude_sources
from codeferry.pivot.expressions import Unsupported
from codeferry.pivot.traversal import walk
from codeferry.records.code import Project
from tests.languages.library.translation import SETTINGS, translated

SOURCES = {
    file.name: file.read_text() for file in sorted(Path(__file__).with_name("programs").glob("*.java"))
}
FUNCTIONS = [
    f"{Path(file).stem}.{name}()"
    for file, text in SOURCES.items()
    for name in re.findall(r"static String (\w+)\(\)", text)
]


@pytest.fixture(scope="module")
def translation(sandbox):
    with translated(sandbox, Project("programs", SOURCES)) as both:
        yield both


def test_the_rules_write_every_function(translation):
    assert translation.refusals == {}


@pytest.mark.parametrize("function", FUNCTIONS)
def test_the_translation_agrees(translation, function):
    assert translation.differences([((function, ()),)]) == {}


def test_a_builder_that_is_only_appended_to_is_a_list(translation):
    code = translation.drafts["Idioms.aBuilderJoinsHalvesOfACharacter()"].code
    assert 'listed.append(f"#{number}")' in code
    assert "built = TextBuilder" in code


def test_the_prelude_compiles_and_uses_only_what_is_mapped(sandbox):
    files = {f"{name.replace('.', '/')}.java": code for name, code in prelude_sources().items()}
    with closing(JAVA.reader(sandbox, SETTINGS)) as reader:
        program = reader.read(Project("prelude", files))
    nodes = (node for function in program.functions.values() for node in walk(function.body or ()))
    assert not program.diagnostics
    assert {node.reason for node in nodes if isinstance(node, Unsupported)} == set()
