"""Files and resources."""

import os
import re
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .charsets import to_bytes
from .error_types import InvalidPathError
from .outputs import open_output
from .values import type_name


class _SpelledPath(type(Path())):  # type: ignore[misc]
    """A path that keeps a spelling which `Path` would tidy, such as the empty one or `./name`."""

    spelling: str | None = None

    def __str__(self) -> str:
        return str(super().__str__()) if self.spelling is None else self.spelling


def file_path(text: str) -> Path:
    spelling = re.sub("(?<=.)/$", "", re.sub("/+", "/", text))
    if Path(spelling).as_posix() == spelling:
        return Path(spelling)
    path = _SpelledPath(spelling)
    path.spelling = spelling
    return path


def child_path(parent: Path | str | None, name: str) -> Path:
    return file_path(name if parent is None else f"{parent}/" + name)


def joined_path(*parts: str) -> Path:
    """A later part never starts again from the root."""
    text = "/".join(part for part in parts if len(part) > 0)
    if "\0" in text:
        raise InvalidPathError(f"Nul character not allowed: {text}")
    return file_path(text)


def succeeds(action: Callable[..., object], *arguments: Any, **options: Any) -> bool:
    try:
        action(*arguments, **options)
    except OSError:
        return False
    return True


def delete(path: Path) -> None:
    (path.rmdir if path.is_dir() and not path.is_symlink() else path.unlink)()


def temporary_file(prefix: str | None, suffix: str | None) -> Path:
    descriptor, name = tempfile.mkstemp(".tmp" if suffix is None else suffix, prefix)
    os.close(descriptor)
    return Path(name)


def write_file(path: Path, values: list[int], *, append: bool) -> Path:
    with open_output(path, append=append) as stream:
        stream.write(to_bytes(values))
    return path


def find_resource(name: str, beside: type | None = None) -> Path | None:
    """A file among the resources of the tests or of the package. A relative name starts `beside` a class."""
    if beside is not None:
        folders = [] if name.startswith("/") else type_name(beside).split(".")[:-1]
        name = "/".join([*folders, name.removeprefix("/")])
    package = Path(__file__).resolve().parent
    roots = [*(each.parent / "tests" for each in package.parents if each.name == "src"), package]
    found = (root / "resources" / name for root in roots if not name.startswith("/"))
    return next((path for path in found if path.exists()), None)
