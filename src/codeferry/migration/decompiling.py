"""Code for each function of a distilled text. Nothing checks it, since there is no original to run."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from msgspec import structs
from platformdirs import user_cache_path

from codeferry.agents.access import Access
from codeferry.agents.by_example import Answer
from codeferry.agents.decompiling import by_decompiler, by_model
from codeferry.config.settings import Settings
from codeferry.distillation.files import distil_path
from codeferry.distillation.functions import Distilled, distil
from codeferry.distillation.lexing import functions_of
from codeferry.languages import language_named
from codeferry.languages.protocol import Language
from codeferry.records.errors import CannotRunError
from codeferry.retrieval.starting import starting_examples
from codeferry.store import Store


def decompile(text: str, style: Path | None, settings: Settings) -> Iterator[Answer]:
    if not settings.target_language:
        raise CannotRunError("Name the target language with --to.")
    target = language_named(settings.target_language)
    if not (texts := functions_of(text)):
        raise CannotRunError("There is no distilled code to read. `codeferry distill` writes it.")
    if settings.decompiler and style:
        raise CannotRunError("A decompiler has the style that it was trained on. Leave out --style-from.")
    if settings.decompiler:
        yield from by_decompiler(texts, target, settings)
        return
    examples = _examples(target, style, settings)
    settings = structs.replace(settings, strategy="model-only")
    kept = user_cache_path("codeferry") / "decompiled.sqlite"
    with closing(Store(kept)) as store, closing(Access(settings, store)) as access:
        yield from by_model(texts, target, examples, access, settings)


def _examples(target: Language, style: Path | None, settings: Settings) -> list[Distilled]:
    if not style:
        return [each for code in starting_examples(target).values() for each in distil(target.name, code)]
    found = distil_path(style, structs.replace(settings, source_language=target.name))
    if examples := [each.function for each in found]:
        return examples
    raise CannotRunError(f"Found no {target.title} function in {style} to take a style from.")
