"""Classes as files: where each lies, and the namespaces that it uses."""

import re
from collections.abc import Iterable

from codeferry.languages.braces.code import line_comment
from codeferry.languages.csharp.writer.library import class_names
from codeferry.languages.csharp.writer.names import CHECKS, SUPPORT, SUPPORT_NAMESPACE
from codeferry.languages.csharp.writer.plan import Plan

_XUNIT = "Xunit"
_BARE_CLASS = re.compile(r"(?m)^(?:public |internal )?(?:static )?class Program\n\{\n")


class Files:
    def __init__(self, plan: Plan) -> None:
        self._plan, names = plan, plan.names
        self.support_namespace = f"{names.root}.{SUPPORT_NAMESPACE}"
        self._own = {
            name: names.namespace(each.id)
            for each in plan.outermost
            for name in (names[each.id], names.implementation(each.id, None))
        } | dict.fromkeys((SUPPORT, CHECKS), self.support_namespace)

    def folder(self, *, is_test: bool) -> str:
        return f"tests/{self._plan.names.root}.Tests" if is_test else f"src/{self._plan.names.root}"

    def project(self, *, is_test: bool) -> str:
        folder = self.folder(is_test=is_test)
        return f"{folder}/{folder.partition('/')[2]}.csproj"

    def path(self, namespace: str, name: str, *, is_test: bool) -> str:
        inner = f"{namespace}.".removeprefix(f"{self._plan.names.root}.").replace(".", "/")
        return f"{self.folder(is_test=is_test)}/{inner}{name}.cs"

    def usings(self, code: str, *, is_test: bool = False) -> set[str]:
        namespaces = self._plan.library.namespaces(code) - {_XUNIT}
        return {f"using {each};" for each in (*namespaces, *[_XUNIT] * is_test)}

    def text(
        self,
        namespace: str | None,
        header: str,
        lines: list[str],
        given: Iterable[str] = (),
        *,
        is_test: bool = False,
    ) -> str:
        """Without a namespace, all of the program is taken to be in this one file.

        The program's own namespaces are used from inside the file's, where they come before the library's.
        """
        code = "\n".join(lines)
        ours = {self._own[name] for name in class_names(code) if name in self._own and namespace}
        groups = [
            line_comment(header) if header.strip() else [],
            sorted(self.usings(code, is_test=is_test) | set(given), key=_system_first),
            [f"namespace {namespace};"] if namespace else [],
            [
                f"using {self._rooted(each, namespace or '')};"
                for each in sorted(ours)
                if not f"{namespace}.".startswith(f"{each}.")
            ],
            [code],
        ]
        return "\n\n".join("\n".join(group) for group in groups if group) + "\n"

    def _rooted(self, used: str, inside: str) -> str:
        first = used.partition(".")[0]
        return (
            f"global::{used}"
            if first in self._plan.names.of_types or first in inside.split(".")[1:]
            else used
        )


def unwrap(code: str) -> str:
    """The one file that bare functions were written to, without the class that lets it compile."""
    before, members = _BARE_CLASS.split(code, maxsplit=1)
    return before + re.sub(r"(?m)^    ", "", members.rstrip().removesuffix("}"))


def _system_first(using: str) -> tuple[bool, str]:
    return not using.startswith("using System"), using.rstrip(";")
