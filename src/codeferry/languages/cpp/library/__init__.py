"""What the C++ standard library means in the pivot."""

from pathlib import Path

from codeferry.config.settings import Settings
from codeferry.languages.reading.prelude import PACKAGE
from codeferry.languages.tables.files import load_sections
from codeferry.languages.tables.reading import ReadingTable
from codeferry.pivot.types import Type

# Declares, for the prelude alone, the pivot's operations and types that C++ has no function for.
INTRINSICS_FILE, INTRINSICS = "pivot.hpp", "pivot::"


class CppLibrary:
    """Classes go by their qualified names, without template arguments. Free functions are under `std`."""

    def __init__(self, settings: Settings) -> None:
        self.table = ReadingTable(load_sections(Path(__file__).with_name("tables"), "cpp", settings.library))

    def representation(self, name: str) -> str:
        entry = self.table.classes.get(name)
        return (entry.type or "") if entry else ""

    def type(self, name: str) -> Type | None:
        return self.table.type(name, (), PACKAGE)


def prelude_files() -> dict[str, str]:
    folder = Path(__file__).with_name("prelude")
    return {file.name: file.read_text("utf-8") for file in sorted(folder.glob("*.hpp"))}
