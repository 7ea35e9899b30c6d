"""The exemplars that every run starts with.

`starting_pool` has a folder for each language, and files of one name hold the same function in each.
"""

from pathlib import Path

from codeferry.languages.protocol import Language
from codeferry.records.pools import Exemplar

FOLDER = Path(__file__).parent / "starting_pool"


def starting_exemplars(source: Language, target: Language) -> list[Exemplar]:
    sources, targets = starting_examples(source), starting_examples(target)
    return [
        Exemplar(name, source.name, target.name, sources[name], targets[name])
        for name in sorted(sources.keys() & targets.keys())
    ]


def starting_examples(language: Language) -> dict[str, str]:
    paths = (FOLDER / language.name).glob(f"*{language.extensions[0]}")
    return {path.stem: path.read_text(encoding="utf-8").strip() for path in paths}
