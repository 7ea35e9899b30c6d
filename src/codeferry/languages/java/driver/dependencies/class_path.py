"""Reads the `classpath` setting, whose entries mean what they do to `java`."""

import os
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from codeferry.languages.archives import archive
from codeferry.records.errors import CannotRunError


def jars_on(class_path: Iterable[str]) -> dict[str, bytes]:
    entries = [entry for value in class_path for entry in value.split(os.pathsep) if entry]
    jars = [jar for entry in entries for jar in _jars(Path(entry.removesuffix("*")).expanduser())]
    return {f"classpath/{number}.jar": jar for number, jar in enumerate(jars)}


def _jars(path: Path) -> Iterator[bytes]:
    """A folder gives the jars in it, or else itself as a jar."""
    if not path.is_dir():
        if not zipfile.is_zipfile(path):
            raise CannotRunError(f"{path}, on the class path, is not a jar or a folder. Check `classpath`.")
        yield path.read_bytes()
    elif jars := sorted(path.glob("*.jar")):
        for jar in jars:
            yield from _jars(jar)
    else:
        files = (file for file in path.rglob("*") if file.is_file())
        yield archive({file.relative_to(path).as_posix(): file.read_bytes() for file in files})
