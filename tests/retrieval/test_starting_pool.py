import pytest

from codeferry.config.settings import Settings
from codeferry.languages import JAVA, LANGUAGES, language_named
from codeferry.migration.ports import verify_text
from codeferry.migration.workshop import Workshop
from codeferry.records.verdicts import Status
from codeferry.retrieval.starting import FOLDER, starting_exemplars


@pytest.fixture(scope="module")
def workshop():
    with Workshop(Settings(sandbox="bubblewrap")) as workshop:
        yield workshop


def test_every_language_has_every_example():
    names = [
        {path.stem for path in (FOLDER / each.name).glob(f"*{each.extensions[0]}")} for each in LANGUAGES
    ]
    assert all(each == names[0] != set() for each in names)


# The examples are one function in every language, so each is held to one original.
PAIRS = [
    pair for language in LANGUAGES if language is not JAVA for pair in starting_exemplars(JAVA, language)
]


@pytest.mark.parametrize("pair", PAIRS, ids=lambda pair: f"{pair.target_language}-{pair.name}")
def test_every_pair_is_verified(workshop, pair):
    languages = (JAVA, language_named(pair.target_language))
    result = verify_text(workshop, languages, (pair.source, pair.target))
    assert result.status is Status.VERIFIED, result
