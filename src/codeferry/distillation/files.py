"""Distilling the functions of a file or a folder."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from codeferry.config.settings import Settings
from codeferry.distillation.functions import Distilled, distil
from codeferry.distillation.tables import distilled_language, distilled_languages
from codeferry.languages.outlines import code_files


@dataclass(frozen=True)
class Found:
    file: str
    language: str
    function: Distilled


def distil_path(source: Path, settings: Settings) -> Iterator[Found]:
    named = settings.source_language and distilled_language(settings.source_language)
    for file, language, code in code_files(source, named or None, distilled_languages(), settings):
        yield from (Found(file, language, function) for function in distil(language, code))
