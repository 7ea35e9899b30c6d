"""Finding a project's files in a folder, which is the same job for every language."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

from codeferry.records.errors import CannotRunError

_TOOL_FOLDERS = frozenset({".git", ".hg", ".svn", ".codeferry", ".idea", ".vscode"})
_LINE_END = re.compile(r"\r\n?")

_Rules = tuple[tuple[str, GitIgnoreSpec], ...]


def project_files(
    root: Path, exclude: Iterable[str] = (), skip: Callable[[Path], bool] = lambda folder: False
) -> list[str]:
    """Sorted relative POSIX paths, less what `.gitignore` files, `exclude` and `skip` leave out.

    `exclude` has patterns as in `.gitignore`. A link is followed only to a file within the project.
    """
    if not root.is_dir():
        raise CannotRunError(f"{root} is not a folder. Name the folder that holds the project.")
    root = root.resolve()
    excluded = GitIgnoreSpec.from_lines(exclude)

    def walk(folder: Path, prefix: str, rules: _Rules) -> Iterator[str]:
        if (ignore_file := folder / ".gitignore").is_file():
            lines = ignore_file.read_text("utf-8-sig", "replace").splitlines()
            rules = ((prefix, GitIgnoreSpec.from_lines(lines)), *rules)
        for entry in _entries(folder):
            is_folder = entry.is_dir(follow_symlinks=False)
            path = prefix + entry.name + ("/" if is_folder else "")
            if entry.name in _TOOL_FOLDERS or excluded.match_file(path) or _is_ignored(path, rules):
                continue
            if is_folder:
                yield from () if skip(Path(entry)) else walk(Path(entry), path, rules)
            elif entry.is_file() and (not entry.is_symlink() or Path(entry).resolve().is_relative_to(root)):
                yield path

    return sorted(walk(root, "", ()))


def read_bytes(root: Path, path: str) -> bytes:
    try:
        return (root / path).read_bytes()
    except OSError as error:
        raise CannotRunError(f"Cannot read {path}: {error.strerror}. Mend it, or exclude it.") from error


def read_code(root: Path, path: str, encoding: str | None = None) -> str:
    """A source file as clean text. It is UTF-8 unless an encoding is named."""
    encoding = encoding or "UTF-8"
    try:
        return clean(read_bytes(root, path).decode(encoding))
    except LookupError as error:
        raise CannotRunError(f"Unknown encoding {encoding!r}. Mend the `encoding` setting.") from error
    except UnicodeError as error:
        raise CannotRunError(
            f"{path} is not {encoding}. Name its encoding in the `encoding` setting."
        ) from error


def clean(code: str) -> str:
    """With LF line ends and no byte order mark."""
    return _LINE_END.sub("\n", code.removeprefix("\ufeff"))


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except OSError as error:
        raise CannotRunError(f"Cannot read {folder}: {error.strerror}. Mend it, or exclude it.") from error


def _is_ignored(path: str, rules: _Rules) -> bool:
    """The nearest `.gitignore` that mentions a path decides."""
    verdicts = (spec.check_file(path.removeprefix(prefix)).include for prefix, spec in rules)
    return next((verdict for verdict in verdicts if verdict is not None), False)
