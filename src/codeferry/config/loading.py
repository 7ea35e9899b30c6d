"""Settings from options, `CODEFERRY_` variables and `codeferry.toml`, in that order of weight."""

import difflib
import os
import re
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, get_origin

import msgspec

from codeferry.config.settings import PRIVILEGED, Settings
from codeferry.records.errors import CannotRunError

FILE_NAME = "codeferry.toml"
_FIELDS = {field.encode_name: field for field in msgspec.structs.fields(Settings)}
_KEYS = {field.name: key for key, field in _FIELDS.items()}


def load_settings(options: Mapping[str, Any], folders: Iterable[Path] = ()) -> Settings:
    """`options` are by field name, and `config` among them names a file.

    Of the files found in `folders`, a later one outweighs an earlier.
    """
    options = dict(options)
    name = options.pop("config", None) or os.environ.get("CODEFERRY_CONFIG")
    config = Path(name) if name else None
    found = [_unnamed_file(folder / FILE_NAME, config) for folder in folders]
    named = _read_file(config) if config else {}
    given = {
        _KEYS.get(name, name): os.fspath(value) if isinstance(value, os.PathLike) else value
        for name, value in options.items()
        if value not in (None, ())
    }
    _refuse_unknown(given, "the options")
    merged = {key: value for layer in (*found, named, _environment(), given) for key, value in layer.items()}
    if "base-url" not in merged and merged.get("model"):
        merged["base-url"] = os.environ.get("OPENAI_BASE_URL") or None
    try:
        settings = msgspec.convert(merged, Settings, strict=False)
    except msgspec.ValidationError as error:
        problem = re.sub(r"(.*) - at `\$\.(.*)`", r"`\2`: \1", str(error))
        raise CannotRunError(f"A setting is wrong. {problem}.") from error
    return msgspec.structs.replace(
        settings, classpath=tuple(str(Path(each).resolve()) for each in settings.classpath)
    )


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        raise CannotRunError(f"Cannot read {path}: {error.strerror}.") from error
    except ValueError as error:
        raise CannotRunError(f"{path} is not TOML in UTF-8: {error}.") from error


def _read_file(path: Path) -> dict[str, Any]:
    values = read_toml(path)
    _refuse_unknown(values, str(path))
    return values


def _unnamed_file(path: Path, named: Path | None) -> dict[str, Any]:
    """A file that came with a repository may not say where code or keys go."""
    if not path.is_file() or (named and named.resolve() == path.resolve()):
        return {}
    values = _read_file(path)
    if privileged := sorted(PRIVILEGED & values.keys()):
        raise CannotRunError(
            f"{path} sets `{privileged[0]}`, which only you may choose. "
            f"Remove it, or pass --config {path} if you trust the file."
        )
    return values


def _environment() -> dict[str, object]:
    values: dict[str, object] = {}
    for key, field in _FIELDS.items():
        if text := os.environ.get(f"CODEFERRY_{key.upper().replace('-', '_')}", "").strip():
            values[key] = text.split(os.pathsep) if get_origin(field.type) is tuple else text
    return values


def _refuse_unknown(values: Mapping[str, object], where: str) -> None:
    for key in values.keys() - _FIELDS.keys():
        nearest = difflib.get_close_matches(key.lower(), _FIELDS, n=1)
        hint = f" Did you mean `{nearest[0]}`?" if nearest else ""
        raise CannotRunError(f"Unknown setting `{key}` in {where}.{hint}")
