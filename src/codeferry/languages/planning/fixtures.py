"""The files that a program opens by a path of its own, which must therefore stay where they were."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from codeferry.pivot.expressions import Literal
from codeferry.pivot.program import Program
from codeferry.pivot.traversal import walk
from codeferry.records.code import Project


def fixtures(program: Program, source: Project) -> dict[str, bytes]:
    paths = {PurePosixPath(text) for text in _texts(program) if "/" in text or "." in text} - {
        PurePosixPath()
    }
    return {
        str(place): content
        for name, content in source.assets.items()
        for place in _places(PurePosixPath(name))
        if not paths.isdisjoint([place, *place.parents[:-2]])
    }


def _texts(program: Program) -> Iterator[str]:
    for function in program.functions.values():
        for node in walk(function.body or ()):
            if isinstance(node, Literal) and isinstance(node.value, str):
                yield node.value


def _places(file: PurePosixPath) -> Iterator[PurePosixPath]:
    """A file's path from the project's root, and from that of a module directly within it."""
    yield file
    if len(file.parts) > 2:
        yield PurePosixPath(*file.parts[1:])
