"""What the packages and modules of the output are called."""

import keyword
import sys
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile

from codeferry.languages.planning.words import Scope, snake_case
from codeferry.pivot.declarations import Module, Role
from codeferry.pivot.program import Program

TESTS = "tests"
RESOURCES = "resources"
_DOMAINS = frozenset({"com", "org", "net", "io", "edu", "gov", "info", "dev", "co", "me"})
_TOO_COMMON = frozenset({"api", "cli", "common", "core", "impl", "lib", "main", "util", "utils"})
_TAKEN = frozenset({*sys.stdlib_module_names, *keyword.kwlist, TESTS, "src", "pytest", "test"})


class Paths:
    """`modules` has the dotted name for each of the source's modules. The whole prelude goes to `support`."""

    def __init__(self, program: Program) -> None:
        sources = [each for each in program.modules if each.role is Role.SOURCE and each.members]
        self._prefix = _common_prefix([each.package for each in sources])
        self.root = _root_name(self._prefix, program.name)
        self.support = f"{self.root}._support"
        written = [each for each in program.modules if each.role is not Role.PRELUDE]
        self._scopes: dict[str, Scope] = defaultdict(lambda: Scope([*keyword.kwlist, "conftest", RESOURCES]))
        for package in {each for module in written for each in packages_of(f"{self._package(module)}.")}:
            parent, _, last = package.rpartition(".")
            self._scopes[parent].taken.add(last)
        self.modules = dict.fromkeys(map(key_of, program.modules), self.support)
        self.modules |= {key_of(each): self._module(each) for each in written}

    def _package(self, module: Module) -> str:
        shared = len(_common_prefix([self._prefix, module.package]))
        rest = module.package[shared:]
        parts = (snake_case(part) for part in (rest if shared else _without_domain(rest)))
        top = TESTS if module.role is Role.TEST else self.root
        return ".".join([top, *(f"{part}_" if keyword.iskeyword(part) else part for part in parts)])

    def _module(self, module: Module) -> str:
        package = self._package(module)
        return f"{package}.{self._scopes[package].claim(snake_case(module.name))}"


def key_of(module: Module) -> tuple[str, ...]:
    """A file may hold several namespaces."""
    return module.file, *module.package, module.name


def is_test(module: str) -> bool:
    return module.partition(".")[0] == TESTS


def file_of(module: str) -> str:
    return f"{'' if is_test(module) else 'src/'}{module.replace('.', '/')}.py"


def packages_of(module: str) -> list[str]:
    """The packages around a module, the outermost first."""
    parts = module.split(".")
    return [".".join(parts[:length]) for length in range(1, len(parts))]


def _common_prefix(packages: Sequence[tuple[str, ...]]) -> tuple[str, ...]:
    columns = takewhile(lambda column: len(set(column)) == 1, zip(*packages, strict=False))
    return tuple(column[0] for column in columns)


def _without_domain(package: tuple[str, ...]) -> tuple[str, ...]:
    return package[1:] if package and (package[0] in _DOMAINS or len(package[0]) == 2) else package


def _root_name(prefix: tuple[str, ...], project: str) -> str:
    """The last part of the source's package, with the one before it if it says too little alone."""
    parts = [snake_case(part) for part in _without_domain(prefix)] or [snake_case(project)]
    name = "_".join(parts[-2:]) if parts[-1] in _TAKEN | _TOO_COMMON else parts[-1]
    return f"{name}_app" if name in _TAKEN else name
