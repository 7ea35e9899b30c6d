"""Gets a project's jars: from the `classpath` setting, from the cache, or with its own build tool."""

from codeferry.languages.java.driver.dependencies.fetching import with_dependencies

__all__ = ["with_dependencies"]
