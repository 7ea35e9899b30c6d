"""Zip archives in memory, such as jars, and the part of the user's cache that keeps them."""

import io
import zipfile
from collections.abc import Callable, Mapping

from filelock import FileLock
from platformdirs import user_cache_path


def archive(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same archive."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as zipped:
        for name, content in sorted(files.items()):
            zipped.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def opened(content: bytes) -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BytesIO(content))


def extracted(content: bytes) -> dict[str, bytes]:
    with opened(content) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def cached(name: str, make: Callable[[], bytes]) -> bytes:
    """Makes it once, however many processes ask. Nothing is kept when `make` raises."""
    path = user_cache_path("codeferry") / "built" / name
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                partial = path.with_suffix(".partial")
                partial.write_bytes(make())
                partial.replace(path)
    return path.read_bytes()
