"""Which language is read and which is written."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from codeferry.config.settings import Settings
from codeferry.languages import LANGUAGES, language_named, language_of
from codeferry.languages.protocol import Language, Skeleton
from codeferry.pivot.program import Program
from codeferry.records.code import Project
from codeferry.records.errors import CannotRunError


@dataclass(frozen=True)
class Direction:
    source: Language
    target: Language
    writer: Callable[[Program, Project, Settings], Skeleton]


def direction(settings: Settings, source_files: Iterable[str]) -> Direction:
    if not settings.target_language:
        raise CannotRunError("Name the target language with --to.")
    target = language_named(settings.target_language)
    source = original_language(settings.source_language, source_files)
    return Direction(source, target, target.writer)


def original_language(name: str | None, files: Iterable[str]) -> Language:
    return code_language(name, files, "--from")


def code_language(name: str | None, files: Iterable[str], option: str) -> Language:
    """The language that is named, or else the one that most of the files are in."""
    if language := language_named(name) if name else language_of(files):
        return language
    known = ", ".join(extension for language in LANGUAGES for extension in language.extensions)
    raise CannotRunError(
        f"Found no source code ({known}). Check the path, or name the language with {option}."
    )
