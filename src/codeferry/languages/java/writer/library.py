"""How Java spells the pivot's library operations and types."""

import re
from collections.abc import Collection
from pathlib import Path

from msgspec import Struct, ValidationError, convert

from codeferry.config.settings import Settings
from codeferry.languages.braces.code import masked
from codeferry.languages.braces.templates import evaluation
from codeferry.languages.tables.files import load_sections
from codeferry.languages.tables.writing import WritingTable
from codeferry.records.errors import CannotRunError

_CLASS_NAME = re.compile(r"(?<![\w.$])[A-Z]\w*")


class TypeRow(Struct, frozen=True, forbid_unknown_fields=True):
    """A `Builtin` type, with `arity` type arguments. `base` is what a class extends or implements for it."""

    name: str
    arity: int = 0
    base: str | None = None
    is_class: bool = False


class Library:
    """Rows name classes by their simple names, which are written in full where the program has the same."""

    def __init__(self, settings: Settings, taken: Collection[str], *, has_checked: bool = False) -> None:
        sections = load_sections(Path(__file__).with_name("tables"), "java-output", settings.library)
        try:
            self.types = convert(sections.pop("types"), dict[str, TypeRow])
            self.protocols = convert(sections.pop("protocols"), dict[str, str])
            self.throwing = convert(sections.pop("checked")["operations"], frozenset[str])
            packages = convert(sections.pop("packages"), dict[str, list[str]])
        except ValidationError as error:
            raise CannotRunError(f"The setting library.java-output is not valid: {error}.") from error
        if has_checked:
            self.types |= dict.fromkeys(
                ("error", "error.exception"), TypeRow("Exception", base="RuntimeException")
            )
        self.classes = {name: f"{package}.{name}" for package, names in packages.items() for name in names}
        self._hidden = {name: self.classes[name] for name in taken if name in self.classes}
        self.table = WritingTable(sections, evaluation)

    def qualified(self, code: str) -> str:
        for found in reversed(list(_CLASS_NAME.finditer(masked(code)))) if self._hidden else ():
            code = code[: found.start()] + self._hidden.get(found[0], found[0]) + code[found.end() :]
        return code


def class_names(code: str) -> set[str]:
    return set(_CLASS_NAME.findall(masked(code)))
