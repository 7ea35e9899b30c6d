"""What Maven and Gradle share: a workspace with the network, the user's proxy and the user's certificates."""

import logging
import os
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from urllib.parse import SplitResult, urlsplit
from urllib.request import getproxies_environment

from codeferry.languages.archives import cached
from codeferry.languages.java.jvm import QUICK_START
from codeferry.records.digests import digest
from codeferry.records.errors import CannotRunError
from codeferry.sandbox.environment import SCRATCH
from codeferry.sandbox.protocol import Limits, Sandbox, Toolchain, Workspace

_SECONDS = 900
_TRUST_STORE = ".fetch/trusted.jks"

_log = logging.getLogger("codeferry")


class FetchError(Exception):
    """`jars` are those that came nevertheless."""

    def __init__(self, cause: str, jars: dict[str, bytes] | None = None) -> None:
        super().__init__(cause)
        self.jars = jars or {}


class BuildTool:
    """Its workspace is opened only when something is not in the cache. Each fetch has a folder of its own."""

    toolchain: Toolchain
    error_line: re.Pattern[str]

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self._fetches = 0

    def fetch(self, files: Mapping[str, bytes]) -> dict[str, bytes]:
        self._fetches += 1
        folder = f"build{self._fetches}"
        self.workspace.put({f"{folder}/{path}": content for path, content in self.prepared(files).items()})
        command, env = self.command(folder)
        completed = self.workspace.run(command, seconds=_SECONDS, env=env)
        found = self.workspace.get(f"{folder}/.jars")
        jars = {name: found[name] for name in sorted(found) if name.endswith(".jar")}
        if completed.status != 0:
            errors = self.error_line.findall((completed.stdout + completed.stderr).decode(errors="replace"))
            cause = errors[0][:400] if errors else completed.stopped or f"exit status {completed.status}"
            raise FetchError(f"{self.toolchain.name}: {cause}", jars)
        return jars

    def prepared(self, files: Mapping[str, bytes]) -> Mapping[str, bytes]:
        """The project's build files as the tool should see them, with the user's settings."""
        raise NotImplementedError

    def command(self, folder: str) -> tuple[Sequence[str], Mapping[str, str]]:
        """The command that copies the jars to `.jars` in the folder, and its variables."""
        raise NotImplementedError

    @cached_property
    def workspace(self) -> Workspace:
        _log.info("Fetching dependencies with %s.", self.toolchain.name.title())
        try:
            return self._sandbox.open(self.toolchain, limits=Limits(processes=1024), network=True)
        except CannotRunError as error:
            raise FetchError(str(error)) from error

    @cached_property
    def java_options(self) -> list[str]:
        """Java reads no variable that names certificates, so those go into a trust store."""
        bundle = Path(os.environ.get("SSL_CERT_FILE", ""))
        if not bundle.is_file():
            return list(QUICK_START)
        certificates, source = bundle.read_bytes(), own_file("TrustStore.java")

        def convert() -> bytes:
            self.workspace.put({".fetch/TrustStore.java": source})
            return self.output(["java", *QUICK_START, ".fetch/TrustStore.java"], certificates)

        self.workspace.put({_TRUST_STORE: cached(f"{digest(certificates, source)}.jks", convert)})
        return [*QUICK_START, f"-Djavax.net.ssl.trustStore={SCRATCH}/{_TRUST_STORE}"]

    def output(self, command: Sequence[str], stdin: bytes = b"") -> bytes:
        """What a command that prepares for the fetch prints."""
        completed = self.workspace.run(command, seconds=_SECONDS, stdin=stdin)
        if completed.status != 0:
            raise FetchError(f"{command[0]} failed: {completed.stderr.decode(errors='replace')[:400]}")
        return completed.stdout

    def close(self) -> None:
        if workspace := vars(self).pop("workspace", None):
            workspace.close()


def proxy() -> SplitResult | None:
    """The proxy in the user's variables, which neither tool reads itself."""
    proxies = getproxies_environment()
    address = proxies.get("https") or proxies.get("http")
    return urlsplit(address if "://" in address else f"http://{address}") if address else None


def unproxied_hosts() -> str:
    hosts = (host.strip() for host in getproxies_environment().get("no", "").split(","))
    return "|".join(f"*{host}" if host.startswith(".") else host for host in hosts if host)


def own_file(name: str) -> bytes:
    return Path(__file__).with_name(name).read_bytes()


def users_files(folder: Path, *patterns: str) -> dict[str, bytes]:
    files = (file for pattern in patterns for file in folder.glob(pattern) if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
