"""The selector that the settings name."""

from importlib.util import find_spec

from codeferry.config.settings import Settings
from codeferry.records.errors import CannotRunError
from codeferry.retrieval.selectors.cast import Cast
from codeferry.retrieval.selectors.encoder import Encoder
from codeferry.retrieval.selectors.protocol import Selector
from codeferry.retrieval.selectors.text import Bm25, Random, by_levenshtein, fixed
from codeferry.retrieval.selectors.trees import TreeEdit
from codeferry.retrieval.selectors.vectors import Diverse, Nearest


def selector_for(settings: Settings) -> Selector:
    match settings.selector:
        case "cast-a":
            return Cast(settings.threshold, settings.recall)
        case "cast-f":
            return Cast(None, settings.recall)
        case "fixed":
            return fixed
        case "random":
            return Random(settings.seed)
        case "levenshtein":
            return by_levenshtein
        case "tree-edit":
            return TreeEdit()
        case "bm25":
            return Bm25()
        case "embeddings":
            return Nearest(_encoder(settings))
        case "diversity":
            return Diverse(_encoder(settings), settings.seed)


def can_run(selector: str) -> bool:
    return selector not in ("embeddings", "diversity") or all(
        map(find_spec, ("sklearn", "torch", "transformers"))
    )


def _encoder(settings: Settings) -> Encoder:
    if not can_run(settings.selector):
        raise CannotRunError(f"--selector {settings.selector} needs PyTorch. Install codeferry[embeddings].")
    return Encoder(settings.embedding_model)
