import pytest

from codeferry.config.settings import Settings
from codeferry.languages import JAVA, LANGUAGES, PYTHON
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


@pytest.mark.parametrize("pair", starting_exemplars(JAVA, PYTHON), ids=lambda pair: pair.name)
def test_every_pair_is_verified(workshop, pair):
    result = verify_text(workshop, (JAVA, PYTHON), (pair.source, pair.target), None, ())
    assert result.status is Status.VERIFIED, result
