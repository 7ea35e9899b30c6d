"""How C# spells the pivot's library operations and types."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import cast

from msgspec import Struct, ValidationError, convert

from codeferry.config.settings import Settings
from codeferry.languages.braces.code import masked
from codeferry.languages.braces.templates import evaluation
from codeferry.languages.tables.files import load_sections
from codeferry.languages.tables.writing import WritingTable
from codeferry.pivot.operations import traits
from codeferry.pivot.operations.type_names import parse_type
from codeferry.pivot.types import Signature
from codeferry.records.errors import CannotRunError

_CLASS_NAME = re.compile(r"(?<![\w.])[A-Z]\w*")


class TypeRow(Struct, frozen=True, forbid_unknown_fields=True):
    """A `Builtin` type, which has a `name` or is held `like` another type. It fits where its `parent` does.

    A class derives from `base` for it, unless that is empty. `test` tells whether `$0` is one, where `is`
    alone cannot. `literal` is the class that tells it from the type that it is held like.
    """

    name: str = ""
    like: str = ""
    arity: int = 0
    parent: str = ""
    base: str | None = None
    is_interface: bool = False
    is_struct: bool = False
    test: str = ""
    literal: str = ""


class ProtocolRow(Struct, frozen=True, forbid_unknown_fields=True):
    """The member for a function's protocol. With `overrides`, it is a virtual one of a library class."""

    name: str
    type: str = ""
    overrides: bool = False
    is_property: bool = False


class Library:
    def __init__(self, settings: Settings) -> None:
        sections = load_sections(Path(__file__).with_name("tables"), "csharp-output", settings.library)
        try:
            self.types = convert(sections.pop("types"), dict[str, TypeRow])
            self.protocols = convert(sections.pop("protocols"), dict[str, ProtocolRow])
            self._signatures = convert(sections.pop("signatures"), dict[str, str])
            classes = convert(sections.pop("namespaces"), dict[str, list[str]])
            extensions = convert(sections.pop("extensions"), dict[str, list[str]])
        except ValidationError as error:
            raise CannotRunError(f"The setting library.csharp-output is not valid: {error}.") from error
        self.namespace_of = {name: namespace for namespace, names in classes.items() for name in names}
        self._extensions = {
            namespace: re.compile(rf"\.({'|'.join(names)})[(<]") for namespace, names in extensions.items()
        }
        self.table = WritingTable(sections, evaluation)

    def signature(self, operation: str) -> Signature:
        stated = self._signatures.get(operation)
        return cast(Signature, parse_type(stated)) if stated else traits(operation).signature

    def classes(self) -> Iterator[tuple[str, str]]:
        """Each type that has a class, with the full name of that. Those in `Support` have no namespace."""
        for kind, row in self.types.items():
            for name in filter(None, (row.name, row.literal)):
                yield kind, ".".join(filter(None, (self.namespace_of.get(name), name)))

    def qualified(self, code: str, hidden: Collection[str]) -> str:
        """With the full name of each class whose own is `hidden` by one of the program's."""
        for found in reversed(list(_CLASS_NAME.finditer(masked(code)))):
            if found[0] in hidden and found[0] in self.namespace_of:
                code = f"{code[: found.start()]}{self.namespace_of[found[0]]}.{code[found.start() :]}"
        return code

    def namespaces(self, code: str) -> set[str]:
        """Those that some code needs."""
        named = {self.namespace_of[name] for name in class_names(code) if name in self.namespace_of}
        return named | {name for name, use in self._extensions.items() if use.search(masked(code))}


def class_names(code: str) -> set[str]:
    return set(_CLASS_NAME.findall(masked(code)))
