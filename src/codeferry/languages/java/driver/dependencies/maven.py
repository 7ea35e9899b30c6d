"""Asks Maven for the jars of every module at once, without building any."""

import os
import re
import shutil
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path, PurePosixPath
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError, SubElement, fromstring, tostring

from codeferry.languages.archives import archive, cached
from codeferry.languages.java.driver.dependencies.tools import (
    BuildTool,
    FetchError,
    own_file,
    proxy,
    unproxied_hosts,
    users_files,
)
from codeferry.languages.java.toolchain import MAVEN
from codeferry.records.code import Project
from codeferry.records.digests import digest

_EXTENSION = ".fetch/extension.jar"
_ALL_MODULES = ".modules.xml"
_MODEL_VARIABLES = ("CODEFERRY_", "OPENAI_")


def maven_files(project: Project) -> dict[str, bytes]:
    """The POMs that have code under them."""
    folders = {
        folder for path in (*project.sources, *project.tests) for folder in PurePosixPath(path).parents
    }
    poms = (PurePosixPath(path) for path in project.assets if PurePosixPath(path).name == "pom.xml")
    wanted = [pom for pom in poms if pom.parent in folders or b"<packaging>pom<" in project.assets[str(pom)]]
    return {str(pom): project.assets[str(pom)] for pom in wanted if "src" not in pom.parts}


def pom_for(artifacts: Iterable[str]) -> bytes:
    pom = _pom("tests")
    dependencies = SubElement(pom, "dependencies")
    for artifact in artifacts:
        _add(
            dependencies,
            "dependency",
            **dict(zip(("groupId", "artifactId", "version"), artifact.split(":"), strict=True)),
        )
    return _text(pom)


class Maven(BuildTool):
    toolchain = MAVEN
    error_line = re.compile(
        r"\[(?:ERROR|FATAL)\] +(?!\[ERROR\]|Some problems)(\S.*?)(?: -> \[Help|$)", re.MULTILINE
    )

    def prepared(self, files: Mapping[str, bytes]) -> Mapping[str, bytes]:
        """Modules are cut loose from each other, since Maven would look for their jars."""
        poms = {path: _parsed(path, content) for path, content in files.items()}
        own = {(_group(pom), pom.findtext("artifactId")) for pom in poms.values()}
        everything = _pom("modules")
        modules = SubElement(everything, "modules")
        for path, pom in poms.items():
            _cut_loose(pom, own)
            SubElement(modules, "module").text = path
        prepared = {path: _text(pom) for path, pom in (poms | {_ALL_MODULES: everything}).items()}
        return prepared | {f".m2/{name}": content for name, content in _settings().items()}

    def command(self, folder: str) -> tuple[Sequence[str], Mapping[str, str]]:
        source = own_file("CopyJars.java")
        self.workspace.put({_EXTENSION: cached(f"{digest(source)}.jar", lambda: self._extension(source))})
        command = [
            *("mvn", "--batch-mode", "--quiet", "--file", f"{folder}/{_ALL_MODULES}", "validate"),
            *("--settings", f"{folder}/.m2/settings.xml", "--global-settings", f"{folder}/.m2/global.xml"),
            f"-Dsettings.security={folder}/.m2/settings-security.xml",
            f"-Dmaven.ext.class.path={_EXTENSION}",
            *("-Dmaven.repo.local=.fetch/repository", "-Dmaven.artifact.threads=16", "-Dstyle.color=never"),
        ]
        named = re.findall(r"\$\{env\.(\w+)\}", b"".join(_settings().values()).decode(errors="replace"))
        variables = {name: os.environ[name] for name in named if name in os.environ}
        allowed = {name: value for name, value in variables.items() if not name.startswith(_MODEL_VARIABLES)}
        return command, allowed | {"MAVEN_OPTS": " ".join(self.java_options)}

    def _extension(self, source: bytes) -> bytes:
        about = self.output(["mvn", "--batch-mode", "--version"]).decode(errors="replace")
        home = about.partition("Maven home: ")[2].partition("\n")[0]
        self.workspace.put({".fetch/CopyJars.java": source})
        self.output(
            [
                "javac",
                "--release",
                "11",
                "-proc:none",
                "-cp",
                f"{home}/lib/*",
                "-d",
                ".fetch/classes",
                ".fetch/CopyJars.java",
            ]
        )
        return archive(
            self.workspace.get(".fetch/classes") | {"META-INF/sisu/javax.inject.Named": b"CopyJars\n"}
        )


def _settings() -> dict[str, bytes]:
    own = users_files(Path.home() / ".m2", "settings.xml", "settings-security.xml")
    return {"settings.xml": b"<settings/>", "global.xml": _global_settings()} | own


def _global_settings() -> bytes:
    """Those of the machine's Maven, with the proxy that the user's variables name."""
    program = shutil.which("mvn")
    found = users_files(Path(program).resolve().parent.parent / "conf", "settings.xml") if program else {}
    settings = _parsed("Maven's settings.xml", found.get("settings.xml", b"<settings/>"))
    if (address := proxy()) and settings.find("proxies/proxy") is None:
        proxies = settings.find("proxies")
        _add(
            SubElement(settings, "proxies") if proxies is None else proxies,
            "proxy",
            protocol=address.scheme,
            host=address.hostname or "",
            port=str(address.port or 80),
            username=unquote(address.username or ""),
            password=unquote(address.password or ""),
            nonProxyHosts=unproxied_hosts(),
        )
    return _text(settings)


def _cut_loose(pom: Element, own: set[tuple[str | None, str | None]]) -> None:
    """Plugins go too: Maven would download those that define a packaging."""
    for tag in ("modules", "plugins"):
        for parent in pom.findall(f".//{tag}/.."):
            parent[:] = [child for child in parent if child.tag != tag]
    for packaging in pom.iterfind("packaging"):
        packaging.text = "pom"
    for dependencies in pom.iterfind(".//dependencies"):
        for each in list(dependencies):
            group = each.findtext("groupId", "")
            is_own = (_group(pom) if group.startswith("${") else group, each.findtext("artifactId")) in own
            if is_own and each.findtext("scope") != "import":
                dependencies.remove(each)


def _group(pom: Element) -> str | None:
    return pom.findtext("groupId") or pom.findtext("parent/groupId")


def _parsed(name: str, content: bytes) -> Element:
    """Without namespaces, which Maven does not need."""
    try:
        root = fromstring(content)
    except (ParseError, LookupError, ValueError) as error:
        raise FetchError(f"{name} is not valid XML: {error}") from error
    root.attrib.clear()
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def _pom(name: str) -> Element:
    coordinates = {"groupId": "codeferry.fetch", "artifactId": name, "version": "1"}
    return _add(Element("root"), "project", modelVersion="4.0.0", packaging="pom", **coordinates)


def _add(parent: Element, tag: str, **children: str) -> Element:
    element = SubElement(parent, tag)
    for name, text in children.items():
        if text:
            SubElement(element, name).text = text
    return element


def _text(root: Element) -> bytes:
    return tostring(root, encoding="unicode").encode()
