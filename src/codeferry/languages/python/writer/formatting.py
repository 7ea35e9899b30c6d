"""Ruff's safe fixes and its formatter, over a whole project at once."""

import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

from ruff import find_ruff_bin  # type: ignore[import-untyped]

_CONFIGURATION = "pyproject.toml"


def formatted(files: Mapping[str, str], configuration: str) -> dict[str, str]:
    """Ruff only reads the code, so this needs no sandbox."""
    with tempfile.TemporaryDirectory(prefix="codeferry-") as folder:
        root = Path(folder)
        for path, text in {**files, _CONFIGURATION: configuration}.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_text(text, "utf-8", newline="\n")
        for command in (["check", "--fix-only"], ["format"]):
            arguments = [
                find_ruff_bin(),
                *command,
                "--quiet",
                "--no-cache",
                "--config",
                _CONFIGURATION,
                "--",
                *files,
            ]
            subprocess.run(arguments, cwd=root, capture_output=True, check=False)
        return {path: (root / path).read_text("utf-8") for path in files}
