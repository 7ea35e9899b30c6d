"""How Python spells the pivot's library operations and types."""

from functools import cached_property
from pathlib import Path

from msgspec import Struct, ValidationError, convert

from codeferry.config.settings import Settings
from codeferry.languages.python.library.patterns import with_native_pattern
from codeferry.languages.python.library.templates import evaluation
from codeferry.languages.tables.files import load_sections
from codeferry.languages.tables.writing import Choice, WritingTable
from codeferry.pivot.expressions import Operation
from codeferry.records.errors import CannotRunError


class TypeRow(Struct, frozen=True, forbid_unknown_fields=True):
    """A `Builtin` type. In `hint`, `_0` and `_1` stand for its arguments.

    `test` is what `isinstance` and `except` take, and `base` what a class extends; an empty `base` is none.
    `interface` takes the place of `base` for a class that only implements the type.
    """

    hint: str
    test: str | None = None
    base: str | None = None
    interface: str | None = None

    @property
    def name(self) -> str:
        return self.hint.partition("[")[0]

    @property
    def tested(self) -> str:
        return self.test or self.name

    @property
    def extended(self) -> str:
        return self.name if self.base is None else self.base

    @property
    def implemented(self) -> str:
        return self.interface or self.extended


class PythonLibrary:
    """A free name in a template is a builtin, a helper, or a key of `imports`. Threads may share it."""

    def __init__(self, settings: Settings) -> None:
        sections = load_sections(Path(__file__).with_name("tables"), "python", settings.library)
        try:
            self.types = convert(sections.pop("types"), dict[str, TypeRow])
            self.protocols = convert(sections.pop("protocols"), dict[str, str])
            self._modules = convert(sections.pop("imports"), dict[str, str])
        except ValidationError as error:
            raise CannotRunError(f"The setting library.python is not valid: {error}.") from error
        self.table = WritingTable(sections, evaluation)

    @cached_property
    def imports(self) -> dict[str, str]:
        """The line that imports each name."""
        return {
            name: f"from {module} import {name}" if module else f"import {name}"
            for name, module in self._modules.items()
        }

    def spell(self, operation: Operation, *, unused: bool = False) -> Choice | None:
        """Write the choice's own `arguments`, and pass them to `templates.filled`."""
        try:
            return self.table.choose(with_native_pattern(operation), unused=unused)
        except (SyntaxError, LookupError) as error:
            raise CannotRunError(f"The library row for {operation.name} is not valid: {error}.") from error
