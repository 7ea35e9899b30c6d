"""Summaries for the functions of a file or a project, whose documented functions are the exemplars."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from msgspec import Struct, structs
from platformdirs import user_cache_path

from codeferry.agents.access import Access
from codeferry.agents.summaries import summaries
from codeferry.config.settings import Settings
from codeferry.languages.grammars import SUFFIXES, grammar_named
from codeferry.languages.outlines import Outline, code_files, outlines
from codeferry.records.digests import digest
from codeferry.records.errors import CannotRunError
from codeferry.store import Store


class Summarised(Struct, frozen=True):
    file: str
    line: int
    name: str
    summary: str
    problem: str


def summarise(source: Path, settings: Settings) -> Iterator[Summarised]:
    found = _functions(source, settings)
    if not found:
        raise CannotRunError(f"Found no function in {source}. There are grammars for {', '.join(SUFFIXES)}.")
    settings = structs.replace(settings, strategy="model-only", decompiler=None)
    kept = user_cache_path("codeferry") / "summaries" / f"{digest(str(source))}.sqlite"
    with closing(Store(kept)) as store, closing(Access(settings, store)) as access:
        for language, functions in found.items():
            examples = (outline for _, outline in functions if outline.summary)
            answers = summaries(
                language, (outline.code for _, outline in functions), examples, access, settings
            )
            for (file, outline), summary in zip(functions, answers, strict=True):
                yield Summarised(file, outline.line, outline.name, summary.text, summary.problem)


def _functions(source: Path, settings: Settings) -> dict[str, list[tuple[str, Outline]]]:
    """By language, each with its file."""
    named = grammar_named(settings.source_language) if settings.source_language else None
    found: dict[str, list[tuple[str, Outline]]] = defaultdict(list)
    for file, language, code in code_files(source, named, SUFFIXES, settings):
        found[language] += [(file, outline) for outline in outlines(language, code)]
    return {language: functions for language, functions in found.items() if functions}
