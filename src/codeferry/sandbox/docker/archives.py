"""Files travel to and from a container as tar archives, so the engine may be on another machine."""

import io
import tarfile
import time
from collections.abc import Mapping
from pathlib import PurePosixPath

from codeferry.sandbox.environment import as_bytes, inside_scratch


def packed(files: Mapping[str, str | bytes], owner: int) -> bytes:
    """With an entry for each folder on the way, which replaces any link that stands in its place."""
    contents = {inside_scratch(path): content for path, content in files.items()}
    folders = sorted({folder for path in contents for folder in path.parents[:-1]})
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for path in (*folders, *contents):
            data = as_bytes(contents.get(path, b""))
            entry = tarfile.TarInfo(str(path))
            entry.type = tarfile.REGTYPE if path in contents else tarfile.DIRTYPE
            entry.uid, entry.gid, entry.mode, entry.size = owner, owner, 0o755, len(data)
            entry.mtime = int(time.time())
            archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


def unpacked(data: bytes, folder: PurePosixPath) -> dict[str, bytes]:
    """The regular files under a folder of the archive."""
    found = {}
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        for entry in archive:
            path = PurePosixPath(entry.name)
            if (
                (entry.isfile() or entry.islnk())
                and folder in path.parents
                and (file := archive.extractfile(entry))
            ):
                found[str(path.relative_to(folder))] = file.read()
    return dict(sorted(found.items()))
