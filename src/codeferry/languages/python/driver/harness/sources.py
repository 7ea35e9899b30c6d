"""Compiles and imports the project's files."""

import importlib
import linecache
import os
import py_compile
import sys
import traceback
from collections.abc import Iterable
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any

PROJECT = "/scratch/project/"
_LIBRARIES = "/scratch/libraries"
_TRACE_FRAMES = 6
_LONGEST_MESSAGE = 10_000


def forget(changed: Iterable[str], removed: Iterable[str]) -> None:
    for path in (*changed, *removed):
        Path(cache_from_source(PROJECT + path)).unlink(missing_ok=True)
    for path in removed:
        Path(PROJECT, path).unlink(missing_ok=True)


def compile_once(file: str) -> None:
    """The result is not tied to the file's time, which two quick loads can share."""
    if not os.access(cache_from_source(file), os.F_OK):
        try:
            mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
            py_compile.compile(file, doraise=True, invalidation_mode=mode)
        except py_compile.PyCompileError as error:
            raise error.exc_value from None


def put_on_path(roots: Iterable[str], modules: Iterable[str]) -> None:
    """The project's modules win over library modules of the same name that only we have imported."""
    sys.path[:1] = [os.path.normpath(PROJECT + root) for root in roots] + [_LIBRARIES]
    for name in {module.partition(".")[0] for module in modules} & sys.modules.keys() - {"__main__"}:
        for loaded in [each for each in sys.modules if each.partition(".")[0] == name]:
            del sys.modules[loaded]
    importlib.invalidate_caches()


def is_project_module(module: object) -> bool:
    file = getattr(module, "__dict__", {}).get("__file__")
    return isinstance(file, str) and file.startswith(PROJECT)


def diagnostic(error: BaseException, path: str) -> dict[str, Any]:
    """Placed at the innermost line of the project that it came through."""
    if isinstance(error, SyntaxError):
        file = error.filename.removeprefix(PROJECT) if error.filename else path
        return {"file": file, "line": error.lineno or 1, "message": f"{type(error).__name__}: {error.msg}"}
    file, line, _ = (_project_frames(error) or [(path, 1, "")])[-1]
    return {"file": file, "line": line, "message": f"{type(error).__name__}: {message_of(error)}"}


def trace_of(error: BaseException) -> str:
    lines = [
        f'  File "{file}", line {line}, in {name}\n    {linecache.getline(PROJECT + file, line).strip()}'
        for file, line, name in _project_frames(error)[-_TRACE_FRAMES:]
    ]
    return "\n".join([*lines, f"{type(error).__name__}: {message_of(error)}"])


def message_of(error: BaseException) -> str:
    """As it was given. `str` would quote a key, and a project's own may add the class's name."""
    try:
        given = error.args[0] if len(error.args) == 1 else str(error)
        text = error.get_message() if hasattr(error, "get_message") else given
        return "" if text is None else str(text)[:_LONGEST_MESSAGE].encode(errors="replace").decode()
    except Exception:  # those methods are project code
        return ""


def _project_frames(error: BaseException) -> list[tuple[str, int, str]]:
    return [
        (frame.f_code.co_filename.removeprefix(PROJECT), line or 1, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename.startswith(PROJECT)
    ]
