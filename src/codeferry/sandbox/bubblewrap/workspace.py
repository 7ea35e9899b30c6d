"""What a command under bubblewrap can see and do."""

import os
import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from codeferry.sandbox import environment
from codeferry.sandbox.bubblewrap.child import BubblewrapChild
from codeferry.sandbox.bubblewrap.installations import Installation
from codeferry.sandbox.bubblewrap.scratch import Scratch
from codeferry.sandbox.protocol import Limits
from codeferry.sandbox.running import Child, Commands

_SYSTEM = ("usr", "bin", "sbin", "lib", "lib32", "lib64")
# Distributions keep these parts of their toolchains in /etc. None of them holds a secret.
_CONFIGURATION = ("alternatives", "crypto-policies", "java*", "ld.so.cache", "maven/logging", "maven/m2.conf")
_NETWORK = (
    "ca-certificates",
    "hosts",
    "nsswitch.conf",
    "pki/ca-trust",
    "pki/java",
    "resolv.conf",
    "ssl/certs",
)
_PROGRAMS = "/toolchain"
# Ids that Linux distributions keep free for users that come and go.
_TRANSIENT_USERS = range(61184, 65520)


class BubblewrapWorkspace(Commands):
    def __init__(self, bwrap: Path, installation: Installation, limits: Limits, *, network: bool) -> None:
        super().__init__(limits)
        self._bwrap = bwrap
        # The kernel does not count root's processes, so root's commands run as somebody else.
        as_root = os.geteuid() == 0
        self._scratch = Scratch(secrets.choice(_TRANSIENT_USERS) if as_root else os.geteuid())
        trust = environment.trust_variables() if network else {}
        self._env = {
            **environment.VARIABLES,
            **(environment.proxy_variables() if network else {}),
            **{name: str(path) for name, path in trust.items()},
            "PATH": os.pathsep.join([_PROGRAMS, *map(str, installation.folders), "/usr/bin", "/bin"]),
        }
        self._arguments = [
            *("--die-with-parent", "--new-session", "--unshare-pid", "--unshare-ipc"),
            *("--unshare-uts", "--hostname", "localhost", "--unshare-cgroup-try"),
            *(() if network else ("--unshare-net",)),
            *self._mounts(installation, [*_in_etc(_NETWORK), *trust.values()] if network else []),
            *(_leave_root(self._scratch.user) if as_root else ("--unshare-user", "--")),
            *("prlimit", f"--nproc={limits.processes}", f"--fsize={limits.memory_bytes}", "--core=0", "--"),
        ]

    def put(self, files: Mapping[str, str | bytes]) -> None:
        self._scratch.put(files)

    def get(self, folder: str) -> dict[str, bytes]:
        return self._scratch.get(folder)

    def launch(self, command: Sequence[str], env: Mapping[str, str]) -> Child:
        arguments = [
            *self._arguments,
            "env",
            "--",
            *(f"{name}={value}" for name, value in env.items()),
            *command,
        ]
        return BubblewrapChild(self._bwrap, arguments, self._env, self.limits.memory_bytes)

    def close(self) -> None:
        super().close()
        self._scratch.remove()

    def _mounts(self, installation: Installation, more: Iterable[Path]) -> Iterator[str]:
        yield from ("--proc", "/proc", "--dev", "/dev")
        yield from ("--bind", str(self._scratch.home), environment.HOME)
        yield from ("--bind", str(self._scratch.files), environment.SCRATCH, "--chdir", environment.SCRATCH)
        for path in (Path("/", name) for name in _SYSTEM):
            if path.is_symlink():
                yield from ("--symlink", str(path.readlink()), str(path))
            elif path.exists():
                yield from _read_only(path, path)
        for path in (*_in_etc(_CONFIGURATION), *installation.prefixes, *more):
            yield from _read_only(path, path)
        yield from _read_only(self._scratch.passwd, Path("/etc/passwd"))
        yield from ("--dir", _PROGRAMS)
        for name, program in installation.programs.items():
            yield from ("--symlink", str(program), f"{_PROGRAMS}/{name}")
        yield from ("--remount-ro", "/dev", "--remount-ro", "/")


def _in_etc(patterns: Iterable[str]) -> list[Path]:
    return [path for pattern in patterns for path in sorted(Path("/etc").glob(pattern)) if path.exists()]


def _read_only(source: Path, target: Path) -> Iterator[str]:
    # Left to itself, `bwrap` makes the folders on the way unreadable to other users.
    yield from ("--dir", str(target.parent), "--ro-bind", str(source), str(target))


def _leave_root(user: int) -> Iterator[str]:
    yield from ("--cap-drop", "ALL")
    for capability in ("CAP_SETUID", "CAP_SETGID", "CAP_DAC_READ_SEARCH", "CAP_KILL"):
        yield from ("--cap-add", capability)
    yield from (
        "--",
        "setpriv",
        f"--reuid={user}",
        f"--regid={user}",
        "--clear-groups",
        "--inh-caps=-all",
        "--",
    )
