"""Decides what to fetch, and remembers what came."""

import logging
import re
from collections.abc import Callable, Mapping
from contextlib import closing

from msgspec.structs import replace

from codeferry.config.settings import Settings
from codeferry.languages.archives import archive, cached, extracted
from codeferry.languages.java.driver.dependencies.class_path import jars_on
from codeferry.languages.java.driver.dependencies.gradle import Gradle, declared_artifacts, gradle_files
from codeferry.languages.java.driver.dependencies.maven import Maven, maven_files, pom_for
from codeferry.languages.java.driver.dependencies.tools import FetchError
from codeferry.languages.java.driver.junit import missing_artifacts
from codeferry.records.code import Project
from codeferry.records.digests import digest
from codeferry.sandbox.protocol import Sandbox

_log = logging.getLogger("codeferry")


def with_dependencies(project: Project, sandbox: Sandbox, settings: Settings) -> Project:
    """A fetch that fails is reported once, and leaves the project with what could be had."""
    failures: list[FetchError] = []

    def fetched(
        files: Mapping[str, bytes], fetch: Callable[[Mapping[str, bytes]], dict[str, bytes]]
    ) -> Project:
        try:
            jars = extracted(cached(f"{digest(files)}.zip", lambda: archive(fetch(files))))
        except FetchError as error:
            failures.append(error)
            jars = error.jars
        return replace(project, libraries=jars | project.libraries)

    with closing(Maven(sandbox)) as maven, closing(Gradle(sandbox)) as gradle:
        if settings.classpath:
            project = replace(project, libraries=jars_on(settings.classpath) | project.libraries)
        elif _imports_libraries(project):
            if poms := maven_files(project):
                project = fetched(poms, maven.fetch)
            elif scripts := gradle_files(project):
                project = fetched(scripts, gradle.fetch)
                if failures and (declared := declared_artifacts(scripts)):
                    project = fetched({"pom.xml": pom_for(declared)}, maven.fetch)
        if artifacts := list(missing_artifacts(project)):
            project = fetched({"pom.xml": pom_for(artifacts)}, maven.fetch)
    if failures:
        _log.warning(
            "Could not fetch all the dependencies: %s\n"
            "Code that needs them is left out. `--classpath` can supply them.",
            failures[0],
        )
    return project


def _imports_libraries(project: Project) -> bool:
    """Whether any code names a package that is neither the JDK's nor the project's own."""
    code = "\n".join([*project.sources.values(), *project.tests.values()])
    own = set(re.findall(r"^\s*package\s+([\w.]+)", code, re.MULTILINE))
    named = re.findall(
        r"(?:\bimport\s+(?:static\s+)?|\b(?=(?:com|org|net|io)\.))([a-z][\w.]*?)\.[A-Z*]", code
    )
    return any(package not in own and not package.startswith("java.") for package in named)
