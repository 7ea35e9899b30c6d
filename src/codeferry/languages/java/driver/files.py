"""Lays a project's libraries, resources and fixtures out in the workspace, each only once."""

from collections.abc import Mapping

from codeferry.languages.java.reader.layout import resources_of
from codeferry.languages.warm import WarmProgram
from codeferry.pivot.declarations import Role
from codeferry.records.code import Project
from codeferry.records.digests import digest

_OUTPUT_FOLDERS = {Role.SOURCE: "target/classes", Role.TEST: "target/test-classes"}


class Files:
    def __init__(self, jvm: WarmProgram) -> None:
        self._jvm = jvm
        self._present: set[str] = set()

    def libraries(self, project: Project) -> list[str]:
        return [f"{self._folder({'library.jar': jar})}/library.jar" for jar in project.libraries.values()]

    def resources(self, project: Project, *roles: Role) -> list[str]:
        """Folders for the class path, in the order of the roles."""
        found = resources_of(project)
        by_role = (
            {each.name: project.assets[each.asset] for each in found if each.role is role} for role in roles
        )
        return [self._folder(files) for files in by_role if files]

    def fixtures(self, project: Project) -> None:
        """Tests open files by paths relative to the project, to their own module, or to its output."""
        in_module = {
            path[path.index("/src/") + 1 :]: content
            for path, content in project.assets.items()
            if "/src/" in path
        }
        copied = {
            f"{_OUTPUT_FOLDERS[each.role]}/{each.name}": project.assets[each.asset]
            for each in resources_of(project)
        }
        self._jvm.workspace.put(copied | in_module | project.assets)

    def forget(self) -> None:
        self._present.clear()

    def _folder(self, files: Mapping[str, bytes]) -> str:
        folder = f".jvm/{digest(files)}"
        if folder not in self._present:
            self._jvm.workspace.put({f"{folder}/{name}": content for name, content in files.items()})
            self._present.add(folder)
        return folder
