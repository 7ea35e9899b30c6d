"""Which module a file of a Python project is."""

from pathlib import PurePosixPath

IMPORT_ROOTS = ("src", "lib", ".")
WRAPPED = "main.py"  # the file of code that came with no project around it
# The name of a module's top-level code in a `Symbol`. Calling it runs the module as a program.
TOP_LEVEL = "<module>"


def module_name(path: str) -> str:
    file = PurePosixPath(path).with_suffix("")
    root = next(root for root in IMPORT_ROOTS if file.parent.is_relative_to(root))
    parts = file.relative_to(root).parts
    return ".".join(parts[:-1] if parts[-1] == "__init__" and len(parts) > 1 else parts)
