"""Uses of the library that take more than one call. Each function in `programs/` is a test."""

import re
from pathlib import Path

import pytest

from codeferry.records.code import Project
from tests.languages.library.translation import translated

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
