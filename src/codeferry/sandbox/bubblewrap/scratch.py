"""A scratch folder on the host. Sandboxed code can plant links in it, so no link is ever followed."""

import os
import shutil
import stat
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory, gettempdir

from filelock import FileLock

from codeferry.sandbox.environment import HOME, as_bytes, inside_scratch

_FOLDER = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW
_PREFIX = "codeferry-scratch-"
_CLAIM = "claim"


class Scratch:
    """`user` is whom the commands run as, and owns all that is written here."""

    def __init__(self, user: int) -> None:
        self.user = user
        _remove_abandoned()
        self._private = TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True)
        self._claim = FileLock(Path(self._private.name, _CLAIM), thread_local=False)
        self._claim.acquire()
        self.files = Path(self._private.name, "files")
        self.home = Path(self._private.name, "home")
        self.passwd = Path(self._private.name, "passwd")
        for folder in (self.files, self.home):
            folder.mkdir()
            os.chown(folder, user, -1)
        self.passwd.write_text(f"sandbox:x:{user}:{user}::{HOME}:/bin/sh\n")
        self.passwd.chmod(0o644)

    def put(self, files: Mapping[str, str | bytes]) -> None:
        for name, content in files.items():
            path = inside_scratch(name)
            with self._folder(path.parent.parts, create=True) as folder:
                with suppress(FileNotFoundError):
                    os.unlink(path.name, dir_fd=folder)
                descriptor = os.open(path.name, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o755, dir_fd=folder)
            with os.fdopen(descriptor, "wb") as file:
                os.fchown(descriptor, self.user, -1)
                file.write(as_bytes(content))

    def get(self, folder: str) -> dict[str, bytes]:
        found = {}
        with (
            suppress(FileNotFoundError, NotADirectoryError),
            self._folder(inside_scratch(folder).parts) as top,
        ):
            for place, _, names, descriptor in os.fwalk(dir_fd=top):
                for name in names:
                    if (content := _read_regular(name, descriptor)) is not None:
                        found[str(PurePosixPath(place, name))] = content
        return dict(sorted(found.items()))

    def remove(self) -> None:
        self._private.cleanup()
        self._claim.release()

    @contextmanager
    def _folder(self, parts: Sequence[str], *, create: bool = False) -> Iterator[int]:
        descriptor = os.open(self.files, _FOLDER)
        try:
            for part in parts:
                if create:
                    self._make_folder(part, descriptor)
                parent, descriptor = descriptor, os.open(part, _FOLDER, dir_fd=descriptor)
                os.close(parent)
            yield descriptor
        finally:
            os.close(descriptor)

    def _make_folder(self, name: str, parent: int) -> None:
        with suppress(FileNotFoundError):
            if stat.S_ISDIR(os.lstat(name, dir_fd=parent).st_mode):
                return
            os.unlink(name, dir_fd=parent)
        with suppress(FileExistsError):
            os.mkdir(name, dir_fd=parent)
        os.chown(name, self.user, -1, dir_fd=parent, follow_symlinks=False)


@cache
def _remove_abandoned() -> None:
    """A process that is killed outright leaves its folders, which hold a copy of the user's source."""
    for folder in Path(gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError):  # in use, or someone else's
            is_ours = folder.lstat().st_uid == os.geteuid() and not folder.is_symlink()
            if is_ours and (folder / "passwd").exists():  # written once the folder is claimed
                with FileLock(folder / _CLAIM, blocking=False):
                    shutil.rmtree(folder)


def _read_regular(name: str, folder: int) -> bytes | None:
    try:
        descriptor = os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=folder)
    except OSError:  # a link, a socket, or gone
        return None
    with os.fdopen(descriptor, "rb") as file:
        return file.read() if stat.S_ISREG(os.fstat(descriptor).st_mode) else None
