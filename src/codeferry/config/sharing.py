"""The settings that a migrated project keeps, so that every clone runs alike."""

import msgspec
import tomlkit

from codeferry.config.settings import Settings

_ALWAYS = ("source", "from", "to")
_WHERE_SET = ("exclude", "encoding", "integers", "seed", "library", "names")


def with_shared_settings(toml: str, settings: Settings) -> str:
    """The text of a settings file, brought up to date. Its comments and its other keys stay."""
    document = tomlkit.parse(toml)
    values, defaults = (msgspec.json.decode(msgspec.json.encode(each)) for each in (settings, Settings()))
    for key in (*_ALWAYS, *_WHERE_SET):
        if values[key] is not None and values[key] != document.get(key, defaults[key]):
            document[key] = values[key]
    return tomlkit.dumps(document)
