"""Code on its way into a sandbox, and what building and testing it there gave."""

from typing import Literal

from msgspec import Struct


class Symbol(Struct, frozen=True, omit_defaults=True):
    """Where a declaration lives at run time, in its own language's terms.

    Java: `com.acme.Outer$Inner`, `total`, `("int",)`. Python: `acme.invoice`, `Invoice.total`.
    C++: `acme::Invoice`, `total`, `("int",)`, with the `file` that defines it, which others may not see into.
    """

    container: str
    name: str = ""
    signature: tuple[str, ...] = ()
    file: str = ""


class Symbols(Struct, frozen=True):
    """Symbols by the pivot ids of the source project, so that one script runs on either side."""

    types: dict[str, Symbol] = {}
    fields: dict[str, Symbol] = {}
    functions: dict[str, Symbol] = {}


class Project(Struct, frozen=True):
    """A project's contents by relative POSIX path. Code is text with LF line ends.

    `assets` are the other files: build files, resources and fixtures. `libraries` are built dependencies.
    """

    name: str
    sources: dict[str, str]
    tests: dict[str, str] = {}
    assets: dict[str, bytes] = {}
    libraries: dict[str, bytes] = {}


class Diagnostic(Struct, frozen=True):
    """A compiler's error."""

    file: str
    line: int
    message: str


class TestResult(Struct, frozen=True):
    """One test case of a project's own suite. Each row of a parameterised test is one."""

    __test__ = False

    name: str
    result: Literal["passed", "failed", "skipped"]
    message: str = ""
