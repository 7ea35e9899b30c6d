"""Which test frameworks a project's jars hold, and what else it takes to run its tests."""

import re
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from codeferry.languages.archives import opened
from codeferry.records.code import Project

_JUNIT_4 = "org/junit/runner/JUnitCore.class"
_JUPITER = "org/junit/jupiter/api/Test.class"
_ENGINE = "org/junit/jupiter/engine/JupiterTestEngine.class"
_PLATFORM = "org/junit/platform/commons/JUnitException.class"
_LAUNCHER = "org/junit/platform/launcher/Launcher.class"
_TESTNG = "org/testng/TestNG.class"
_FRAMEWORKS = {"JUnit4.java": (_JUNIT_4,), "JUnit5.java": (_ENGINE, _LAUNCHER), "TestNg.java": (_TESTNG,)}

# For projects that declare nothing: what tests import, a class that shows it is there, and its artifact.
_USUAL = (
    (r"junit\.framework|org\.junit\.(?!jupiter|platform)", _JUNIT_4, "junit:junit:4.13.2"),
    (r"org\.junit\.jupiter", _JUPITER, "org.junit.jupiter:junit-jupiter:5.11.4"),
    (r"org\.junit\.jupiter", _JUPITER, "org.junit.platform:junit-platform-launcher:1.11.4"),
    (r"org\.testng", _TESTNG, "org.testng:testng:7.5.1"),
    (r"com\.google\.common\.truth", "com/google/common/truth/Truth.class", "com.google.truth:truth:1.4.4"),
    (r"org\.hamcrest", "org/hamcrest/Matcher.class", "org.hamcrest:hamcrest:2.2"),
    (r"org\.assertj", "org/assertj/core/api/Assertions.class", "org.assertj:assertj-core:3.26.3"),
    (r"org\.mockito", "org/mockito/Mockito.class", "org.mockito:mockito-core:4.11.0"),
)
_VERSION = re.compile(rb"^Implementation-Version: ([\w.-]+)", re.MULTILINE)


def framework_sources(libraries: Mapping[str, bytes]) -> dict[str, str]:
    """Our runners for the frameworks that the jars hold, to be compiled against them."""
    held = _holders(libraries)
    return {
        f"codeferry/frameworks/{name}": (Path(__file__).with_name("frameworks") / name).read_text("utf-8")
        for name, needs in _FRAMEWORKS.items()
        if all(each in held for each in needs)
    }


def missing_artifacts(project: Project) -> Iterator[str]:
    """Build tools bring the launcher and the engine themselves, so projects seldom declare those."""
    held = _holders(project.libraries)
    for packages, marker, artifact in _USUAL:
        imports = re.compile(rf"\bimport\s+(?:static\s+)?(?:{packages})")
        if marker not in held and any(map(imports.search, project.tests.values())):
            yield artifact
    if _JUPITER in held and _ENGINE not in held:
        yield from _matching("org.junit.jupiter:junit-jupiter-engine", held[_JUPITER])
    if _PLATFORM in held and _LAUNCHER not in held:
        yield from _matching("org.junit.platform:junit-platform-launcher", held[_PLATFORM])


def _holders(libraries: Mapping[str, bytes]) -> dict[str, zipfile.ZipFile]:
    """For each file in the jars, the first jar that has it."""
    jars = [opened(content) for content in libraries.values()]
    return {name: jar for jar in reversed(jars) for name in jar.namelist()}


def _matching(artifact: str, jar: zipfile.ZipFile) -> Iterator[str]:
    manifest = zipfile.Path(jar, "META-INF/MANIFEST.MF")
    if manifest.exists() and (version := _VERSION.search(manifest.read_bytes())):
        yield f"{artifact}:{version[1].decode()}"
