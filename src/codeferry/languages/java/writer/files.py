"""Classes as files: where each lies, and the imports that it needs."""

import re
from collections.abc import Iterable

from codeferry.languages.braces.code import line_comment, masked
from codeferry.languages.java.writer.checks import ASSERTIONS
from codeferry.languages.java.writer.library import class_names
from codeferry.languages.java.writer.names import SUPPORT
from codeferry.languages.java.writer.plan import Plan

_ASSERTION = re.compile(
    r"(?<![\w.])(assert(?:True|False|Equals|NotEquals|ArrayEquals|IterableEquals|Same|Null|NotNull|Throws))\("
)


class Files:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        own = {
            plan.names[name]: plan.binary_name(name)
            for name, each in plan.program.types.items()
            if each.owner is None
        }
        self._own = own | {SUPPORT: f"{plan.support}.{SUPPORT}"}
        self._library = {
            name: full for name, full in plan.library.classes.items() if name not in plan.names.of_types
        }

    def library_imports(self, code: str) -> set[str]:
        wanted = (self._library[name] for name in class_names(code) if name in self._library)
        return {f"import {each};" for each in wanted if each.rpartition(".")[0] != "java.lang"}

    def text(
        self,
        package: str | None,
        header: str,
        lines: list[str],
        given: Iterable[str] = (),
        *,
        is_test: bool = False,
    ) -> str:
        """Without a package, all of the program is taken to be in this one file."""
        code = "\n".join(lines)
        imports = self.library_imports(code) | set(given)
        ours = (self._own[name] for name in class_names(code) if name in self._own and package)
        imports |= {f"import {each};" for each in ours if each.rpartition(".")[0] != package}
        if is_test:
            declared = set(re.findall(r"void (assert\w+)\(", code))
            imports |= {
                f"import static {ASSERTIONS}.{name};"
                for name in _ASSERTION.findall(masked(code))
                if name not in declared
            }
        static = sorted(each for each in imports if each.startswith("import static "))
        groups = [
            line_comment(header) if header.strip() else [],
            [f"package {package};"] if package else [],
            static,
            sorted(imports - set(static)),
            [code],
        ]
        return "\n\n".join("\n".join(group) for group in groups if group) + "\n"


def path_of(binary_name: str, *, is_test: bool) -> str:
    return f"src/{'test' if is_test else 'main'}/java/{binary_name.replace('.', '/')}.java"


def unwrap(code: str) -> str:
    """The one file that bare functions were written to, without the class that lets it compile."""
    before, _, members = re.split(r"(?m)^((?:public )?(?:final )?class \w+ \{\n)", code, maxsplit=1)
    return before + re.sub(r"(?m)^    ", "", members.rstrip().removesuffix("}"))
