"""What `doctor` says of sandboxes and toolchains."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from codeferry.config.settings import Settings
from codeferry.records.errors import CannotRunError
from codeferry.sandbox.choice import backend
from codeferry.sandbox.protocol import Backend, Toolchain


@dataclass(frozen=True)
class Finding:
    """`detail` ends with the mend where something does not work. Only a `blocking` fault stops a run."""

    subject: str
    works: bool
    detail: str
    blocking: bool = False


def examine(settings: Settings, toolchains: Iterable[Toolchain]) -> list[Finding]:
    """Each sandbox, then each toolchain in the one that a run would use. It fetches no toolchain."""
    working: list[Backend] = []
    faults: dict[str, str] = {}
    for name in [settings.sandbox] if settings.sandbox else ["docker", "bubblewrap"]:
        try:
            working.append(backend(name, settings))
        except CannotRunError as error:
            faults[name] = str(error)
    return [
        *(Finding(each.name, True, "in use" if each is working[0] else "in reserve") for each in working),
        *(Finding(name, False, fault, blocking=not working) for name, fault in faults.items()),
        *(_toolchains(working[0], toolchains) if working else ()),
    ]


def _toolchains(sandbox: Backend, toolchains: Iterable[Toolchain]) -> Iterator[Finding]:
    for toolchain in toolchains:
        try:
            yield Finding(toolchain.name, True, sandbox.describe(toolchain))
        except CannotRunError as error:
            yield Finding(toolchain.name, False, str(error), blocking=True)
