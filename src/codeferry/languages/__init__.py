"""One folder for each language."""

from collections.abc import Iterable
from pathlib import PurePath

from codeferry.languages.cpp import CPP
from codeferry.languages.csharp import CSHARP
from codeferry.languages.java import JAVA
from codeferry.languages.protocol import Language
from codeferry.languages.python import PYTHON
from codeferry.records.errors import CannotRunError

LANGUAGES = (JAVA, PYTHON, CPP, CSHARP)


def language_named(name: str) -> Language:
    for language in LANGUAGES:
        if name.strip().lower() in (language.name, *language.aliases):
            return language
    known = ", ".join(language.name for language in LANGUAGES)
    raise CannotRunError(f"Unknown language {name!r}. This version knows {known}.")


def language_of(paths: Iterable[str]) -> Language | None:
    """The language that most of the files are in."""
    suffixes = [PurePath(path).suffix.lower() for path in paths]
    counts = {language: sum(map(suffixes.count, language.extensions)) for language in LANGUAGES}
    commonest = max(counts, key=counts.__getitem__)
    return commonest if counts[commonest] else None
