"""Finding a model, and keeping its converted form in the user's cache."""

import logging
import shutil
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock
from huggingface_hub import get_hf_file_metadata, hf_hub_url, snapshot_download
from platformdirs import user_cache_path
from tqdm import tqdm

from codeferry.agents.embedded import chat
from codeferry.agents.embedded.checkpoint import CONFIGURATION, read_architecture
from codeferry.records.digests import digest
from codeferry.records.errors import CannotRunError

# Changes whenever the converted form does.
FORMAT = 1
SMALL_FILES = (CONFIGURATION, *chat.FILES)
log = logging.getLogger("codeferry")


def prepare(names: Sequence[str]) -> tuple[str, Path]:
    """The first of the models that is to be had, and the folder of its converted form."""
    name = _first_to_be_had(names)
    folder = _converted(name)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                _convert(name, Path(name) if Path(name).is_dir() else _download(name), folder)
    except OSError as error:
        raise CannotRunError(f"Cannot keep {name} in {folder.parent}: {error}.") from error
    return name, folder


def availability(names: Sequence[str]) -> str:
    name = _first_to_be_had(names)
    return f"{name}, embedded; " + ("ready" if _converted(name).exists() else "fetched when first needed")


def _converted(name: str) -> Path:
    """A folder's weights may be replaced, so they are told apart by size and time."""
    local = Path(name)
    files = sorted(local.resolve().glob("*.safetensors"))
    versions = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    return user_cache_path("codeferry") / "models" / f"{local.name}-{digest(FORMAT, name, versions)}"


def _first_to_be_had(names: Sequence[str]) -> str:
    """One that is here already wins, so that a later run needs no network and keeps its model."""
    for name in names:
        if Path(name).is_dir() or _converted(name).exists():
            return name
    for name in names:
        try:
            get_hf_file_metadata(hf_hub_url(name, CONFIGURATION))
            return name
        except Exception as error:  # The hub's client lets through whatever its HTTP library raises.
            cause = _cause(error)
    raise CannotRunError(
        f"Cannot download {' or '.join(names)} ({cause}). Give --model a folder, or use --base-url."
    )


def _download(name: str) -> Path:
    log.info("Downloading %s, once.", name)
    read_architecture(_snapshot(name, SMALL_FILES))
    return _snapshot(name, (*SMALL_FILES, "*.safetensors"))


def _snapshot(name: str, patterns: Sequence[str]) -> Path:
    try:
        return Path(snapshot_download(name, allow_patterns=list(patterns)))
    except Exception as error:
        raise CannotRunError(
            f"The download of {name} failed ({_cause(error)}). Run again to resume it."
        ) from error


def _cause(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:120] or type(error).__name__


def _convert(name: str, checkpoint: Path, folder: Path) -> None:
    from codeferry.agents.embedded.conversion import convert

    layers = read_architecture(checkpoint).num_hidden_layers
    unfinished = Path(f"{folder}.part")
    unfinished.mkdir(exist_ok=True)
    for path in (checkpoint / each for each in SMALL_FILES):
        if path.exists():
            shutil.copyfile(path, unfinished / path.name)
    with tqdm(desc=f"Converting {name}", total=layers, unit="layer", leave=False, disable=None) as bar:
        convert(checkpoint, unfinished, bar.update)
    unfinished.rename(folder)
