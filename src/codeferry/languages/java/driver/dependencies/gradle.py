"""Asks Gradle for the jars of every project in a build, without compiling any."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from codeferry.languages.java.driver.dependencies.tools import (
    BuildTool,
    own_file,
    proxy,
    unproxied_hosts,
    users_files,
)
from codeferry.languages.java.toolchain import GRADLE
from codeferry.records.code import Project

_BUILD_SCRIPT = re.compile(r"(?:^|/)(?:build|settings)\.gradle(?:\.kts)?$")
_BUILD_INPUT = re.compile(
    r"\.gradle(?:\.kts)?$|\.versions\.toml$|(?:^|/)(?:gradle\.properties|[\w-]*\.lockfile)$"
)
_DEPENDENCY = re.compile(
    r"""^\s*(?:api|\w*(?:[iI]mplementation|[cC]ompile|[rR]untime)(?:Only)?)[ (]+(?:group\W+)?["']"""
    r"""([\w.-]+)(?::|\W+name\W+)([\w.-]+)(?::|\W+version\W+)(\d[\w.-]*)["']""",
    re.MULTILINE,
)
_HOME = ".gradle-home"


def gradle_files(project: Project) -> dict[str, bytes]:
    """The outermost build's inputs, by paths relative to it."""
    scripts = [PurePosixPath(path) for path in project.assets if _BUILD_SCRIPT.search(path)]
    if not scripts:
        return {}
    root = min(scripts, key=lambda script: len(script.parts)).parent
    inputs = (PurePosixPath(path) for path in project.assets if _BUILD_INPUT.search(path))
    return {
        str(path.relative_to(root)): project.assets[str(path)] for path in inputs if path.is_relative_to(root)
    }


def declared_artifacts(files: Mapping[str, bytes]) -> list[str]:
    """The dependencies that a build spells out in full, for when Gradle cannot run it."""
    scripts = b"\n".join(content for path, content in files.items() if _BUILD_SCRIPT.search(path))
    return sorted({":".join(each) for each in _DEPENDENCY.findall(scripts.decode(errors="replace"))})


class Gradle(BuildTool):
    toolchain = GRADLE
    error_line = re.compile(r"^\* What went wrong:\n((?:.+\n?){1,3})", re.MULTILINE)

    def prepared(self, files: Mapping[str, bytes]) -> Mapping[str, bytes]:
        home = Path(os.environ.get("GRADLE_USER_HOME") or Path.home() / ".gradle")
        own = users_files(home, "gradle.properties", "init.gradle*", "init.d/*")
        own["init.d/codeferry.gradle"] = own_file("copy_jars.gradle")
        return {**files, **{f"{_HOME}/{name}": content for name, content in own.items()}}

    def command(self, folder: str) -> tuple[Sequence[str], Mapping[str, str]]:
        command = [
            *("gradle", "--no-daemon", "--quiet", "--continue", "--no-configuration-cache"),
            *("--project-dir", folder, "--gradle-user-home", f"{folder}/{_HOME}", *_proxy_options()),
            "codeferryCopyJars",
        ]
        return command, {"JAVA_TOOL_OPTIONS": " ".join(self.java_options)}


def _proxy_options() -> list[str]:
    address = proxy()
    if address is None:
        return []
    properties = {
        "proxyHost": address.hostname,
        "proxyPort": address.port,
        "proxyUser": unquote(address.username or ""),
        "proxyPassword": unquote(address.password or ""),
        "nonProxyHosts": unproxied_hosts(),
    }
    return [
        f"-D{scheme}.{name}={value}"
        for scheme in ("http", "https")
        for name, value in properties.items()
        if value
    ]
