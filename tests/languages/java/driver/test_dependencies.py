import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

from codeferry.config.settings import Settings
from codeferry.languages.archives import archive, extracted
from codeferry.languages.java.driver import JavaDriver
from codeferry.languages.java.driver.dependencies.gradle import declared_artifacts, gradle_files
from codeferry.records.code import Project
from codeferry.records.errors import CannotRunError

SOURCES = {f"{module}/src/main/java/A.java": "import com.acme.Tool; class A {}" for module in ("core", "app")}


def pom(name, *dependencies):
    listed = "".join(
        f"<dependency><groupId>com.acme</groupId><artifactId>{each}</artifactId><version>1</version></dependency>"
        for each in dependencies
    )
    return f"""<project xmlns="http://maven.apache.org/POM/4.0.0"><modelVersion>4.0.0</modelVersion>
        <groupId>com.acme</groupId><artifactId>{name}</artifactId><version>1</version>
        <dependencies>{listed}</dependencies></project>""".encode()


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def registry(tmp_path, cache, monkeypatch):
    """A registry of two artifacts, which the user's Maven settings name. Yields the paths asked of it."""
    for name, dependencies in (("tool", ["base"]), ("base", [])):
        folder = tmp_path / "com/acme" / name / "1"
        folder.mkdir(parents=True)
        (folder / f"{name}-1.pom").write_bytes(pom(name, *dependencies))
        (folder / f"{name}-1.jar").write_bytes(archive({name: b""}))
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            return super().translate_path(urlsplit(path).path)  # a proxy is asked for whole addresses

        def log_message(self, *_):
            asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}).start()
        (tmp_path / ".m2").mkdir()
        (tmp_path / ".m2/settings.xml").write_text(
            "<settings><mirrors><mirror><id>own</id><mirrorOf>*</mirrorOf>"
            "<url>${env.OWN_REGISTRY}</url></mirror></mirrors></settings>"
        )
        monkeypatch.setenv("OWN_REGISTRY", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HOME", str(tmp_path))
        monkeypatch.setenv("XDG_CACHE_HOME", str(cache))
        yield asked
        server.shutdown()


def contents(project):
    return sorted(name for jar in project.libraries.values() for name in extracted(jar))


def test_every_modules_dependencies_come_once_from_the_users_registry(driver, registry):
    assets = {"core/pom.xml": pom("core", "tool"), "app/pom.xml": pom("app", "core")}
    project = Project("p", SOURCES, assets=assets)
    assert contents(driver.fetch(project)) == ["base", "tool"]
    registry.clear()
    assert contents(driver.fetch(project)) == ["base", "tool"]
    assert not registry


def test_the_proxy_in_the_users_variables_is_used(driver, registry, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("https_proxy", os.environ["OWN_REGISTRY"])
    assert contents(driver.fetch(Project("p", SOURCES, assets={"app/pom.xml": pom("app", "base")}))) == [
        "base"
    ]
    assert all(path.startswith("http://") for path in registry)


def test_a_gradle_fetch_takes_only_the_outermost_builds_inputs():
    inputs = ["settings.gradle", "lib/build.gradle.kts", "gradle/libs.versions.toml"]
    assets = {f"code/{path}": b"" for path in [*inputs, "README.md"]}
    assert list(gradle_files(Project("p", SOURCES, assets=assets))) == inputs


def test_a_failed_fetch_is_reported_once_and_keeps_what_came(driver, registry, caplog):
    project = Project("p", SOURCES, assets={"core/pom.xml": pom("core", "base", "absent")})
    assert contents(driver.fetch(project)) == ["base"]
    (warning,) = [each.getMessage() for each in caplog.records if each.levelname == "WARNING"]
    assert "com.acme:absent" in warning


def test_a_project_that_imports_only_the_jdk_fetches_nothing(driver, registry):
    project = Project(
        "p", {"A.java": "import java.util.List; class A {}"}, assets={"pom.xml": pom("p", "tool")}
    )
    assert driver.fetch(project) == project
    assert not registry


def test_the_class_path_setting_takes_the_place_of_fetching(sandbox, tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/a.jar").write_bytes(archive({"in-jar": b""}))
    (tmp_path / "classes").mkdir()
    (tmp_path / "classes/in-folder").touch()
    driver = JavaDriver(sandbox, Settings(classpath=(f"{tmp_path}/lib/*:{tmp_path}/classes",)))
    project = Project("p", SOURCES, assets={"core/pom.xml": pom("core", "absent")})
    assert contents(driver.fetch(project)) == ["in-folder", "in-jar"]


def test_a_missing_class_path_entry_is_named(sandbox, tmp_path):
    with pytest.raises(CannotRunError, match=r"absent\.jar"):
        JavaDriver(sandbox, Settings(classpath=(str(tmp_path / "absent.jar"),))).fetch(Project("p", SOURCES))


def test_a_gradle_build_that_cannot_run_still_names_its_dependencies():
    script = b"""
        classpath 'org.acme:plugin:1'
        compile group: 'org.acme', name: 'words', version: '1.2'
        testImplementation("org.acme:checks:3.0")
        api "org.acme:unknown:$version"
    """
    assert declared_artifacts({"build.gradle": script}) == ["org.acme:checks:3.0", "org.acme:words:1.2"]
